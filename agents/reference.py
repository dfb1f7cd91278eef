"""Yardsticks. They know what no learner may know, so a comparison never ranks them."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from bioenv.body import Body
from bioenv.errors import BioenvError, check_number
from bioenv.learning.agent import Learner
from bioenv.rules import ClassColumn, Rule, parse_rule
from bioenv.rules.conditions import Mask
from bioenv.rules.grammar.examples import Examples
from bioenv.rules.grammar.grammars import FIVE_FAMILIES
from bioenv.rules.grammar.posterior import Noise, Posterior, Sieve, distinct
from bioenv.rules.grammar.rowsets import RowSets, to_masks
from bioenv.splits import check_split
from bioenv.splits.division import PARTS, item_keys, parts_of
from bioenv.world import Bits, Floats, Ints, Payoffs, World, as_payoffs

from .bayes.believer import Believer

_SAMPLES = 4000
# Not quite none, so that labels which no family explains get the rules that miss fewest.
_LEAST_NOISE = 1e-9


@dataclass(kw_only=True, eq=False)
class Oracle(Learner):
    """Is told the rule. On a table, it knows the kinds of the rows that look like each row."""

    reference: ClassVar[bool] = True
    given: ClassVar[str] = "the rule"

    rule: str | Rule | None = None

    def fit_body(self, rule: Rule, body: Body) -> None:
        self.rule = rule
        self.fit(rule.world.bits_of([0]), rule.kinds[:1])

    def _learn(self, bits: Bits, kinds: Ints) -> None:
        if self.rule is None:
            raise BioenvError("the oracle needs the rule: make_agent('oracle', rule='list:7')")
        self._rule = self.rule if isinstance(self.rule, Rule) else parse_rule(self.rule, self.world)
        if isinstance(self._rule, ClassColumn):
            _, self._group = np.unique(self._rule.world.keys, return_inverse=True)
            self._counts = np.zeros((self._group.max() + 1, self.world.n_kinds), np.int32)
            np.add.at(self._counts, (self._group, self._rule.kinds), 1)

    def _probabilities(self, bits: Bits) -> Floats:
        if not isinstance(self._rule, ClassColumn):
            return np.eye(self.world.n_kinds)[self._rule.classify(bits)]
        try:
            ids = self._rule.world.ids_of(bits)
        except BioenvError as error:
            raise BioenvError("the oracle knows only the rows of its table. Use bayes.") from error
        counts = self._counts[self._group[ids]]
        return counts / counts.sum(axis=1, keepdims=True)


@dataclass(kw_only=True, eq=False)
class Ideal(Believer[Posterior]):
    """The posterior over exactly the five families. It acts on expected payoff."""

    reference: ClassVar[bool] = True

    split: str | None = None  # it knows that the rule is in this one
    noise: float = 0.0  # the chance that a label is wrong
    payoffs: Payoffs | None = None  # if not the world's

    def __post_init__(self) -> None:
        super().__post_init__()
        check_split(self.split)
        check_number("noise", self.noise, 0, 1)
        if self.world.is_table:
            raise BioenvError(
                "ideal knows only the five families, and a table's kinds come from none of them. "
                "Use bayes, or oracle as the yardstick."
            )
        payoffs = self.world.payoffs if self.payoffs is None else self.payoffs
        self._payoffs = as_payoffs(payoffs, self.world.n_kinds)

    def _infer(self, examples: Examples) -> Posterior:
        noise = Noise(rates=(min(max(self.noise, _LEAST_NOISE), 1 - _LEAST_NOISE),), prior=(1.0,))
        sieve = _in_part(self.split) if self.split in PARTS else None
        return Posterior(FIVE_FAMILIES, self.world, examples, noise, _SAMPLES, sieve)

    def act(self, X: ArrayLike) -> Ints:
        return self._best_actions(X, self._payoffs)


@functools.cache
def _in_part(part: str) -> Sieve:
    def sieve(world: World, regions_of: Callable[[Ints], RowSets]) -> Mask:
        key_sums: Floats = np.zeros(1)
        for start in range(0, len(world.spawnable), 2048):
            ids = world.spawnable[start : start + 2048]
            regions = regions_of(world.values[ids])
            first, group = distinct(regions)
            masks = to_masks(regions[:, first], len(ids))
            keys = item_keys(world)[ids]
            key_sums = key_sums + np.einsum("krc,c->rk", masks, keys)[group]
        return parts_of(key_sums, world) == PARTS.index(part)

    return sieve
