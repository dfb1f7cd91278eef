"""Contextual bandits: each learns the payoff of every action as a linear function of the bits.

They share one ridge regression, and differ in how they explore and whether they forget.
"""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bioenv.errors import BioenvError, check_number
from bioenv.learning.agent import Learner
from bioenv.world import Bits, Floats, Ints

MAX_NUMBERS = 2**25  # in the sums of squares, which grow with the square of the world's bits


@dataclass(kw_only=True, eq=False)
class LinearBandit(Learner):
    """A cell's kind reveals the payoff of every action. A reward reveals that of only one."""

    penalty: float = 1.0  # on the square of each weight
    memory: float = 1.0  # how much of its weight an observation keeps with each later cell

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("penalty", self.penalty, 1e-6)
        check_number("memory", self.memory, 0, 1)
        if self.world.n_kinds * self.world.n_bits**2 > MAX_NUMBERS:
            raise BioenvError(f"{self.world.n_bits:,} bits are too many for a linear bandit")
        self._fitted: tuple[Floats, Floats] | None = None
        self._sums: tuple[Floats, Floats] | None = None
        self._rng = np.random.default_rng(self.seed)

    @abstractmethod
    def _appeal(self, features: Floats) -> Floats:
        """How much it wants to try each action on each row."""

    def _learn(self, bits: Bits, kinds: Ints) -> None:
        self._fitted = self._sums_of(bits, kinds)
        self.start_life()

    def start_life(self) -> None:
        """Forget what was observed, and keep what was fitted."""
        self._sums = self._fitted

    def observe(self, x: ArrayLike, action: int, reward: float, kind: int | None) -> None:
        bits = self.world.as_bits(x)
        squares, products = self._sums_of(bits, np.array([kind or 0]))
        if kind is None:
            is_taken = np.arange(self.world.n_kinds) == action
            squares = squares * is_taken[:, None, None]
            products = np.outer(is_taken, self._features(bits)) * reward / self._scale
        old_squares, old_products = self._sums or (0, 0)
        self._sums = self.memory * old_squares + squares, self.memory * old_products + products

    def act(self, X: ArrayLike) -> Ints:
        return self._appeal(self._features(self.world.as_bits(X))).round(9).argmax(axis=1)

    def _require_fit(self) -> None:
        """It may start a life with no labels."""

    def _probabilities(self, bits: Bits) -> Floats:
        """The mixture of kinds that would pay what it expects."""
        unmix = np.linalg.pinv(np.array(self.world.payoffs) / self._scale)
        shares = (self._expected(self._features(bits)) @ unmix).round(9).clip(1e-9)
        return shares / shares.sum(axis=1, keepdims=True)

    @property
    def _scale(self) -> float:
        """The largest payoff, so that the settings suit payoffs of any size."""
        return float(np.abs(self.world.payoffs).max()) or 1.0

    def _features(self, bits: Bits) -> Floats:
        return np.column_stack([bits, np.ones(len(bits))])

    def _sums_of(self, bits: Bits, kinds: Ints) -> tuple[Floats, Floats]:
        """For each action: X'X and X'y. Where all actions have the same X'X, it stands once."""
        features = self._features(bits)
        payoffs = np.array(self.world.payoffs)[kinds] / self._scale
        return (features.T @ features)[None], payoffs.T @ features

    def _precision(self) -> tuple[Floats, Floats]:
        width = self.world.n_bits + 1
        nothing = np.zeros((1, width, width)), np.zeros((self.world.n_kinds, width))
        squares, products = self._sums or nothing
        return squares + self.penalty * np.eye(width), products

    def _expected(self, features: Floats) -> Floats:
        precision, products = self._precision()
        return features @ np.linalg.solve(precision, products[..., None])[..., 0].T

    def _doubt(self, features: Floats) -> Floats:
        """The standard deviation of each expected payoff, for noise of size 1."""
        solved = np.linalg.solve(self._precision()[0], features.T[None])
        return np.sqrt((features.T * solved).sum(axis=1)).T


@dataclass(kw_only=True, eq=False)
class LinUCB(LinearBandit):
    """Takes the action that could plausibly pay most."""

    exploration: float = 0.1

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("exploration", self.exploration, 0)

    def _appeal(self, features: Floats) -> Floats:
        return self._expected(features) + self.exploration * self._doubt(features)


@dataclass(kw_only=True, eq=False)
class Thompson(LinearBandit):
    """Draws each action's payoff from its posterior, and takes the best."""

    exploration: float = 0.05

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("exploration", self.exploration, 0)

    def _appeal(self, features: Floats) -> Floats:
        expected = self._expected(features)
        luck = self._rng.standard_normal(expected.shape)
        return expected + self.exploration * self._doubt(features) * luck


@dataclass(kw_only=True, eq=False)
class ForgetfulRidge(LinearBandit):
    """Takes the action that it expects to pay most, and lets old cells fade."""

    memory: float = 0.95

    def _appeal(self, features: Floats) -> Floats:
        return self._expected(features)
