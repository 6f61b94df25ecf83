"""A line as a networkx graph, and as the JSON of the command line."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from tactics.cards import Cards, letter, letters
from tutor.model.line import Line, Round, rounds_of

if TYPE_CHECKING:
    import networkx as nx

END = "end"  # the node at which no further trick can be won


class Graph(NamedTuple):
    """A line in plain mappings, under the names that networkx gives them.

    Nodes are rounds, with `hand` and `lead`; edges have the other three cards and `tactic`.
    """

    graph: Mapping[str, Any]
    nodes: Mapping[str, Mapping[str, Any]]
    adj: Mapping[str, Mapping[str, Mapping[int, Mapping[str, Any]]]]


def plain_graph(line: Line, runs: tuple[Cards, ...]) -> Graph:
    record = line_record(line, runs)
    nodes, adj = record["nodes"], dict[str, dict[str, dict[int, Any]]]()
    for name, node in nodes.items():
        adj[name] = {}
        for reply in node.pop("after"):
            for branch in reply.pop("then"):
                edges = adj[name].setdefault(branch["node"] or END, {})
                edges[len(edges)] = {"fourth": branch["fourth"], **reply}
    return Graph({"start": record["start"]}, nodes, adj)


def line_graph(line: Line, runs: tuple[Cards, ...]) -> "nx.MultiDiGraph[str]":
    import networkx as nx  # slow to load, and the terminal has no use for it

    plain = plain_graph(line, runs)
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph(**plain.graph)
    graph.add_nodes_from((name, dict(node)) for name, node in plain.nodes.items())
    for name, sequels in plain.adj.items():
        graph.add_edges_from((name, to, dict(e)) for to in sequels for e in sequels[to].values())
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
