"""The pages in Chromium, opened from disk at the width of a phone."""

import json
import re

import pytest

from tutor.cli import run

KEY = "suit-tutor.progress.v1"
QUESTION = "bridge;north=AT32;south=954;tricks=2"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
LATER = "const later = Date.now() + 11 * 60_000; Date.now = () => later; null"
UNFOLD = "document.querySelectorAll('details').forEach(fold => { fold.open = true })"
CUT_TABLES = """[...document.querySelectorAll('.scroll')]
    .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.innerText)"""
# The words of a tree that are shrunk, stick out of it, or touch a card.
CRAMPED_LABELS = """[...document.querySelectorAll('.tree svg')].flatMap(tree => {
    const whole = tree.getBoundingClientRect();
    const cards = [...tree.querySelectorAll('.card')].map(card => card.getBoundingClientRect());
    return [...tree.querySelectorAll('.case, .player, .deed, .mark')].filter(label => {
        const box = label.getBoundingClientRect();
        const touches = card => box.right + 2 > card.left && box.left < card.right
            && box.bottom > card.top && box.top < card.bottom;
        return whole.width < tree.viewBox.baseVal.width || box.right > whole.right
            || cards.some(touches);
    }).map(label => label.textContent);
})"""


@pytest.fixture(scope="module")
def article(tmp_path_factory):
    folder = tmp_path_factory.mktemp("article")
    assert run(["lessons", "AT32", "954", "--tricks", "2", "--out", str(folder)]) == 0
    return folder / "AT32-954-tricks-2.html"


def click(page, *cards):
    for card in cards:
        page.click(f'.felt button[data-card="{card}"]')
    return page.inner_text(".says")


def finish(place):
    """Follow the hints to the end."""
    while place.locator(".felt button").count():
        place.locator("button[name=hint]").click()
        place.locator(".hinted").click()
    return place.locator(".says").inner_text()


def stored(page):
    """The result of each record, the oldest first."""
    items = page.evaluate("({...localStorage})").items()
    records = [json.loads(text) for key, text in items if key.startswith("suit-tutor.app.")]
    return [each["result"] for each in sorted(records, key=lambda each: each["at"])]


def test_the_articles_line_is_played_right(visit, article):
    page = visit(article)
    honour = re.search("king|queen|jack", click(page, 2, 9, "A", 4, 5))
    said = click(page, 3 if honour else 10)
    assert "Well played" in said and "two tricks" in said
    assert stored(page) == ["solved"]
    assert page.evaluate(OVERFLOW) == 0


def test_the_books_line_is_punished_as_the_article_says(visit, article):
    page = visit(article)
    said = click(page, 2, 9, 5, 10)
    assert "The right card was the ace from North" in said
    assert "At face value, it costs" in said
    assert "49.60%" in page.text_content("details.answer")
    assert page.locator(".seat.east .card").count() == 2
    assert stored(page) == ["missed"]
    assert page.evaluate(OVERFLOW) == 0


def test_an_equal_line_is_accepted(visit, lessons, tmp_path):
    # With the ace and king in different hands, restricted choice works either way round.
    lessons("AT987", "K654", "--tricks", 5)
    for first, under in (("K", 7), ("A", 4)):
        page = visit(tmp_path / "out" / "AT987-K654-tricks-5.html")
        assert "✓" in click(page, first)
        assert "✓" in click(page, under)
        assert "five tricks" in finish(page)


def test_cards_can_be_typed_and_a_slip_of_the_finger_costs_nothing(visit, article):
    page = visit(article)
    for typed, answer in (("k", "cannot be played"), ("3", "Right"), (" 9", "Right"), ("t", "✗")):
        page.fill("input[name=card]", typed)
        page.keyboard.press("Enter")
        assert answer in page.inner_text(".says")
        assert bool(stored(page)) == (answer == "✗")


def test_the_keyboard_keeps_its_place_on_the_table(visit, article):
    page = visit(article)
    page.get_by_role("button", name="North: 2").focus()
    page.keyboard.press("Enter")
    assert page.evaluate("document.activeElement.getAttribute('aria-label')") == "South: 9"


@pytest.mark.parametrize("device", ["mouse", "finger", "key"])
def test_a_double_tap_or_a_held_key_plays_one_card(visit, article, device):
    at_once = "Object.defineProperty(Event.prototype, 'timeStamp', { value: 0 })"
    page = visit(article, at_once, has_touch=True)  # however busy the machine is between the taps
    click(page, 2)
    nine = page.locator('.felt button[data-card="9"]')
    box = nine.bounding_box()
    spot = box["x"] + box["width"] - 3, box["y"] + 20  # where the five will lie next
    if device == "mouse":
        page.mouse.dblclick(*spot)
    elif device == "finger":
        page.touchscreen.tap(*spot)
        page.touchscreen.tap(*spot)
    else:
        nine.focus()
        page.keyboard.down("Enter")
        page.keyboard.down("Enter")
    assert page.locator(".side tbody tr").count() == 1
    assert page.locator(".seat.south .card").all_inner_texts() == ["5", "4"]


def test_the_verdict_comes_on_screen_when_the_table_is_at_the_foot_of_a_phone(visit, article):
    page = visit(article)
    page.set_viewport_size({"width": 360, "height": 560})
    page.evaluate("document.querySelector('.seat.north').scrollIntoView({ block: 'end' })")
    click(page, "A")
    verdict = page.locator(".says .wrong").bounding_box()
    assert 0 <= verdict["y"] <= 560 - verdict["height"]


def test_the_table_comes_on_screen_when_it_is_opened_at_the_foot_of_a_phone(visit, course):
    page = visit(course / "cashing.html")
    page.set_viewport_size({"width": 360, "height": 640})
    opener = page.locator("#problem-1 .play summary")
    opener.evaluate("(summary) => summary.scrollIntoView({ block: 'end' })")
    opener.click()
    felt = page.locator("#problem-1 .felt")
    felt.wait_for()
    box = felt.bounding_box()
    assert 0 <= box["y"] <= 640 - box["height"]


def test_an_older_pages_marks_are_taken_in_once_and_left_as_they_were(visit, article):
    older = json.dumps({"format": 1, "problems": {QUESTION: "solved"}})
    page = visit(article, f"localStorage['{KEY}'] ??= '{older}'")
    page.reload()
    assert "solved" in page.inner_text(".standing")
    page.evaluate(LATER)
    assert "✗" in click(page, "A")
    assert stored(page) == ["solved", "missed"] and "try again" in page.inner_text(".standing")
    assert page.evaluate(f"localStorage['{KEY}']") == older


def test_a_clean_replay_counts_only_in_a_later_sitting(visit, lessons, tmp_path):
    def solve():
        click(page, "A" if "king" in click(page, 2) else "Q")
        while page.locator(".felt button").count():
            page.locator(".felt button").first.click()
        return page.inner_text(".says")

    _, _, pages = lessons("AQ", "32", "--tricks", 2)
    page = visit(tmp_path / "out" / next(iter(pages)))
    click(page, "A")
    page.reload()
    assert "stays marked to try again" in solve()
    assert stored(page) == ["missed"] and "try again" in page.inner_text(".standing")
    page.evaluate(LATER)
    page.click("button[name=replay]")
    assert "try again" not in solve()
    page.click("button[name=replay]")
    assert "✗" in click(page, "A")  # it is safe to go back and try the wrong cards
    assert stored(page) == ["missed", "solved"] and "solved" in page.inner_text(".standing")


def test_undo_keeps_the_defence_and_replay_changes_it(visit, article):
    page = visit(article)
    first = click(page, 2)
    page.click("button[name=undo]")
    assert click(page, 2) == first
    page.click("button[name=replay]")
    assert click(page, 2) != first


@pytest.mark.parametrize(
    "before",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})",
        f"localStorage.setItem('{KEY}', 'not JSON')",
    ],
)
def test_a_page_works_without_usable_storage(visit, article, before):
    page = visit(article, before)
    assert "two tricks" in finish(page)
    assert "try again" in page.inner_text(".standing")


def test_progress_in_a_later_format_is_left_alone(visit, article):
    page = visit(article, f"""localStorage.setItem('{KEY}', '{{"format": 2}}')""")
    click(page, "A")
    assert page.evaluate(f"localStorage['{KEY}']") == '{"format": 2}'
    assert stored(page) == ["missed"]


def test_without_javascript_the_answer_unfolds(visit, article):
    page = visit(article, java_script_enabled=False)
    assert not page.is_visible(".headline") and not page.is_visible("details.play")
    page.click("details.answer summary")
    assert page.is_visible(".headline") and page.is_visible(".tree svg")


def test_the_terms_of_an_answer_stay_folded_until_they_are_asked_for(visit, article):
    page = visit(article)
    assert "finesse" not in page.inner_text("main").lower()
    page.click("details.answer summary")
    page.click('a[href="#term-finesse"]')
    assert page.is_visible("#term-finesse")


def test_a_missed_problem_is_listed_in_the_index_to_try_again(visit, course):
    page = visit(course / "simple-finesse.html")
    page.click("#example .play summary")
    click(page, "A")
    page.click(".running-head >> text=Contents")
    page.locator(".again").wait_for()
    assert page.locator(".again a:visible").all_inner_texts() == ["A Q opposite 3 2"]


@pytest.mark.parametrize("lesson", ["the-trace", "the-last-trick", "the-fifth-trick"])
def test_an_endgame_can_be_played_to_the_end(visit, course, lesson):
    exercise = visit(course / f"{lesson}.html").locator("#problem-2")
    exercise.locator(".play summary").click()
    exercise.locator(".felt").wait_for()
    assert "That is the way" in finish(exercise)


def test_on_paper_the_answers_come_after_the_last_question(visit, course):
    page = visit(course / "safety-plays.html")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    questions, answers = (
        [each.bounding_box()["y"] for each in page.locator(f".problems {part}").all()]
        for part in (".question", ".headline")
    )
    assert len(questions) == len(answers) and max(questions) < min(answers)


@pytest.mark.parametrize(
    "name",
    ["index", "glossary", "entries", "matchpoints-and-imps", "ruffing", "the-fifth-trick"],
)
def test_on_a_small_phone_nothing_is_cut_off_with_everything_unfolded(visit, course, name):
    page = visit(course / f"{name}.html")
    page.set_viewport_size({"width": 360, "height": 640})
    page.evaluate(UNFOLD)
    page.wait_for_function("() => !document.querySelector('.play:not(:has(.felt))')")
    assert page.evaluate(OVERFLOW) == 0
    assert page.evaluate(CUT_TABLES) == []
    assert page.evaluate(CRAMPED_LABELS) == []


def test_a_trick_under_way_is_on_the_table_and_only_the_rest_is_asked(visit, lessons, tmp_path):
    _, _, pages = lessons("Q2", "AT3", "--played", "W:5", "--tricks", 2)
    page = visit(tmp_path / "out" / next(iter(pages)))
    assert page.inner_text(".says") == "West leads the 5. Play from North."
    assert page.inner_text(".trick .west") == "5"
    assert page.locator(".felt button").all_inner_texts() == ["Q", "2"]
    assert "The right card was the 2 from North" in click(page, "Q")
    page.evaluate(UNFOLD)
    assert page.evaluate(OVERFLOW) == 0


def test_a_void_hand_ruffs_or_discards_by_click_or_by_typing(visit, lessons, tmp_path):
    _, _, pages = lessons("KQJ", "-", "--ruffs", "0,1", "--tricks", 3)
    page = visit(tmp_path / "out" / next(iter(pages)))
    is_covered = "East plays the ace" in click(page, "K")
    assert page.locator(".felt button").all_inner_texts() == ["Ruff", "Discard"]
    assert "✗ Do not" in click(page, "–" if is_covered else "ruff")
    page.click("button[name=undo]")
    page.fill("input[name=card]", "r" if is_covered else "discard")
    page.keyboard.press("Enter")
    assert "✓" in page.inner_text(".says")
    assert "three tricks" in finish(page)
    assert page.evaluate(OVERFLOW) == 0
