"""A dozen of the library's hands as a table, each with a layout on which its plan must make.

python -m tests.library.dozen > FILE.csv
"""

from itertools import chain, zip_longest

from tutor.checking.hand import WEST
from tutor.coach import testing_deal
from tutor.explain import PlanAnswer
from tutor.library.stored.reader import shipped
from tutor.reading.deals import hand_text


def main():
    kinds = {}
    for problem in shipped().hands:
        kinds.setdefault(problem.stored.reason, []).append(problem)
    print("id,north,south,contract,lead,west")
    for problem in [*filter(None, chain(*zip_longest(*kinds.values())))][:12]:
        west = sorted(testing_deal(PlanAnswer(problem.question), problem.id)[WEST], reverse=True)
        held = hand_text([[card.rank for card in west if card.suit == suit] for suit in range(4)])
        hands, contract, lead = map(problem.fields.get, ("hands", "contract", "lead"))
        print(problem.id, *hands.split(), contract, lead, held, sep=",")


if __name__ == "__main__":
    main()
