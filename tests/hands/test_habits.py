"""Plays that a sound player knows. The figures are counted from West's twelve unknown cards."""

from fractions import Fraction
from math import comb

from tutor.engine import Strategist
from tutor.reading.hand.question import read_further_play, read_whole_hand

DEALS = comb(25, 12)


def planned(north, south, contract, lead, effort=8_000):
    fields = {"north": north, "south": south, "contract": contract, "lead": lead}
    return Strategist(read_whole_hand(fields)).best(effort)


def card_after(plan, played):
    declarer = plan.declarer
    for card in read_further_play(plan.hand, played.split()).played[1:]:
        declarer = declarer.after(card)
    return str(declarer.card())


def test_a_spot_card_is_made_a_third_entry_for_a_third_finesse():
    """East must have the club king, with two small at most unless the diamonds are 3-2."""
    plan = planned("654.654.AQ53.432", "AKQ.AK.KJ42.AQJT", "7NT", "H9")
    made = sum(
        comb(5, clubs) * comb(5, diamonds) * comb(14, 12 - clubs - diamonds)
        for clubs in range(6)
        for diamonds in range(6)
        if clubs >= 3 or diamonds in (2, 3)
    )
    assert 0 <= Fraction(made, DEALS) - plan.value < 0.001  # two entries would give 26%


def test_a_card_is_a_later_entry_only_if_the_ace_cannot_kill_it():
    """Opposite QJT4, the ace can wait for a lone king; but not for the king and the nine."""
    for hearts, entries in (("K32", 0), ("K92", 1)):
        fields = {"north": f"654.{hearts}.AQ53.432", "south": "AKQ.QJT4.K4.AQJT", "lead": "S9"}
        game = Strategist(read_whole_hand(fields | {"contract": "3NT"})).game
        assert game.start[0][1].later_entries[0] == entries


def test_the_ninth_trick_is_taken_when_it_is_there():
    plan = planned("K95.982.KQJ97.32", "AT83.KJT.AT4.AJ4", "3NT", "H4")
    third = card_after(plan, "H4 H2 HA")
    assert card_after(plan, f"H4 H2 HA {third} H5") == "HK"
