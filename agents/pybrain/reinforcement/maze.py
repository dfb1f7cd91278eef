"""A grid of walls, and the task of walking to its goal."""

import random
from typing import Any

import numpy as np

from bioenv.world import Ints

from .tasks import Environment, Task

Place = tuple[int, int]


class Maze(Environment):
    """`topology` is true at the walls. A walk starts at one of `initPos`, or at any free place."""

    allActions = N, E, S, W = (1, 0), (0, 1), (-1, 0), (0, -1)
    initPos: list[Place] | None = None
    stochAction = 0.0  # the chance that a random move replaces the chosen one
    stochObs = 0.0  # the chance that a sensor is wrong
    bang = False  # whether the last move hit a wall

    def __init__(self, topology: Any, goal: Place, **args: Any) -> None:
        self.mazeTable, self.goal = topology, goal
        self.setArgs(**args)
        if self.initPos is None:
            free = np.argwhere(np.logical_not(topology)).tolist()
            self.initPos = [(row, column) for row, column in free if (row, column) != goal]
        self.reset()

    def reset(self) -> None:
        self.bang = False
        self.perseus = random.choice(self.initPos or ())

    def _moveInDir(self, pos: Place, dir: Place) -> Place:
        return pos[0] + dir[0], pos[1] + dir[1]

    def performAction(self, action: int) -> None:
        if self.stochAction > 0 and random.random() < self.stochAction:
            action = random.choice(range(len(self.allActions)))
        place = self._moveInDir(self.perseus, self.allActions[action])
        self.bang = bool(self.mazeTable[place])
        if not self.bang:
            self.perseus = place

    def getSensors(self) -> Any:
        """Whether there is a wall in each direction."""
        walls = [bool(self.mazeTable[self._moveInDir(self.perseus, to)]) for to in self.allActions]
        if self.stochObs > 0:
            walls = [wall != (random.random() < self.stochObs) for wall in walls]
        return np.array(walls, float)

    def __str__(self) -> str:
        marks = np.where(self.mazeTable, "#", " ")
        marks[self.goal] = "*"
        marks[self.perseus] = "@"
        return "".join("".join(row) + "\n" for row in marks[::-1])


class MDPMazeTask(Task):
    """The agent sees its place. The goal pays 1, and starts a new walk."""

    def getObservation(self) -> Ints:
        row, column = self.env.perseus
        return np.array([row * len(self.env.mazeTable) + column])

    def performAction(self, action: Any) -> None:
        Task.performAction(self, int(action[0]))

    def getReward(self) -> float:
        if self.env.perseus != self.env.goal:
            return 0.0
        self.env.reset()
        return 1.0
