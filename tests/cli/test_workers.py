"""A spawned worker cannot import a test module, so the work is `eval` of an expression."""

import multiprocessing
import os
import subprocess
import sys
from contextlib import closing
from itertools import count

import pytest

from tutor.system.workers import LOOKAHEAD, WorkerDied, ordered_map, process_pool

PID = "__import__('os').getpid()"
DIE = "__import__('os')._exit(1)"
ENDLESS = "any(False for _ in iter(int, 1))"


def test_one_job_or_one_item_stays_in_this_process():
    assert list(ordered_map(eval, [PID, PID], jobs=1)) == [os.getpid()] * 2
    assert list(ordered_map(eval, [PID], jobs=2)) == [os.getpid()]
    assert list(ordered_map(eval, [], jobs=2)) == []


def test_two_jobs_are_at_most_two_other_processes():
    workers = set(ordered_map(eval, [PID] * 6, jobs=2))
    assert len(workers) <= 2 and os.getpid() not in workers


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
    with pytest.raises(WorkerDied, match="perhaps out of memory"):
        list(ordered_map(eval, ["1", DIE], jobs=2))


def test_a_dying_worker_need_cost_only_its_own_item():
    results = ordered_map(eval, [DIE, "2", DIE, "4", "5"], jobs=2, lost=lambda item, _: item)
    assert list(results) == [DIE, 2, DIE, 4, 5]


def test_an_item_whose_worker_is_killed_once_is_answered_all_the_same(tmp_path):
    flag = repr(str(tmp_path / "flag"))
    once = f"__import__('os').path.exists({flag}) or open({flag}, 'w').close() or {DIE}"
    assert list(ordered_map(eval, ["1", once, "3"], jobs=2)) == [1, True, 3]


@pytest.mark.skipif(os.name != "posix", reason="on Windows a message is written whole")
def test_a_death_in_the_middle_of_an_answer_is_no_hang():
    connection = "__import__('multiprocessing.connection').connection.Connection"
    half = f"lambda pipe, data: (__import__('os').write(pipe.fileno(), bytes([0, 0, 1, 0])), {DIE})"
    with pytest.raises(WorkerDied):
        list(ordered_map(eval, [f"setattr({connection}, '_send', {half})", ENDLESS], jobs=2))


def test_closing_stops_searches_that_would_never_end():
    with closing(ordered_map(eval, ["1", ENDLESS, ENDLESS], jobs=2)) as results:
        assert next(results) == 1
    assert multiprocessing.active_children() == []


def test_workers_do_not_outlive_a_killed_parent():
    script = (
        "from tutor.system.workers import ordered_map\n"
        f"for result in ordered_map(eval, {['1', ENDLESS, ENDLESS]}, 2): print(result, flush=True)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        assert parent.stdout.readline() == "1\n"
        parent.kill()
        _, said = parent.communicate(timeout=120)  # returns only when no worker holds the pipes
    assert said == ""


def test_no_pool_is_larger_than_windows_allows():
    with process_pool(500) as pool:
        assert pool._max_workers == 61
