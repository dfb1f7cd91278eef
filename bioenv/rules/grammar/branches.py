"""The choices on the way through a rule of `branching`, each weighed against the labels."""

import functools
import itertools
import math
from dataclasses import dataclass

import numpy as np

from bioenv.rules.grammar.concepts import Concepts
from bioenv.rules.grammar.counts import label_counts
from bioenv.rules.grammar.examples import Group
from bioenv.rules.grammar.production import Kinds, Query, Urn
from bioenv.world import Floats, Ints

Parts = tuple[Kinds, ...]  # the kinds where each condition of a concept holds, and the rest

_ENOUGH_LONG = 600


def slack(query: Query) -> int:
    """A concept with more misses than this above the best has no weight worth the time."""
    return 1 + len(query.examples) // 40


class Branch:
    """One way to part some kinds, with the concepts that miss few labels in that role."""

    def __init__(self, concepts: Concepts, parts: Parts, query: Query) -> None:
        self.table, self.parts = concepts.table, parts
        misses = _misses(label_counts(concepts, query), parts, query.examples.groups)
        self._indices = (misses <= int(misses.min()) + slack(query)).nonzero()[0]
        # Where few labels leave thousands of long concepts, each of a sample stands for several.
        long = self._indices.searchsorted(self.table.first_long)
        stride = 1 if query.test_cost else (len(self._indices) - long) // _ENOUGH_LONG | 1
        if stride > 1:
            self._indices = np.concatenate([self._indices[:long], self._indices[long::stride]])
        self._score = concepts.log_prior.take(self._indices) + _log_prior(parts)
        if query.test_cost:
            self._score -= query.test_cost * self.table.lengths(self._indices)
        self._log_weights = self._score - query.miss_cost * misses.take(self._indices)
        standing_for = self._log_weights.copy()
        standing_for[long:] += math.log(stride)
        self._urn = Urn(standing_for)
        self.log_mass = self._urn.log_mass

    def pick(self, points: Floats) -> tuple[Ints, Floats, Floats]:
        """The concept at each point of 0..1, its score, and the log of its chance."""
        picks, _ = self._urn.pick(points)
        return self._indices[picks], self._score[picks], self._log_weights[picks] - self.log_mass


def _misses(counts: Ints, parts: Parts, groups: list[Group]) -> Ints:
    """For each concept: how many labels of these kinds it sends to a part without their kind."""
    *named, rest = parts
    here, wanted = frozenset(itertools.chain(*parts)), 0
    misses = np.zeros(counts.shape[2], counts.dtype)
    for place, (kinds, size, _) in enumerate(groups):
        if not size or not kinds <= here:
            continue
        must_be_named = kinds.isdisjoint(rest)
        wanted += size * must_be_named
        for side, part in enumerate(named):
            if must_be_named and not kinds.isdisjoint(part):
                misses -= counts[side, place]
            elif not must_be_named and kinds.isdisjoint(part):
                misses += counts[side, place]
    misses += wanted
    return misses


@functools.lru_cache(maxsize=256)
def _log_prior(parts: Parts) -> float:
    """Each choice of the parts' sizes is as likely as another, and then each choice of kinds."""
    n_kinds = sum(map(len, parts))
    n_sizes = math.comb(n_kinds - 1, len(parts) - 1) if n_kinds > 3 else 1
    arrangements = math.lgamma(n_kinds + 1) - sum(math.lgamma(len(part) + 1) for part in parts)
    return -math.log(n_sizes) - arrangements


@dataclass(eq=False)
class Node:
    """Some kinds that are still to be told apart."""

    kinds: Kinds
    branches: list[tuple[Branch, list[Node]]]  # each with its parts of several kinds

    @functools.cached_property
    def urn(self) -> Urn:
        masses = [b.log_mass + sum(n.log_mass for n in nodes) for b, nodes in self.branches]
        return Urn(np.array(masses))

    @property
    def log_mass(self) -> float:
        return self.urn.log_mass if self.branches else 0.0
