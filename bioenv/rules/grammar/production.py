"""What every way of building a rule offers: pools of rules that fit the labels, to draw from.

A grammar holds billions of rules, but a production's score is a sum over its parts, so the parts
can be weighed on their own and drawn in proportion. The draws come from a generator with a fixed
seed: the same labels always give the same rules.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from bioenv.rules.grammar.atoms import Atoms
from bioenv.rules.grammar.examples import Examples
from bioenv.rules.grammar.rowsets import RowSets, sizes
from bioenv.rules.rule import Rule
from bioenv.world import Floats, Ints, World

Kinds = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Query:
    """Labels, and how to score a rule: its log prior, less a cost for each test and each miss."""

    world: World
    atoms: Atoms
    examples: Examples
    kinds: Kinds  # those that a rule may give
    miss_cost: float
    test_cost: float = 0.0
    counts: dict[Any, Ints] = field(default_factory=dict)  # a cache for the productions
    rng: np.random.Generator = field(default_factory=lambda: np.random.default_rng(0))

    @cached_property
    def atom_sets(self) -> RowSets:
        return self.atoms.sets(self.examples.values)

    def spread(self, count: int) -> Floats:
        """`count` points spread evenly over 0..1, in random order."""
        return (self.rng.permutation(count) + self.rng.random()) / count


class Draws(ABC):
    """A sample of a pool's rules."""

    score: Floats  # without the cost of misses
    log_copies: Floats  # how many of the grammar's rules each draw stands for
    reuses_attribute: Any = False  # for each rule: do two of its concepts look at one attribute?

    @abstractmethod
    def regions(self, values: Ints) -> RowSets:
        """(kinds, rules, words): the rows that each rule gives each kind."""

    @abstractmethod
    def rule(self, row: int) -> Rule: ...

    def misses(self, pieces: list[Examples]) -> Ints:
        """How many of these labels each rule gets wrong."""
        each = (count_misses(self.regions(some.values), some.sets, len(some)) for some in pieces)
        return sum(each, np.zeros(len(self.score), np.int32))


@dataclass(frozen=True, eq=False)
class Pool:
    kinds: Kinds  # that its rules give
    log_mass: float  # the sum of exp(score), less the cost of misses
    draw: Callable[[int], Draws]


@dataclass(frozen=True, eq=False, kw_only=True)
class Production(ABC):
    """One way to build a rule."""

    weight: float

    @abstractmethod
    def pools(self, query: Query) -> Iterator[Pool]: ...


class Urn:
    """Items to draw in proportion to exp(log_weights)."""

    def __init__(self, log_weights: Floats) -> None:
        top = log_weights.max()
        self._cumulative = np.exp(log_weights - top).cumsum()
        self.log_mass = float(top + np.log(self._cumulative[-1]))
        self._log_weights = log_weights

    def pick(self, points: Floats) -> tuple[Ints, Floats]:
        """The item at each point of 0..1, and the log of its chance."""
        picks = self._cumulative.searchsorted(points * self._cumulative[-1])
        return picks, self._log_weights[picks] - self.log_mass


def pick_in_rows(weights: Floats, points: Floats) -> tuple[Ints, Floats]:
    """One column for each row, in proportion to its weights, and the sum of each row."""
    cumulative = weights.cumsum(axis=-1)
    totals = cumulative[..., -1]
    return (cumulative >= (points * totals)[..., None]).argmax(axis=-1), totals


def count_misses(regions: RowSets, labelled: RowSets, n_labels: int) -> Ints:
    """How many labels each rule gets wrong, given the rows that may be of each kind."""
    return n_labels - sizes(np.bitwise_or.reduce(regions & labelled[:, None]))
