"""What the printed words for a lie mean, read afresh and tested on real cards."""

import re

NUMBERS = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBERS += ["jack", "queen", "king", "ace"]
PIPS = dict(zip(["10", *"23456789JQKA"], [10, *range(2, 10), *range(11, 15)], strict=True))
SHORT = {"singleton": {1}, "doubleton": {2}, "singleton or doubleton": {1, 2}}


def cards_in(text):
    return {NUMBERS.index(word) for word in re.findall("[a-z]+", text) if word in NUMBERS}


def is_true(lie, east, west):
    hands = {"East": {*east}, "West": {*west}}
    note = re.search(r"\(x is below (.*)\)", lie.words)
    above_x = min(cards_in(note[1])) if note else 11
    return any(all(_holds(clause, hands, above_x) for clause in way) for way in lie.ways)


def _holds(clause, hands, above_x):
    subject, verb, rest = clause[:3]
    if subject in hands:
        return _has(rest, hands[subject], hands["East"] | hands["West"], above_x)
    if subject == "either defender":
        return any(_holds(clause._replace(subject=name), hands, above_x) for name in hands)
    if subject == "the suit":
        long = max(map(len, hands.values()))
        listed = [int(each) for each in re.findall(r"(\d+)-", rest)]
        if rest.startswith("no worse"):
            return long <= listed[0]
        return long >= listed[0] if rest.endswith("worse") else long in listed
    cards = cards_in(subject)
    if rest == "split":
        return len(cards & hands["West"]) == 1
    if "-" in subject:
        return cards in hands.values()
    if verb == "fall":
        return all(len(held) <= 3 for held in hands.values() if cards & held)
    lengths = {1, 2, 3} if verb == "falls" else SHORT[rest]
    return any(cards & held and len(held) in lengths for held in hands.values())


def _has(rest, held, missing, above_x):
    if found := re.fullmatch(r"(at most|at least|exactly|all) (\w+) (?:missing )?cards?", rest):
        more = len(held) - ([*NUMBERS[:11], "eleven", "twelve"].index(found[2]))
        return {"at most": more <= 0, "at least": more >= 0}.get(found[1], more == 0)
    if found := re.fullmatch("at least two of (.*)", rest):
        honours = {card for card in missing if card >= 10}
        return len(held & (honours if "honours" in rest else cards_in(found[1]))) >= 2
    if found := re.fullmatch("two of (.*) doubleton", rest):
        return len(held) == 2 and held <= cards_in(found[1])
    if found := re.fullmatch("a (singleton or doubleton|singleton|doubleton) (.*)", rest):
        return len(held) in SHORT[found[1]] and bool(held & cards_in(found[2]))
    if re.fullmatch("[a-z]+-[a-z]+ doubleton", rest):
        return held == cards_in(rest)
    if "-" in rest or "bare" in rest:
        return any(_is_spelt(each, held, above_x) for each in re.split(", | or ", rest))
    return bool(held & cards_in(rest)) if " or " in rest else cards_in(rest) <= held


def _is_spelt(holding, held, above_x):
    """An x is any card below those that are spelt, up to the ten unless the words say less."""
    if "bare" in holding:
        return held == cards_in(holding)
    pips = holding.removeprefix("exactly ").removesuffix(" doubleton").split("-")
    spelt = {PIPS[each] for each in pips if each != "x"}
    are_small = all(card < min([*spelt, above_x]) for card in held - spelt)
    return len(held) == len(pips) and spelt <= held and are_small
