"""A line as a networkx graph, and as the JSON of the command line."""

from functools import cache
from typing import TYPE_CHECKING, Any

from tactics.cards import Cards, letter, letters
from tutor.model.line import Line, Round, rounds_of

if TYPE_CHECKING:
    import networkx as nx

END = "end"  # the node at which no further trick can be won


def line_graph(line: Line, runs: tuple[Cards, ...]) -> "nx.MultiDiGraph[str]":
    """Nodes are rounds, with `hand` and `lead`; edges have the other three cards and `tactic`."""
    import networkx as nx  # slow to load, and the terminal has no use for it

    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    record = line_record(line, runs)
    graph.graph["start"] = record["start"]
    for name, node in record["nodes"].items():
        graph.add_node(name, hand=node["hand"], lead=node["lead"])
    for name, node in record["nodes"].items():
        for reply in node["after"]:
            cards = {key: reply[key] for key in ("second", "third", "tactic", "variation")}
            for branch in reply["then"]:
                graph.add_edge(name, branch["node"] or END, fourth=branch["fourth"], **cards)
    nx.freeze(graph)
    return graph


def line_record(line: Line, runs: tuple[Cards, ...]) -> dict[str, Any]:
    assert line.first_round
    rounds = rounds_of(line.first_round)
    names: dict[Round | None, str] = {each: f"r{count}" for count, each in enumerate(rounds, 1)}
    whole = {run[0]: letters(run) for run in runs}

    @cache
    def spell(tops: Cards) -> str:
        return "".join(whole.get(top) or letter(top) for top in sorted(tops, reverse=True))

    nodes = {
        names[each]: {
            "hand": "NS"[each.hand],
            "lead": letter(each.lead),
            "after": [
                {
                    "second": spell(reply.second),
                    "third": letter(reply.third),
                    "tactic": reply.tactic.value if line.by_tactics else None,
                    "variation": reply.variation and reply.variation.value,
                    "then": [
                        {"fourth": spell(cards), "node": names.get(following)}
                        for cards, following in reply.then
                    ],
                }
                for reply in each.replies
            ],
        }
        for each in rounds
    }
    return {"start": names[line.first_round], "nodes": nodes}
