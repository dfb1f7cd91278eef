"""The rules that move a table's values towards the rewards in an agent's history."""

from collections.abc import Iterable
from itertools import count, pairwise, repeat, takewhile
from typing import Any

from ..checks import missing_method, unsupported
from .agent import Step
from .table import EpsilonGreedyExplorer


class ValueBasedLearner:
    """The agent gives it `module`, the table, and `dataset`, the history."""

    batchMode = True
    dataset: Any = None
    _module: Any = None

    def __init__(self) -> None:
        self._explorer: Any = EpsilonGreedyExplorer()

    def _setModule(self, module: Any) -> None:
        self._module = module
        self._setExplorer(self._explorer)

    def _setExplorer(self, explorer: Any) -> None:
        self._explorer = explorer
        if explorer is not None:
            explorer.module = self._module

    module = property(lambda self: self._module, _setModule)
    explorer = property(lambda self: self._explorer, _setExplorer)

    def explore(self, state: Any, action: Any) -> Any:
        return action if self._explorer is None else self._explorer.activate(state, action)

    def learnEpisodes(self, episodes: int = 1) -> None:
        if not self.batchMode:
            raise unsupported("learning with batchMode = False")
        for _ in range(episodes):
            self.learn()

    def learn(self) -> None:
        raise missing_method(self, "learn")

    def newEpisode(self) -> None:
        if self._explorer is not None:
            self._explorer.newEpisode()

    def reset(self) -> None:
        pass


class Q(ValueBasedLearner):
    """Moves a value towards the reward plus `gamma` times the best value of the next state.

    An episode's last step has no next state, so it is never learnt.
    """

    onPolicy = False

    def __init__(self, alpha: float = 0.5, gamma: float = 0.99) -> None:
        super().__init__()
        self.alpha, self.gamma = alpha, gamma

    def learn(self) -> None:
        for episode in self.dataset.episodes:
            self._update(pairwise(episode), repeat(self.alpha))

    def _update(self, pairs: Iterable[tuple[Step, Step]], rates: Iterable[float]) -> None:
        """Learn from each step, given the step after it, for as long as there are rates."""
        table, gamma, on_policy = self.module, self.gamma, self.onPolicy
        for ((state, action, reward), (after, taken, _)), rate in zip(pairs, rates, strict=False):
            value = table.getValue(state, action)
            ahead = table.getValue(after, taken if on_policy else table.getMaxAction(after))
            table.updateValue(state, action, value + rate * (reward + gamma * ahead - value))


class SARSA(Q):
    """Looks ahead to the action that was taken, and not to the best one."""

    onPolicy = True


class QLambda(Q):
    """Goes back from the newest step, at a rate that shrinks by `qlambda` with each step."""

    def __init__(self, alpha: float = 0.5, gamma: float = 0.99, qlambda: float = 0.9) -> None:
        super().__init__(alpha, gamma)
        self.qlambda = qlambda

    def learn(self) -> None:
        steps = (
            (state, action, int(reward))  # PyBrain cuts the rewards to whole numbers
            for episode in reversed(self.dataset.episodes)
            for state, action, reward in reversed(episode)
        )
        traces = takewhile(lambda trace: trace >= 0.0001, (self.qlambda**n for n in count()))
        pairs = ((step, after) for after, step in pairwise(steps))
        self._update(pairs, (self.alpha * trace for trace in traces))
