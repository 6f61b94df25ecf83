"""Where the tutor departs from a release on purpose. The changelog has each upgrade step."""

import re

from tutor.library.stored import migration

# A defender's first lead of the king, queen or jack, as `--played` or a library spells it.
HONOUR_LED = r"[WE]:[KQJ]"

# A pattern for a broken promise, and why it is broken.
BREAKS = {
    r"reason\.is_news is missing$": "It was in no manual, and only placed a sentence.",
    r"[./]complete is missing$": "It was always true, and so told a program nothing.",
    rf"--played {HONOUR_LED}.*/(value|exhaustive) was ": "The release took the lead of an honour "
    "to show nothing, and so overrated declarer's chances.",
}

# A stored kind of reason or theme, and its name today. The stored name must go on working.
RENAMED = {"reason": migration.RENAMED, "theme": {}}


def undeclared(complaints):
    return [line for line in complaints if not any(re.search(each, line) for each in BREAKS)]


def is_corrected(problem):
    """Whether the stored answer may be wrong, so that `check` fails it until it is updated."""
    return bool(re.match(HONOUR_LED, problem.get("played", "")))


def today(noun, name):
    return RENAMED[noun].get(name, name)
