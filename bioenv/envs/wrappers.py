"""Observations as one row of floats, which every reinforcement-learning tool accepts."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces


def flat_space(space: spaces.Space[Any]) -> spaces.Box:
    """Floats, since a tool that stacks normalised observations would round them to integers."""
    box: Any = spaces.flatten_space(space)
    return spaces.Box(box.low.astype(np.float32), box.high.astype(np.float32))


class Flat(gymnasium.ObservationWrapper[Any, Any, Any], gymnasium.utils.RecordConstructorArgs):
    """Gymnasium's `FlattenObservation`, in float32."""

    def __init__(self, env: gymnasium.Env[Any, Any]) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        super().__init__(env)
        self.observation_space = flat_space(env.observation_space)

    def observation(self, observation: Any) -> Any:
        return np.asarray(spaces.flatten(self.env.observation_space, observation), np.float32)
