"""Environments, and the tasks that say what an agent sees of one and is paid for."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..checks import missing_method
from ..named import Named

Limits = Sequence[tuple[float, float] | None]


class Environment(Named):
    """Subclasses write `getSensors` and `performAction`, and `reset` if they have episodes."""

    indim = outdim = 0
    discreteStates = discreteActions = False
    numActions: int | None = None

    def getSensors(self) -> Any:
        raise missing_method(self, "getSensors")

    def performAction(self, action: Any) -> None:
        raise missing_method(self, "performAction")

    def reset(self) -> None:
        pass


class Task:
    """Subclasses write `getReward`. Given limits, the agent's numbers run from -1 to 1."""

    sensor_limits: Limits | None = None
    actor_limits: Limits | None = None
    clipping = True  # of actions only, as in PyBrain

    def __init__(self, environment: Any) -> None:
        self.env = environment

    @property
    def indim(self) -> int:
        return self.env.indim

    @property
    def outdim(self) -> int:
        return self.env.outdim

    def setScaling(self, sensor_limits: Limits | None, actor_limits: Limits | None) -> None:
        self.sensor_limits, self.actor_limits = sensor_limits, actor_limits

    def getObservation(self) -> Any:
        sensors = self.env.getSensors()
        return self.normalize(sensors) if self.sensor_limits else sensors

    def performAction(self, action: Any) -> None:
        self.env.performAction(self.denormalize(action) if self.actor_limits else action)

    def getReward(self) -> float:
        raise missing_method(self, "getReward")

    def normalize(self, sensors: Sequence[float]) -> Any:
        pairs = zip(sensors, self.sensor_limits or (), strict=True)
        return np.array([(x - at[0]) / (at[1] - at[0]) * 2 - 1.0 if at else x for x, at in pairs])

    def denormalize(self, actors: Sequence[float]) -> Any:
        scaled = []
        for x, at in zip(actors, self.actor_limits or (), strict=True):
            value = (x + 1.0) / 2 * (at[1] - at[0]) + at[0] if at else x
            scaled.append(min(max(value, at[0]), at[1]) if at and self.clipping else value)
        return np.array(scaled)


class EpisodicTask(Task):
    """Subclasses also write `isFinished`."""

    discount: float | None = None
    cumreward: float = 0
    samples = 0

    def reset(self) -> None:
        self.env.reset()
        self.cumreward = self.samples = 0

    def isFinished(self) -> bool:
        raise missing_method(self, "isFinished")

    def performAction(self, action: Any) -> None:
        Task.performAction(self, action)
        self.samples += 1
        self.addReward()

    def addReward(self) -> None:
        self.cumreward += (self.discount or 1) ** self.samples * self.getReward()

    def getTotalReward(self) -> float:
        return self.cumreward
