from tutor.cli.terminal import json_line, render
from tutor.model.text.prose import Explanation, Outline, Point, Section, Table


def shown(*blocks, heading="", width=40):
    return render(Explanation("", "", (Section("topic", heading, blocks),)), width).splitlines()


def test_the_headline_and_sections_are_parted_by_blank_lines():
    sections = (Section("a", "", ("Lead low.",)), Section("b", "Why?", ("One.", "Two.")))
    text = render(Explanation("2 tricks: 50%", "Lead low.", sections), 40)
    assert text == "2 tricks: 50%\n\nLead low.\n\nWhy?\n  One.\n\n  Two."


def test_a_paragraph_wraps_without_splitting_a_break():
    assert shown("Play for the suit to break 3-2 today.", width=29) == [
        "Play for the suit to break",
        "3-2 today.",
    ]


def test_cases_are_indented_and_run_on_lines_hang_deeper():
    outline = Outline((Point("Lead low from North toward the nine.", (Point("If it loses."),)),))
    assert shown(outline, width=30) == [
        "Lead low from North toward the",
        "    nine.",
        "  If it loses.",
    ]


def test_figures_align_right_and_marked_rows_have_a_star():
    rows = (("Finesse", "50%"), ("Drop", "0.5%"))
    assert shown(Table(("Line", "Chance"), rows, frozenset({1}), frozenset({0}))) == [
        "  Line     Chance",
        "* Finesse     50%",
        "  Drop       0.5%",
    ]


def test_a_last_column_of_words_wraps_under_itself():
    table = Table(("", ""), (("北", "Lead low to the queen, then cash the ace."), ("abc", "")))
    assert shown(table, width=30) == [
        "北   Lead low to the queen,",
        "     then cash the ace.",
        "abc",
    ]


def test_control_characters_cannot_reach_the_terminal():
    sly = "a\x1b[2J\u202eb\nc"
    lines = shown(sly, Outline((Point(sly),)), Table((sly,), ()), heading=sly)
    assert [line.strip() for line in lines if line] == [r"a\x1b[2J\u202eb c"] * 4


def test_json_is_one_ascii_line_that_starts_with_its_format():
    assert json_line({"text": "♠\n"}) == r'{"format": 1, "text": "\u2660\n"}'
