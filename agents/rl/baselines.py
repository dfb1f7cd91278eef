"""The two agents and their settings. This module loads neither torch nor Stable-Baselines3."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from scipy.special import softmax

from bioenv.body import Body
from bioenv.errors import check_number, require_extra
from bioenv.labels import Labels
from bioenv.learning.agent import Learner
from bioenv.rules import ClassColumn, Rule, parse_rule
from bioenv.rules.inference import infer_rule
from bioenv.world import Bits, Floats, Ints

lazy from .training import Layers, scaled_body, train

COPIES = 32
MAX_STEPS = 10**8


@dataclass(kw_only=True, eq=False)
class RewardLearner(Learner):
    """An agent that is shown no labels. The kind that it predicts is the action that it takes."""

    steps: int = 32_768
    learning_rate: float = 0.003
    gamma: float = 0.0  # no action changes which cell comes next
    algorithm: ClassVar[str]  # its name in Stable-Baselines3
    steps_per_update: ClassVar[int]

    def __post_init__(self) -> None:
        super().__post_init__()
        require_extra("rl", "stable_baselines3", type(self).__name__)
        check_number("steps", self.steps, 1, MAX_STEPS, whole=True)
        check_number("learning_rate", self.learning_rate, 1e-9, 1)
        check_number("gamma", self.gamma, 0, 1)

    @property
    def _budget(self) -> int:
        """The steps, rounded up so that the last update is a whole one."""
        return self.steps + -self.steps % self.steps_per_update

    @property
    def given(self) -> str:
        return f"{self._budget:,} steps of reward"

    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """The options in which the algorithm departs from Stable-Baselines3's defaults."""

    @abstractmethod
    def _activate(self, sums: Floats) -> Floats:
        """The function of the hidden units in the algorithm's default network."""

    def fit_body(
        self,
        rule: str | Rule,
        body: Body | None = None,
        on_progress: Callable[[int], object] | None = None,
    ) -> Self:
        """Learn afresh by living in the body.

        `on_progress(steps_so_far)` is called whenever the steps have doubled, and at the end. It
        may call `predict`, and has no effect on the training.
        """

        def keep(steps: int, layers: Layers) -> None:
            self.layers_, self.labelled_ = layers, self.world.bits_of([])
            if on_progress:
                on_progress(steps)

        options = {"learning_rate": self.learning_rate, "gamma": self.gamma, **self.settings()}
        envs = scaled_body(parse_rule(rule, self.world), body or Body.of(self.world), COPIES)
        train(self.algorithm, options, envs, self._budget, self.seed, keep)
        return self

    def _learn(self, bits: Bits, kinds: Ints) -> None:
        """Given labels, live in the body that they describe."""
        if self.world.is_table:
            self.fit_body(ClassColumn(world=self.world.with_rows(self.world.decode(bits), kinds)))
        else:
            self.fit_body(infer_rule(Labels.from_arrays(bits, kinds, self.world)))

    def _probabilities(self, bits: Bits) -> Floats:
        """The network runs in NumPy, so a trained agent needs no torch."""
        signals: Any = bits
        for weights, biases in self.layers_[:-1]:
            signals = self._activate(signals @ weights.T + biases)
        weights, biases = self.layers_[-1]
        return softmax(signals @ weights.T + biases, axis=1)


@dataclass(kw_only=True, eq=False)
class PPO(RewardLearner):
    """Proximal policy optimisation. Its probabilities are those of its policy."""

    algorithm = "PPO"
    steps_per_update = 256

    def _activate(self, sums: Floats) -> Floats:
        return np.tanh(sums)

    def settings(self) -> dict[str, Any]:
        return {
            "n_steps": self.steps_per_update // COPIES,
            "batch_size": self.steps_per_update,
            "n_epochs": 4,
            # Normalised advantages blow up the noise once most cells are learnt. That drowns the
            # entropy bonus, and the policy stops trying the actions that rare cells need.
            "normalize_advantage": False,
            "ent_coef": 3.0,
        }


@dataclass(kw_only=True, eq=False)
class DQN(RewardLearner):
    """Deep Q-learning. Its probabilities are the softmax of its action values."""

    algorithm = "DQN"
    steps_per_update = COPIES

    def _activate(self, sums: Floats) -> Floats:
        return sums.clip(min=0)

    def settings(self) -> dict[str, Any]:
        return {
            "buffer_size": min(self._budget, 100_000),
            "learning_starts": 0,
            "batch_size": 128,
            "train_freq": 1,
            "target_update_interval": 512,
            "exploration_fraction": 0.5,
        }
