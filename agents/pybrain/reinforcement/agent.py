"""The agent, its history, and the experiments that let it act on a task."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from bioenv.errors import BioenvError
from bioenv.world import Floats

from ..checks import missing_method
from ..column import for_scripts, number_in
from ..named import Named

FIELDS = ("state", "action", "reward")
Step = tuple[int, int, float]


class History:
    """The steps of each episode. Scripts read it as a data set with the three `FIELDS`."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.episodes: list[list[Step]] = [[]]

    def newSequence(self) -> None:
        if self.episodes[-1]:
            self.episodes.append([])

    def addSample(self, state: Any, action: Any, reward: Any) -> None:
        state, action = number_in(state, "a state"), number_in(action, "an action")
        self.episodes[-1].append((int(state), int(action), number_in(reward, "a reward")))

    def __len__(self) -> int:
        return sum(map(len, self.episodes))

    def __iter__(self) -> Iterator[Floats]:
        return (for_scripts(np.array(steps, float).reshape(-1, 3, 1)) for steps in self.episodes)

    def __getitem__(self, label: str) -> Floats:
        return for_scripts(np.concatenate(list(self))[:, FIELDS.index(label)])

    getLength, getField = __len__, __getitem__

    def getNumSequences(self) -> int:
        return len(self.episodes)

    def getSumOverSequences(self, label: str) -> Floats:
        return for_scripts(np.array([steps[:, FIELDS.index(label)].sum(axis=0) for steps in self]))


class Agent(Named):
    """Subclasses write `getAction`."""

    def integrateObservation(self, obs: Any) -> None:
        pass

    def getAction(self) -> Any:
        raise missing_method(self, "getAction")

    def giveReward(self, r: Any) -> None:
        pass

    def newEpisode(self) -> None:
        pass


class LearningAgent(Agent):
    """Acts by its table, and records each step. While `learning`, it also explores."""

    logging = True
    lastobs: Any = None
    lastaction: Any = None
    lastreward: Any = None

    def __init__(self, module: Any, learner: Any = None) -> None:
        self.module, self.learner, self.history = module, learner, History()
        self.indim, self.outdim = module.indim, module.outdim
        self.learning = learner is not None
        if learner is not None:
            learner.module, learner.dataset = module, self.history

    def integrateObservation(self, obs: Any) -> None:
        self.lastobs, self.lastaction, self.lastreward = obs, None, None

    def getAction(self) -> Any:
        if self.lastobs is None:
            raise BioenvError("the agent has seen nothing: call integrateObservation first")
        self.lastaction = self.module.activate(self.lastobs)
        if self.learning and self.learner is not None:
            self.lastaction = self.learner.explore(self.lastobs, self.lastaction)
        return self.lastaction

    def giveReward(self, r: Any) -> None:
        if self.lastaction is None:
            raise BioenvError("the agent has done nothing to reward: call getAction first")
        self.lastreward = r
        if self.logging:
            self.history.addSample(self.lastobs, self.lastaction, r)

    def newEpisode(self) -> None:
        self.history.newSequence()
        if self.learning and self.learner is not None:
            self.learner.newEpisode()

    def learn(self, episodes: int = 1) -> None:
        """Learn from the whole history, `episodes` times over."""
        if self.learning and self.learner is not None:
            self.learner.learnEpisodes(episodes)

    def reset(self) -> None:
        """Forget the history, and keep the table."""
        self.lastobs = self.lastaction = self.lastreward = None
        self.history.clear()
        if self.learning and self.learner is not None:
            self.learner.reset()


class Experiment:
    def __init__(self, task: Any, agent: Any) -> None:
        self.task, self.agent, self.stepid = task, agent, 0

    def doInteractions(self, number: int = 1) -> int:
        for _ in range(number):
            self._oneInteraction()
        return self.stepid

    def _oneInteraction(self) -> Any:
        self.stepid += 1
        self.agent.integrateObservation(self.task.getObservation())
        self.task.performAction(self.agent.getAction())
        reward = self.task.getReward()
        self.agent.giveReward(reward)
        return reward


class EpisodicExperiment(Experiment):
    def doEpisodes(self, number: int = 1) -> list[list[Any]]:
        """The rewards of each episode."""
        episodes: list[list[Any]] = [[] for _ in range(number)]
        for rewards in episodes:
            self.agent.newEpisode()
            self.stepid = 0
            self.task.reset()
            while not self.task.isFinished():
                rewards.append(self._oneInteraction())
        return episodes
