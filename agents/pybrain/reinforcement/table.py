"""The table of action values, and the explorers that stray from its best action."""

import math
import random
from typing import Any

import numpy as np

from bioenv.errors import BioenvError, check_number
from bioenv.world import Floats

from ..checks import missing_method
from ..column import Column, number_in
from ..connections import ParameterContainer, normals
from ..layers import Module

_NO_ACTION = np.zeros(1).view(Column)  # scripts get an action as an array of one number


def _any_best(values: list[float]) -> int:
    best = max(values)
    if values.count(best) == 1:
        return random.choice((values.index(best),))
    return random.choice([action for action, value in enumerate(values) if value == best])


class ActionValueInterface:
    """What has `getMaxAction` and `getActionValues`."""


class ActionValueTable(Module, ParameterContainer, ActionValueInterface):
    """A value for each state and action, drawn from N(0, 1). `params` holds them state by state."""

    indim = outdim = 1

    def __init__(self, numStates: int, numActions: int, name: str | None = None) -> None:
        check_number("the number of states", numStates, 1, whole=True)
        check_number("the number of actions", numActions, 1, whole=True)
        self.numRows, self.numColumns, self._name = numStates, numActions, name
        self.paramdim = numStates * numActions
        self._params = normals(self.paramdim, None)

    @property
    def numActions(self) -> int:
        return self.numColumns

    def initialize(self, value: float = 0.0) -> None:
        self._params[:] = value

    def _place(self, state: Any, action: Any) -> int:
        """Where a value lies in `params`."""
        row = state if type(state) is int else int(number_in(state, "a state"))
        if 0 <= row < self.numRows and 0 <= action < self.numColumns:
            return row * self.numColumns + int(action)
        if -self.numRows <= row < 0:  # counted from the end, as NumPy does
            return self._place(row + self.numRows, action)
        if 0 <= row < self.numRows:
            raise BioenvError(f"the table has the actions 0 to {self.numColumns - 1}, not {action}")
        raise BioenvError(f"the table has the states 0 to {self.numRows - 1}, not {row}")

    def getActionValues(self, state: Any) -> Floats:
        start = self._place(state, 0)
        return self._params[start : start + self.numColumns]

    def getValue(self, row: Any, column: Any) -> float:
        return self._params.item(self._place(row, column))

    def updateValue(self, row: Any, column: Any, value: float) -> None:
        self._params[self._place(row, column)] = value

    def getMaxAction(self, state: Any) -> int:
        """One of the best actions. It takes a random number even if only one is best."""
        start = self._place(state, 0)
        return _any_best(self._params[start : start + self.numColumns].tolist())

    def activate(self, inpt: Any) -> Floats:
        action = _NO_ACTION.copy()
        action[0] = self.getMaxAction(int(number_in(inpt, "a state")))
        return action


class DiscreteExplorer(Module):
    """Subclasses write `_forwardImplementation`: `inbuf` is the table's action, `outbuf` theirs."""

    indim = outdim = 1
    module: Any = None  # the table

    def activate(self, state: Any, action: Any) -> Floats:
        self._state, chosen = state, _NO_ACTION.copy()
        self._forwardImplementation(action, chosen)
        return chosen

    def _forwardImplementation(self, inbuf: Floats, outbuf: Floats) -> None:
        raise missing_method(self, "_forwardImplementation")

    def newEpisode(self) -> None:
        pass


class EpsilonGreedyExplorer(DiscreteExplorer):
    """Takes a random action with the chance `epsilon`, which decays at each step."""

    def __init__(self, epsilon: float = 0.3, decay: float = 0.9999) -> None:
        self.epsilon, self.decay = epsilon, decay

    def _forwardImplementation(self, inbuf: Floats, outbuf: Floats) -> None:
        strays = np.random.random() < self.epsilon
        outbuf[0] = np.random.randint(self.module.numActions) if strays else inbuf[0]
        self.epsilon *= self.decay


class BoltzmannExplorer(DiscreteExplorer):
    """Draws from the softmax of the values over the temperature `tau`, which decays."""

    def __init__(self, tau: float = 2.0, decay: float = 0.9995) -> None:
        self.tau, self.decay = tau, decay

    def _forwardImplementation(self, inbuf: Floats, outbuf: Floats) -> None:
        values = self.module.getActionValues(self._state).tolist()
        best = max(values)
        if self.tau == 0:
            outbuf[0] = _any_best(values)
            return
        weights = [math.exp((value - best) / self.tau) for value in values]
        outbuf[0] = random.choices(range(len(values)), weights)[0]
        self.tau *= self.decay
