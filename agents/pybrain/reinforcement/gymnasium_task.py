"""A Gymnasium environment as a PyBrain task."""

import math
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete, MultiBinary, MultiDiscrete, Space, Tuple

from bioenv.errors import BioenvError

from .tasks import EpisodicTask

MAX_STATES = 2**24


def _ranges(space: Space[Any]) -> list[range]:
    """The values that each number of an observation can take."""
    match space:
        case Discrete():
            return [range(space.start, space.start + space.n)]
        case MultiBinary():
            return [range(2)] * math.prod(space.shape)
        case MultiDiscrete():
            return list(map(range, space.start.flat, (space.start + space.nvec).flat, strict=True))
        case Tuple():
            return [values for part in space.spaces for values in _ranges(part)]
    raise BioenvError(
        f"a table needs discrete observations, not {space}. "
        "Wrap the environment in gymnasium.wrappers.DiscretizeObservation."
    )


class GymnasiumTask(EpisodicTask):
    """Numbers each observation, for an `ActionValueTable(task.numStates, task.numActions)`.

    PyBrain's learners skip an episode's last step, which often holds the only reward. So each
    episode ends with an extra step that pays 0. After a termination, that step is in a state of
    its own, the table's last.
    """

    indim = outdim = 1

    def __init__(self, env: gymnasium.Env[Any, Any], seed: int | None = None) -> None:
        super().__init__(env)
        if not isinstance(env.action_space, Discrete):
            raise BioenvError(f"a table needs discrete actions, not {env.action_space}")
        self._ranges = _ranges(env.observation_space)
        self.numStates = math.prod(map(len, self._ranges)) + 1
        self.numActions = int(env.action_space.n)
        if self.numStates > MAX_STATES + 1:
            raise BioenvError(f"{env.observation_space} has over {MAX_STATES:,} states for a table")
        self._seed = seed
        self.reset()
        self._seed = seed  # the first episode of an experiment resets again

    def reset(self) -> None:
        observation, _ = self.env.reset(seed=self._seed)
        self._state, self._seed, self._reward = self._number(observation), None, 0.0
        self._ended = self._finished = False
        self.cumreward = self.samples = 0

    def _number(self, observation: Any) -> int:
        parts = np.hstack(observation) if isinstance(observation, tuple) else observation
        state = 0
        for value, values in zip(np.ravel(parts).tolist(), self._ranges, strict=True):
            state = state * len(values) + values.index(value)
        return state

    def getObservation(self) -> list[int]:
        if self._finished:
            raise BioenvError("the episode is over: call reset, or use an EpisodicExperiment")
        return [self._state]

    def performAction(self, action: Any) -> None:
        if self._ended:
            self._reward, self._finished = 0.0, True
            return
        chosen = int(self.env.action_space.start + action[0])
        observation, reward, terminated, truncated, _ = self.env.step(chosen)
        self._state = self.numStates - 1 if terminated else self._number(observation)
        self._reward, self._ended = float(reward), terminated or truncated
        self.samples += 1
        self.addReward()

    def getReward(self) -> float:
        return self._reward

    def isFinished(self) -> bool:
        return self._finished
