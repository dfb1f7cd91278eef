"""A policy with a memory, trained beforehand to learn during a life. This module loads no torch."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from bioenv.errors import check_number, require_extra
from bioenv.learning.agent import Learner
from bioenv.world import Bits, Floats, Ints

from .baselines import MAX_STEPS
lazy from .memory import Policy, trained_policy


@dataclass(kw_only=True, eq=False)
class RecurrentPPO(Learner):
    """An LSTM that sees the present cell, and the last cell with its action, reward and kind.

    It is trained once in each process, on drifting rules of the train split. Its weights then stay
    as they are, and whatever it learns in a life is in its memory.
    """

    pretrained: ClassVar[bool] = True

    steps: int = 64_000
    training_seed: int = 0  # not `seed`, or every task would need a training of its own

    def __post_init__(self) -> None:
        super().__post_init__()
        require_extra("rl", "sb3_contrib", "recurrent-ppo")
        check_number("steps", self.steps, 1, MAX_STEPS, whole=True)
        check_number("training_seed", self.training_seed, 0, whole=True)
        self._fitted: tuple[Any, Floats | None] = None, None
        self.start_life()

    @property
    def given(self) -> str:
        return f"{self.steps:,} steps on the train split"

    @cached_property
    def _policy(self) -> Policy:
        return trained_policy(self.world, self.steps, self.training_seed)

    def start_life(self) -> None:
        """Forget what was observed, and keep what was fitted."""
        self._memory, self._last_meeting = self._fitted

    def observe(self, x: ArrayLike, action: int, reward: float, kind: int | None) -> None:
        bits = self.world.as_bits(x)
        _, self._memory = self._policy.step(bits, self._last_meeting, self._memory)
        self._last_meeting = self._policy.meeting(bits[0], action, reward, kind)

    def _learn(self, bits: Bits, kinds: Ints) -> None:
        """Each label is a cell that it met, and acted on rightly."""
        self._memory = self._last_meeting = None
        for row in np.random.default_rng(self.seed).permutation(len(bits)):
            kind = int(kinds[row])
            self.observe(bits[row], kind, self.world.payoffs[kind][kind], kind)
        self._fitted = self._memory, self._last_meeting

    def _require_fit(self) -> None:
        """It may start a life with no labels."""

    def _probabilities(self, bits: Bits) -> Floats:
        return self._policy.step(bits, self._last_meeting, self._memory)[0]
