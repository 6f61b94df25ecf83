"""Each idea, where it holds and where it only looks as if it does.

"Log" numbers are positions from Martin Tompa's Schnapsen Log. The names are model-labelled.
"""

import pytest

from tutor.endgames.schnapsen import endplays, ideas, planner
from tutor.endgames.schnapsen.choice import BestCard
from tutor.endgames.schnapsen.game import SCHNAPSEN
from tutor.endgames.schnapsen.search import best_cards

LOG_005 = "KS AH QH QC JC / TH JH AD QD JD / D / 43,26"
LOG_006 = "KS AH QH QC JC / JS TH JH KC AD / D / 34,34"
LOG_027 = "JS QH AC KC JC / AS AH KH JH QC / S / 38,29"
LOG_034 = "AC KC AD TD JD / TH QH TC QC KD / D / 22,30"
LOG_041 = "AC KD / KS KC / S / 41,56"
LOG_044 = "JS JC JD / QC AD TD / H / 59,51"
LOG_066 = "JS KH QC JD / TS KS AC KC / H / 44,36"
LOG_139 = "TS TC AD TD QD / AS AC KC QC JD / D / 26,19"
LOG_139_END = "TS TC QD / AS AC KC / D / 52,19"
LOG_003 = "KS QS / AS TS AH QH KD / D / 37,28 / QS / JD / KH TH TD QD"
LOG_145 = "QD / TS TH AC KC JC / S / 40,28 / QD / JS / KS AH TC QC JD"
BLOCKED = "AS QS AH QH / TS JS KH JH / D / 19,55 / AH"


def read(text):
    columns = "leader", "follower", "trump", "points", "led", "face_up", "unseen"
    return SCHNAPSEN.read(dict(zip(columns, text.split(" / "), strict=False)))


def said(predicate, text, code):
    position = read(text)
    (card,) = (card for card in best_cards(position) if card.code == code)
    if position.face_up:
        return predicate(position, card)
    return predicate(
        BestCard(position, card, planner.line_with(position, card, position.mover)[1:])
    )


EXAMPLES = [
    (ideas.cashing_out, LOG_034, "AC", "♣A, ♦A, ♦10 and ♦J take you to 66"),
    (ideas.cashing_out, "AS AH / JS JH / D / 30,64", "AS", "take the rest of the tricks"),
    (ideas.drawing_trumps, "TH AC KC / QC KD QD / C / 22,63", "AC", "use on your ♥10"),
    (ideas.drawing_trumps, LOG_139, "AD", "must find a discard"),
    (endplays.throw_in, LOG_005, "KS", "must then lead hearts into your ♥AQ"),
    (endplays.throw_in, "KS TH JH / TS AH KH / H / 54,25", "KS", "nothing left but to lead hearts"),
    (endplays.elimination, LOG_006, "KS", "takes away ♠J"),
    (endplays.elimination, "KS TH JH AC / TS AH KH JC / H / 41,25", "AC", "takes away ♣J"),
    (ideas.tempo, LOG_139_END, "TS", "you still have ♦Q to get it back"),
    (ideas.forcing, LOG_041, "KD", "he cannot take the last trick with a trump"),
    (ideas.forcing, "JS QH JC AD / AS TS TH QD / H / 32,36", "JC", "your ♥Q can win"),
    (ideas.preparing_a_force, LOG_027, "AC", "takes his last club"),
    (endplays.squeeze, LOG_044, "JS", "♣Q sets up your ♣J; ♦A or ♦10 gives you 66"),
    (endplays.squeeze, "AS KS QD / KC QC TD / S / 33,52", "AS", "breaks up his marriage"),
    (endplays.squeeze, LOG_066, "JD", "♠K lets you give him the lead safely with ♠J"),
    (ideas.setting_up, "TS QS JS KH AC / AS AH TC QC JC / D / 47,6", "JS", "drives out ♠A"),
    (ideas.marriage, "KS QS / AS TS / H / 46,46", "KS", "takes you to 66"),
    (ideas.saving_a_game_point, "AS TC JD / QS JH KC / H / 24,64", "AS", "gets you to 33"),
    (planner.by_the_trace, "KS QH / QS KH / D / 53,53", "QH", "Your trace is 0"),
    (ideas.unblocking, BLOCKED, "KH", "keep ♥K, and he throws you in with ♥Q"),
    (ideas.winning_cheaply, "QS TS / AS KS / D / 40,40 / QS", "KS", "keeps ♠A"),
    (ideas.keeping_a_guard, "TS TD / JC AD / H / 40,47 / TS", "JC", "♦A to stop his ♦10"),
    (ideas.keeping_a_winner, "KH AC AD KD QD / TS QH JH TC QC / S / 14,45 / AC", "QC", "♣10"),
    (ideas.counting, "AH QH / KH JH / D / 52,48 / AH", "JH", "holds him to 65"),
    (ideas.ducking, LOG_145, "TH", "you draw the face-up ♠J"),
    (ideas.taking_the_fifth_trick, LOG_003, "AS", "42 points and the lead"),
]

NEAR_MISSES = {
    "the second winner is squeezed out": (ideas.cashing_out, LOG_044, "JS"),
    "the winners do not come to enough": (ideas.cashing_out, LOG_027, "AC"),
    "he could trump nothing anyway": (ideas.drawing_trumps, "AD AS / JD JS / D / 30,64", "AD"),
    "he has no trump to draw": (ideas.drawing_trumps, "AD AS / JH JS / D / 30,64", "AD"),
    "he can still get off lead with a spade": (endplays.throw_in, LOG_006, "JC"),
    "no suit is the worse for his leading it": (endplays.throw_in, LOG_139_END, "TS"),
    "the winner is followed by a force": (endplays.elimination, LOG_027, "AC"),
    "the throw-in needs no preparing": (endplays.elimination, LOG_005, "KS"),
    "the game ends before the last trick": (ideas.tempo, "KS QS / AS TS / H / 46,46", "KS"),
    "the lead is kept": (ideas.tempo, LOG_034, "AC"),
    "he wins without trumping": (ideas.forcing, LOG_139_END, "TS"),
    "he has trumps to spare": (ideas.forcing, LOG_005, "KS"),
    "the next round is not trumped": (ideas.preparing_a_force, LOG_034, "AD"),
    "any discard would do for 66": (endplays.squeeze, "AS JC / JH TC / D / 60,35", "AS"),
    "he can follow suit": (endplays.squeeze, LOG_139, "AD"),
    "nothing is left in the suit": (ideas.setting_up, LOG_139_END, "TS"),
    "the king has no queen": (ideas.marriage, LOG_005, "KS"),
    "the game is won": (ideas.saving_a_game_point, LOG_034, "AC"),
    "he can trump": (planner.by_the_trace, LOG_041, "KD"),
    "the low card is right": (ideas.unblocking, "AH QH / KH JH / D / 45,55 / AH", "JH"),
    "the high card only adds points": (ideas.unblocking, "JS JH / AS KS / D / 48,53 / JS", "AS"),
    "the dearer winner is needed": (
        ideas.winning_cheaply,
        "JS JH / AS KS / D / 48,53 / JS",
        "AS",
    ),
    "the trick is won": (ideas.keeping_a_guard, "QS TS / AS KS / D / 40,40 / QS", "KS"),
    "the higher card is thrown": (ideas.keeping_a_winner, "JS JH / AS KS / D / 48,53 / JS", "AS"),
    "66 is far off": (ideas.counting, BLOCKED, "KH"),
    "winning the trick is best": (ideas.ducking, LOG_003, "AS"),
    "ducking is best": (ideas.taking_the_fifth_trick, LOG_145, "TH"),
}


@pytest.mark.parametrize(("predicate", "position", "card", "words"), EXAMPLES)
def test_an_idea_is_named_where_it_holds(predicate, position, card, words):
    assert words in (said(predicate, position, card) or "")


@pytest.mark.parametrize("case", NEAR_MISSES)
def test_an_idea_is_not_named_when(case):
    assert said(*NEAR_MISSES[case]) is None


@pytest.mark.parametrize(
    ("position", "themes"),
    [
        (LOG_005, ("throw-in",)),
        (LOG_006, ("elimination", "throw-in")),
        (LOG_034, ("cashing out",)),
        (LOG_041, ("forcing", "last trick")),
        (LOG_139, ("drawing trumps", "squeeze", "tempo", "last trick")),
        (LOG_145, ("ducking the fifth trick",)),
        ("QH JH QC / AH TH TD / C / 48,33", ()),  # Log 153: every card loses alike
    ],
)
def test_the_themes_are_the_ideas_of_the_line_in_order(position, themes):
    assert SCHNAPSEN.solve(read(position)).themes == themes
