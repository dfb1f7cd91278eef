"""Rules in which a concept parts some kinds from the others, until each kind stands alone.

With three kinds that is "if one concept; else if another; else". A label only matters to the
concepts on the way to its own kind, so each concept is weighed on its own.
"""

import functools
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bioenv.rules.grammar.branches import Branch, Node, Parts, slack
from bioenv.rules.grammar.branching_draws import BranchingDraws
from bioenv.rules.grammar.concepts import Concepts
from bioenv.rules.grammar.counts import label_counts
from bioenv.rules.grammar.production import Kinds, Pool, Production, Query

_MOST_WAYS = 4  # to part many kinds, each time
_MOST_BRANCHES = 40  # after which only the best way is followed


@dataclass(frozen=True, eq=False, kw_only=True)
class Branching(Production):
    first: Concepts
    later: Concepts
    fewer_kinds: float = 0.0  # the prior of leaving out one of two or three kinds
    listed_kinds: int = 3  # up to this many kinds, every way to part them is weighed

    def pools(self, query: Query) -> Iterator[Pool]:
        search, everything = _Search(self, query), query.kinds
        if not len(self.first) and self.fewer_kinds:  # no attribute has two values
            everything = (int(query.examples.totals.argmax()),)
        roots = {everything: 0.0}
        if self.fewer_kinds and 1 < len(everything) <= 3:
            for size in range(1, len(everything)):
                log_prior = (len(everything) - size) * math.log(self.fewer_kinds / len(everything))
                roots |= dict.fromkeys(itertools.combinations(everything, size), log_prior)
        for kinds, log_prior in roots.items():
            left_out = sum(g.size for g in query.examples.groups if g.kinds.isdisjoint(kinds))
            if kinds is not everything and left_out > slack(query):
                continue
            if root := search.node(kinds, first=True):
                log_mass = log_prior + root.log_mass - query.miss_cost * left_out
                draw = functools.partial(BranchingDraws, query, root, log_prior)
                yield Pool(kinds, log_mass, draw)


class _Search:
    def __init__(self, production: Branching, query: Query) -> None:
        self.production, self.query = production, query
        self._nodes: dict[tuple[Kinds, bool], Node] = {}
        self._n_branches = 0

    def node(self, kinds: Kinds, first: bool = False) -> Node | None:
        concepts = self.production.first if first else self.production.later
        ways = concepts.table.ways
        if len(kinds) == 1:
            return Node(kinds, [])
        if len(kinds) < ways or not len(concepts):
            return None
        if (kinds, first) not in self._nodes:
            listed = len(kinds) <= self.production.listed_kinds
            partings = _every_parting(kinds, ways) if listed else self._best(concepts, kinds)
            self._n_branches += len(partings)
            branches = []
            for parts in partings:
                nodes = [node for part in parts if len(part) > 1 and (node := self.node(part))]
                branches.append((Branch(concepts, parts, self.query), nodes))
            self._nodes[kinds, first] = Node(kinds, branches)
        return self._nodes[kinds, first]

    def _best(self, concepts: Concepts, kinds: Kinds) -> list[Parts]:
        """The partings of the best concepts: each kind goes where most of its labels do."""
        query = self.query
        inside = label_counts(concepts, query)[:, kinds]
        totals = np.array([[query.examples.groups[kind].size] for kind in kinds], inside.dtype)
        counts = np.concatenate([inside, [totals - inside.sum(axis=0, dtype=inside.dtype)]])
        most = counts.max(axis=0)
        # A part that no kind prefers must take the kind that loses least by it.
        right = most.sum(axis=0) - (most - counts).min(axis=1).sum(axis=0)
        promise = (concepts.log_prior + query.miss_cost * right).round(6)
        wanted = _MOST_WAYS if self._n_branches < _MOST_BRANCHES else 1
        shortlist = np.flatnonzero(promise >= promise.max() - 2 * query.miss_cost - 2)
        found: dict[Parts, None] = {}
        for concept in shortlist[np.argsort(-promise[shortlist], kind="stable")[: 4 * wanted]]:
            votes = counts[:, :, concept] + query.rng.random(counts.shape[:2])
            sides = votes.argmax(axis=0)
            for side in range(len(votes)):
                if side not in sides:
                    losses = votes.max(axis=0) - votes[side]
                    losses[np.bincount(sides)[sides] == 1] = np.inf  # no other part may be emptied
                    sides[losses.argmin()] = side
            found[_parts(kinds, sides.tolist(), len(votes))] = None
        return list(found)[:wanted]


def _parts(kinds: Kinds, sides: list[int] | tuple[int, ...], ways: int) -> Parts:
    pairs = list(zip(kinds, sides, strict=True))
    return tuple(tuple(kind for kind, its in pairs if its == side) for side in range(ways))


@functools.lru_cache(maxsize=256)
def _every_parting(kinds: Kinds, ways: int) -> list[Parts]:
    every = (_parts(kinds, s, ways) for s in itertools.product(range(ways), repeat=len(kinds)))
    return [parts for parts in every if all(parts) and (len(kinds) > 3 or len(parts[0]) == 1)]
