"""The question in Ask, Play and Deals, as a player puts it on a small phone."""

from tests.app.test_in_browser import shows
from tests.app.test_playing_in_browser import play
from tutor.app.deals import EXAMPLE

KJ94 = "north=KJ94&south=A73"
STEPS = "history.length"
# East declares. South throws a diamond on the fourth round of hearts.
TURNED = (
    "md|4SJT98HJ97DK96CQT7,SQ74HQ63DAQJTC642,S6532HT85D85CAJ95,|sv|o|ah|Board 1|"
    "mb|1N|mb|p|mb|5N|mb|p|mb|p|mb|p|pc|HJ|pc|H3|pc|H5|pc|HA|pc|HK|pc|H7|pc|H6|pc|H8|"
    "pc|H4|pc|H9|pc|HQ|pc|HT|pc|S4|pc|S2|pc|SA|pc|S8|pc|H2|pc|D6|pc|C2|pc|C5|"
    "pc|D2|pc|D9|pc|DA|pc|D5|mc|10|"
)


def tap(page, ranks, seat=""):
    if seat:
        page.locator(f'[data-takes="{seat}"]:visible').click()
    for rank in ranks:
        page.locator(f'[data-rank="{rank}"]:visible').click()


def unfold(page, *titles):
    for title in titles:
        page.locator("summary:visible", has_text=title).last.click()


def choose(page, field, part, label):
    page.locator(f'[data-field="{field}"]:visible').get_by_label(part).select_option(label=label)


def go_to(page, screen):
    page.get_by_role("link", name=screen, exact=True).click()


def fields(page):
    return page.evaluate("Object.fromEntries(new URLSearchParams(location.hash.split('?')[1]))")


def is_on_the_screen(page, selector):
    box = page.locator(f"{selector}:visible").first.bounding_box()
    return 0 <= box["y"] <= page.locator(".bar nav").bounding_box()["y"] - box["height"]


def test_the_first_taps_replace_the_example_and_the_line_is_on_the_first_screen(at):
    page = at("ask")
    steps = page.evaluate(STEPS)
    tap(page, "KJ94")
    page.get_by_role("button", name="Void in your hand").wait_for()
    assert not page.locator(".fault").count()
    tap(page, "A73", "south")
    shows(page, "84.72%", ".goals")  # and not in a sketch
    assert fields(page) == {"north": "K J 9 4", "south": "A 7 3"}
    assert page.evaluate(STEPS) == steps
    assert is_on_the_screen(page, '[data-topic="line"]')
    figures = page.get_by_text("84.72%").locator("visible=true").all()
    assert sum(each.bounding_box()["y"] < 2 * 640 - 200 for each in figures) == 1


def test_the_goal_tab_is_in_the_address_and_play_takes_it_up(at):
    page = at(f"ask?{KJ94}")
    page.get_by_role("tab", name="4 tricks").click()
    page.reload()
    shows(page, "29.01%", '[aria-selected="true"]')
    go_to(page, "Play")
    play(page, "South: ace")
    shows(page, "four tricks", '[data-screen="play"] .posing')
    assert fields(page).items() >= {"north": "KJ94", "south": "A73", "tricks": "4"}.items()
    page.wait_for_url("**cards=SA")
    for leave in (lambda: go_to(page, "Ask"), page.get_by_role("link", name="Answer in Ask").click):
        leave()
        shows(page, "29.01%", ".reply:visible")
        go_to(page, "Play")
        page.wait_for_url("**cards=SA")


def test_no_control_changes_the_goal_or_the_contract_and_clear_clears_all(at):
    page = at("ask?north=AQ&south=3&goal=imps&contract=6S&needs=2&vulnerable=yes&vacant=9,9")
    asked, goal = fields(page), page.get_by_role("combobox", name="Play for")
    goal.select_option("2")
    tap(page, "Q")
    shows(page, "one hand needs 2 cards")
    tap(page, "K")
    shows(page, "100%")
    assert fields(page)["tricks"] == "2"
    goal.select_option("imps")
    assert fields(page) == asked | {"north": "A K"}
    page.get_by_role("button", name="Clear").click()
    assert fields(page) == {} and not page.locator(".set:visible").count()
    page.go_back()
    assert fields(page) == asked | {"north": "A K"}


def test_cards_known_in_other_suits_are_vacant_places_and_a_line_is_graded_at_its_box(at):
    page = at(f"ask?{KJ94}")
    unfold(page, "Conditions", "The defenders' hands")
    choose(page, "vacant", "West", "6")
    shows(page, "64.58%")
    assert fields(page)["vacant"] == "7,13"
    unfold(page, "Your own line")
    box = page.get_by_label("How would you play it?")
    box.fill("cash the ace")
    shows(page, "64.58%", ".grades")
    assert 0 < page.locator(".grades .topic").bounding_box()["y"] - box.bounding_box()["y"] < 220
    page.get_by_role("tab", name="4 tricks").click()
    shows(page, "4 tricks", ".grades")


def test_one_entry_to_dummy_is_from_hand_but_an_old_link_keeps_its_meaning(at):
    page = at("ask?north=432&south=AQJ&tricks=3")
    unfold(page, "Conditions", "Entries")
    choose(page, "entries", "To dummy", "1")
    shows(page, "4.84%", ".goals")
    assert page.get_by_role("combobox", name="Where is the lead?").input_value() == "S"
    page = at("ask?north=432&south=AQJ&tricks=3&entries=1,-")
    shows(page, "50.00%", ".goals")
    tap(page, "25")
    assert "lead" not in fields(page)


def test_the_lists_show_a_links_numbers_however_it_spells_them(at):
    page = at(f"ask?{KJ94}&vacant=7/10&west_length=2%2B&east_length=1-3&entries=-,1&ruffs=0+1")
    shows(page, "%")
    chosen = page.locator('[data-screen="ask"] .two option:checked').all_text_contents()
    assert " ".join(chosen) == "6 3 2 13 1 3 0 10 0 10 Plenty 1 0 1"


def test_ask_shows_and_judges_the_play_so_far(at):
    page = at("ask?north=AQJ&south=543&tricks=3&played=E~8;S:3+6+A+7")
    shows(page, "At trick", '[data-topic="so-far"]')
    rows = page.locator(".panel > .tricks tbody tr").all_inner_texts()
    assert [row.split()[-5:] for row in rows][1] == ["A", "7", "3", "led", "won"]
    assert rows[0].split()[-2:] == ["8", "thrown"]


def test_play_keeps_its_cards_under_another_goal_or_mode(at):
    page = at("play?north=AT876&south=K543&tricks=5&hands=four&cards=SK,W2,N6,EJ,S3,W9")
    shows(page, "64.71%", ".live .says")
    asked, steps = fields(page), page.evaluate(STEPS)
    for mode in ("I play all four", "The tutor defends", "I play all four"):
        page.get_by_role("button", name=mode).click()
    unfold(page, "Change the cards")
    page.get_by_role("combobox", name="Play for").select_option("4")
    shows(page, "four tricks", ".live .says")
    assert fields(page) == asked | {"tricks": "4"} and page.evaluate(STEPS) == steps
    page.get_by_role("button", name="Clear").click()
    assert fields(page) == {"hands": "four"}


def test_plays_card_picker_stays_put_and_an_unfinished_holding_is_no_error(at):
    page = at("play")
    shows(page, "Lead from", ".live .says")
    unfold(page, "Change the cards")
    page.mouse.wheel(0, 60)
    page.wait_for_function("() => scrollY === 60")
    deck = page.locator(".deck:visible")
    place = deck.bounding_box()
    tap(page, "KJ94")
    page.get_by_role("button", name="Void in your hand").wait_for()
    assert deck.bounding_box() == place and not page.locator(".fault").count()
    tap(page, "A73", "south")
    page.locator(".live:visible").get_by_label("South: 7").wait_for()
    assert deck.bounding_box() == place
    assert fields(page) == {"north": "K J 9 4", "south": "A 7 3"}


def test_a_deals_position_keeps_its_discards_and_says_how_it_is_turned(at):
    page = at("deals")
    page.get_by_label("Paste a hand-viewer link").fill(TURNED)
    shows(page, "by East", ".dealt")
    moment = page.locator(".moment", has_text="trick 6")
    assert "South has thrown ♦6" in moment.inner_text()
    assert "declarer (East) is South" in moment.inner_text()
    moment.get_by_role("link", name="Open in Ask").click()
    shows(page, "♦ suit. Ask turns the table, so that declarer (East) is South", ".origin")
    go_to(page, "Play")
    shows(page, "West has discarded the six", '[data-screen="play"] .facts')


def test_in_deals_only_other_deals_are_a_step_of_back_and_they_keep_the_choices(at):
    page = at("deals")
    shows(page, "1 board", ".dealt")
    steps = page.evaluate(STEPS)
    unfold(page, "Boards and declarer")
    page.get_by_label("Show the suits of").select_option("N")
    shows(page, "1 board", ".dealt")
    assert page.evaluate(STEPS) == steps
    page.get_by_label("Paste a hand-viewer link").fill(EXAMPLE)
    page.wait_for_url("**text=*")
    assert page.evaluate(STEPS) == steps + 1 and fields(page)["declarer"] == "N"


def test_in_endgames_a_tap_is_no_step_of_back_and_clear_clears_the_points_too(at):
    page = at("endgames?game=schnapsen&leader=TS+TC+QD&follower=AS+AC+KC&trump=D&points=52,19")
    shows(page, "game point", ".solved")
    steps = page.evaluate(STEPS)
    page.locator('[data-code="JD"]:visible').click()
    asked = fields(page)
    assert page.evaluate(STEPS) == steps
    page.get_by_role("button", name="Clear").click()
    assert fields(page) == {"game": "schnapsen"}
    assert page.locator('[data-field="points"]').get_by_label("Leader").input_value() == ""
    page.go_back()
    assert fields(page) == asked
