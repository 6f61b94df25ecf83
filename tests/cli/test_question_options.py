import click
import pytest

from tutor.cli.question_options import hand_fields, hands_argument, question_options
from tutor.model.errors import InputError
from tutor.reading.questions import QUESTION_FIELDS, question_fields, read_question


@click.command()
@hands_argument
@question_options
def command(hands, **options):
    return options | hand_fields(hands)


def typed(line):
    return command.main(line.split(), standalone_mode=False)


def test_there_is_an_option_or_an_argument_for_every_field():
    assert set(typed("AQ 32")) == set(QUESTION_FIELDS)


def test_dashes_work_as_typed():
    question = read_question(typed("- AKQ2 --entries -,1 --west-length 1-5"))
    expected = {"north": "-", "south": "AKQ2", "entries": "-,1", "west_length": "1-5"}
    assert question_fields(question) == expected


@pytest.mark.parametrize("line", ["AT32 954", "AT32/954", "AT32 / 954", "A 10 3 2 opposite 9 5 4"])
def test_the_hands_need_no_quotes_when_something_parts_them(line):
    assert str(read_question(typed(line)).holding) == "AT32/954"


def test_loose_cards_are_not_shared_out_by_guesswork():
    with pytest.raises(InputError, match="put quotes round a hand"):
        typed("A 10 3 2 954")
