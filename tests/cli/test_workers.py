"""A spawned worker cannot import a test module, so the work is `eval` of an expression."""

import multiprocessing
import os
from contextlib import closing
from itertools import count

import pytest

from tutor.system.workers import LOOKAHEAD, WorkerDied, ordered_map

PID = "__import__('os').getpid()"
DIE = "__import__('os')._exit(1)"


def test_one_job_or_one_item_stays_in_this_process():
    assert list(ordered_map(eval, [PID, PID], jobs=1)) == [os.getpid()] * 2
    assert list(ordered_map(eval, [PID], jobs=2)) == [os.getpid()]
    assert list(ordered_map(eval, [], jobs=2)) == []


def test_two_jobs_are_two_other_processes():
    assert len(set(ordered_map(eval, [PID] * 6, jobs=2)) - {os.getpid()}) == 2


def test_later_items_go_on_during_a_slow_one_and_still_come_in_order(tmp_path):
    flag = repr(str(tmp_path / "flag"))
    until_flagged = f"iter(lambda: __import__('os').path.exists({flag}), True)"
    slow = f"any(__import__('time').sleep(0.01) for _ in {until_flagged})"
    items = [slow, *map(str, range(100)), f"open({flag}, 'w').close()"]
    assert list(ordered_map(eval, items, jobs=2)) == [False, *range(100), None]


def test_endless_items_are_read_only_so_far_ahead_and_closing_ends_the_workers():
    numbers = count()
    with closing(ordered_map(abs, numbers, jobs=2)) as results:
        assert [next(results) for _ in range(1500)] == list(range(1500))
    assert next(numbers) <= 1500 + 2 * LOOKAHEAD
    assert multiprocessing.active_children() == []


def test_an_error_is_raised_in_its_turn():
    results = ordered_map(eval, ["1", "1 / 0", "3"], jobs=2)
    assert next(results) == 1
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_a_dying_worker_is_reported():
    with pytest.raises(WorkerDied, match="try fewer --jobs"):
        list(ordered_map(eval, ["1", DIE], jobs=2))


def test_a_dying_worker_need_cost_only_its_own_item():
    results = ordered_map(eval, [DIE, "2", DIE, "4", "5"], jobs=2, lost=lambda item, _: item)
    assert list(results) == [DIE, 2, DIE, 4, 5]
