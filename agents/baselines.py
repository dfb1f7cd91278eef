"""Agents that never look at the cell."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bioenv.learning.agent import Learner
from bioenv.world import Bits, Floats, Ints


@dataclass(kw_only=True, eq=False)
class Majority(Learner):
    """Always the kind with the most labels."""

    def _learn(self, bits: Bits, kinds: Ints) -> None:
        self.shares_ = np.bincount(kinds, minlength=self.world.n_kinds) / len(kinds)

    def _probabilities(self, bits: Bits) -> Floats:
        return np.tile(self.shares_, (len(bits), 1))


@dataclass(kw_only=True, eq=False)
class Random(Learner):
    """A fresh guess each time it is asked."""

    def _learn(self, bits: Bits, kinds: Ints) -> None:
        self._rng = np.random.default_rng(self.seed)

    def _probabilities(self, bits: Bits) -> Floats:
        return np.full((len(bits), self.world.n_kinds), 1 / self.world.n_kinds)

    def predict(self, X: ArrayLike) -> Ints:
        count = len(self.predict_proba(X))
        return self._rng.integers(self.world.n_kinds, size=count)
