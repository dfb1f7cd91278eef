"""What `bayes` and `ideal` share: a belief that follows the labels, and the feedback of a life."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from bioenv.errors import check_number
from bioenv.learning.agent import Learner
from bioenv.rules.grammar.examples import Examples
from bioenv.rules.grammar.probes import every_combination, places_of
from bioenv.world import Bits, Floats, Ints, Payoffs

from .life import Life


class Forecaster(Protocol):
    def probabilities(self, values: Ints) -> Floats: ...


@dataclass(kw_only=True, eq=False)
class Believer[Belief: Forecaster](Learner):
    change: float = 0.0  # the chance, at each cell of a life, that the rule changes

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("change", self.change, 0, 0.5)
        self._labels = Examples.none(self.world)
        self._life: Life | None = None
        self._forget()

    @abstractmethod
    def _infer(self, examples: Examples) -> Belief: ...

    def _forget(self) -> None:
        self._inferred: Belief | None = None
        self._table: Floats | None = None

    def __getstate__(self) -> dict[str, Any]:
        """The belief is quicker to work out again than to store."""
        return vars(self) | {"_inferred": None}

    def _belief(self) -> Belief:
        if self._inferred is None:
            self._inferred = self._infer(self._life.examples if self._life else self._labels)
        return self._inferred

    def _learn(self, bits: Bits, kinds: Ints) -> None:
        self._labels, self._life = Examples.of(self.world, self.world.decode(bits), kinds), None
        self._forget()
        self._forecast(self._labels.values[:0])  # so that the work is done now

    def _forecast(self, values: Ints) -> Floats:
        """By the rule as it has been, without any recent change."""
        every, places = every_combination(self.world), places_of(values, self.world)
        if every is None or places is None:
            return self._belief().probabilities(values)
        if self._table is None:
            self._table = self._belief().probabilities(every)
        return self._table[places]

    def _probabilities(self, bits: Bits) -> Floats:
        values = self.world.decode(bits)
        forecast = self._forecast(values)
        return self._life.amend(values, forecast) if self._life else forecast

    def _require_fit(self) -> None:
        if self._life is None:
            super()._require_fit()

    def _curiosity(self, bits: Bits) -> Floats:
        """The entropy of the kind, which is what its label would tell about the rule."""
        probabilities = self._probabilities(bits)
        return -(probabilities * np.log(probabilities + 1e-12)).sum(axis=1).round(6)

    def _best_actions(self, X: ArrayLike, payoffs: Payoffs) -> Ints:
        return (
            np.einsum("rk,ka->ra", self.predict_proba(X), np.array(payoffs)).round(9).argmax(axis=1)
        )

    def start_life(self) -> None:
        """Forget what earlier lives showed, but not the labels."""
        self._life = Life(self.world, self._labels, self.change)
        self._forget()

    def observe(self, x: ArrayLike, action: int, reward: float, kind: int | None = None) -> None:
        """Learn from one cell: from its kind or else from the kinds that earn this reward."""
        if self._life is None:
            self.start_life()
        assert self._life is not None
        world = self.world
        if kind is None:
            gaps = np.abs(np.array(world.payoffs)[:, world.as_kinds([action], 1)[0]] - reward)
            possible = gaps == gaps.min()
        else:
            possible = np.arange(world.n_kinds) == world.as_kinds([kind], 1)
        values = world.decode(world.as_bits(x))
        if self._life.note(values, possible, self._forecast(values)[0]):
            self._forget()
