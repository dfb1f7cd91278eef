"""An environment's `spec`, completed so that Gymnasium's tools can use it."""

import dataclasses
import os
from enum import Enum
from typing import Any

import numpy as np
from gymnasium.envs.registration import EnvSpec

from bioenv.cells import CELL_WORLD
from bioenv.envs.options import choose_world
from bioenv.labels import Labels
from bioenv.rules import Rule
from bioenv.world import World


class BodySpec(EnvSpec):
    def to_json(self) -> str:
        """Rules, labels and worlds are written in forms that `gymnasium.make` takes back."""
        options = dict(self.kwargs)
        if options.get("world") is None:
            world = choose_world(None, options.get("rule"), options.get("labels"))
            options |= {} if world is CELL_WORLD else {"world": world}
        plain = {name: _plain(value) for name, value in options.items()}
        return EnvSpec.to_json(dataclasses.replace(self, kwargs=plain))


class HasSpec:
    """Gymnasium sets `spec` after it has made an environment, and cannot know its length."""

    _length: int
    _spec: EnvSpec | None = None

    @property
    def spec(self) -> EnvSpec | None:
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        if spec is not None:
            fields = {f.name: getattr(spec, f.name) for f in dataclasses.fields(spec) if f.init}
            spec = BodySpec(**fields)
            spec.max_episode_steps = self._length
        self._spec = spec


def _plain(value: object) -> Any:
    match value:
        case Rule():
            return str(value)
        case Labels():
            return {"X": value.X.tolist(), "y": list(value.kinds)}
        case World():
            return None if value is CELL_WORLD else value.to_dict()
        case np.ndarray() | np.generic():
            return value.tolist()
        case os.PathLike():
            return os.fspath(value)
        case Enum():
            return value.value
    return value
