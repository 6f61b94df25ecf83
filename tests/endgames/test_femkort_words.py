from tutor.cli.terminal import render
from tutor.endgames.femkort.game import FEMKORT


def solved(west, east, **more):
    return FEMKORT.solve(FEMKORT.read({"west": west, "east": east, **more}))


def table(answer, topic):
    (section,) = (section for section in answer.explanation.sections if section.topic == topic)
    return next(block.rows for block in section.blocks if hasattr(block, "rows"))


def test_the_trace_is_shown_pair_by_pair_with_the_excess_cards():
    assert table(solved("♥AQ8 ♣J", "♥KJ ♣AK"), "trace") == (
        ("♥A", "♥K", "West", "+1"),
        ("♥Q", "♥J", "West", "+2"),
        ("♥8", "", "excess", ""),
        ("♣J", "♣A", "East", "+1"),
        ("", "♣K", "excess", ""),
    )


def test_each_move_of_the_sample_game_cites_its_rule_beside_the_trace():
    assert table(solved("♠K ♥Q", "♠Q ♥A"), "line") == (
        ("1", "West ♥Q (rule 1)", "East ♥A (rule 3)", "East", "0 to +1"),
        ("2", "East ♠Q (rule 1)", "West ♠K (rule 3)", "West", "+1 to 0"),
    )


def test_a_wrong_lead_is_refuted():
    text = render(solved("♠K ♥Q", "♠Q ♥A").explanation)
    assert "Not ♠K. East plays ♠Q. West's trace is then -1, so East wins." in text


def test_a_mistaken_lead_is_pointed_out_to_the_follower():
    answer = solved("♠2 ♥KQ", "♦2 ♥AJ", led="2S")
    assert "leading ♠2 was a mistake. East should play ♥J" in answer.explanation.summary
    assert answer.themes == ("breaking a lost pair",)


def test_a_deal_with_no_wrong_card_has_no_theme():
    assert solved("♠AK", "♠QJ").themes == solved("♠QJ", "♠AK").themes == ()


def test_the_headline_says_what_stands_behind_the_answer():
    assert "confirmed by exhaustive search" in solved("♠AK", "♠QJ").explanation.headline
    ranks = "AKQJT98765432"
    whole_pack = solved(f"♠{ranks} ♥{ranks}", f"♦{ranks} ♣{ranks}", lead="E")
    assert whole_pack.explanation.headline.startswith("East wins the last trick, by Wästlund's")
    assert "theorem alone" in whole_pack.explanation.headline
    assert len(whole_pack.best) == 26
