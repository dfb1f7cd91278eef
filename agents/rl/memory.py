"""Training sb3-contrib's RecurrentPPO, and running its policy one meeting at a time."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import gymnasium
import numpy as np
import torch
from sb3_contrib import RecurrentPPO
from stable_baselines3.common.vec_env import DummyVecEnv

from bioenv.envs.drift import LENGTH, BodyDriftEnv
from bioenv.envs.lives import IMMORTAL
from bioenv.world import Bits, Floats, World

from .training import run

COPIES = 16
SETTINGS: dict[str, Any] = {
    "n_steps": LENGTH // 8,
    "batch_size": COPIES * LENGTH // 8,
    "n_epochs": 4,
    "learning_rate": 0.003,
    "gamma": 0.0,
    "ent_coef": 0.05,
    "normalize_advantage": False,
}
NETWORK = {"lstm_hidden_size": 64, "net_arch": [64], "enable_critic_lstm": False}

Memory = tuple[torch.Tensor, torch.Tensor]


def _scale(world: World) -> float:
    return float(np.abs(world.payoffs).max()) or 1.0


def _meeting(world: World, bits: Bits, action: int, reward: float, kind: int | None) -> Floats:
    """The inputs that tell of the last cell. An unknown kind sets no bit."""
    choices = np.arange(world.n_kinds)
    return np.concatenate([bits, choices == action, choices == kind, [reward / _scale(world)]])


def _inputs(world: World, bits: Bits, meeting: Floats | None) -> Floats:
    inputs = np.zeros((len(bits), 2 * world.n_bits + 2 * world.n_kinds + 1), np.float32)
    inputs[:, : world.n_bits] = bits
    if meeting is not None:
        inputs[:, world.n_bits :] = meeting
    return inputs


class _WithFeedback(gymnasium.Wrapper[Any, Any, Any, Any]):
    """Lives that never end early, as in the protocols. Some reveal the kinds, and some do not."""

    def __init__(self, world: World, tells_kinds: bool) -> None:
        super().__init__(BodyDriftEnv(world=world, split="train", energy=IMMORTAL))
        self._world, self._tells_kinds = world, tells_kinds
        width = _inputs(world, world.bits_of([]), None).shape[1]
        self.observation_space = gymnasium.spaces.Box(-1, 1, (width,))

    def reset(self, **options: Any) -> tuple[Any, dict[str, Any]]:
        self._cell, info = self.env.reset(**options)
        return _inputs(self._world, self._cell[None], None)[0], info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        met, world = self._cell, self._world
        self._cell, payoff, died, survived, info = self.env.step(action)
        kind, reward = info["kind"] if self._tells_kinds else None, float(payoff)
        inputs = _inputs(world, self._cell[None], _meeting(world, met, action, reward, kind))
        return inputs[0], reward / _scale(world), died, survived, info


@dataclass(frozen=True)
class Policy:
    world: World
    network: Any

    def meeting(self, bits: Bits, action: int, reward: float, kind: int | None) -> Floats:
        return _meeting(self.world, bits, action, reward, kind)

    def step(
        self, bits: Bits, meeting: Floats | None, memory: Memory | None
    ) -> tuple[Floats, Memory]:
        """For each row, were it the next cell: the chance of each action, and the new memory."""
        empty = torch.zeros(self.network.lstm_hidden_state_shape)
        states = tuple(part.repeat(1, len(bits), 1) for part in memory or (empty, empty))
        inputs = torch.tensor(_inputs(self.world, bits, meeting))
        with torch.no_grad():
            actions, after = self.network.get_distribution(inputs, states, torch.zeros(len(bits)))
        return actions.distribution.logits.double().softmax(dim=1).numpy(), after


@lru_cache(maxsize=4)
def trained_policy(world: World, steps: int, seed: int) -> Policy:
    envs = DummyVecEnv([partial(_WithFeedback, world, copy % 2 == 0) for copy in range(COPIES)])
    make = partial(RecurrentPPO, "MlpLstmPolicy", envs, policy_kwargs=dict(NETWORK), **SETTINGS)
    return Policy(world, run(make, steps, seed).policy)
