"""A PyBrain script that times the job it is named, and prints the median seconds.

It runs unchanged on PyBrain under Python 3.8, and on `python -m agents.pybrain`.
"""

import random
import statistics
import sys
import time
from typing import Any, Callable  # noqa: UP035

import numpy as np
from pybrain3.datasets import SupervisedDataSet
from pybrain3.rl.agents import LearningAgent
from pybrain3.rl.environments.mazes import Maze, MDPMazeTask
from pybrain3.rl.experiments import Experiment
from pybrain3.rl.learners import Q
from pybrain3.rl.learners.valuebased import ActionValueTable
from pybrain3.supervised.trainers import BackpropTrainer
from pybrain3.tools.shortcuts import buildNetwork

# A job does its set-up, and gives a function that works and says how many units of work it did.
Work = Callable[[], int]


def cells(count: int) -> Any:
    data = SupervisedDataSet(19, 3)
    for _ in range(count):
        parts = [np.eye(size)[np.random.randint(size)] for size in (5, 5, 3, 4, 2)]
        data.addSample(np.concatenate(parts), parts[2])
    return data


def repeat(count: int, step: Callable[[], object]) -> Work:
    def work() -> int:
        for _ in range(count):
            step()
        return count

    return work


def recipe() -> Work:
    """An epoch on 11 cells with validation on 4."""
    trainer = BackpropTrainer(buildNetwork(19, 10, 3), cells(11), learningrate=0.3, momentum=0.1)
    held_out = cells(4)
    return repeat(100, lambda: (trainer.train(), trainer.testOnData(held_out)))


def converge() -> Work:
    trainer = BackpropTrainer(buildNetwork(19, 10, 3), cells(15), learningrate=0.3, momentum=0.1)

    def work() -> int:
        trainer.trainUntilConvergence(maxEpochs=100)
        return trainer.totalepochs

    return work


def xor() -> Work:
    data = SupervisedDataSet(2, 1)
    for a, b in ((0, 0), (0, 1), (1, 0), (1, 1)):
        data.addSample((a, b), a ^ b)
    return repeat(300, BackpropTrainer(buildNetwork(2, 4, 1), data, learningrate=0.3).train)


def activate() -> Work:
    network, cell = buildNetwork(19, 10, 3), cells(1)["input"][0].tolist()
    return repeat(2000, lambda: network.activate(cell))


def large() -> Work:
    data = SupervisedDataSet(np.random.rand(10_000, 784), np.eye(10)[np.arange(10_000) % 10])
    return repeat(1, BackpropTrainer(buildNetwork(784, 100, 10), data, learningrate=0.01).train)


def add_sample() -> Work:
    data, cell = SupervisedDataSet(19, 3), [0.0] * 19
    return repeat(20_000, lambda: data.addSample(cell, (0, 1, 0)))


def maze() -> Work:
    """A step in a maze, and learning from it. pybrain3 indexes by floats, which NumPy refuses."""

    class Table(ActionValueTable):
        def getMaxAction(self, state: float) -> int:
            return super().getMaxAction(int(state))

    walls = np.pad(np.zeros((7, 7), int), 1, constant_values=1)
    is_peer = ActionValueTable.__module__.startswith("pybrain3")
    agent = LearningAgent((Table if is_peer else ActionValueTable)(81, 4), Q())
    experiment = Experiment(MDPMazeTask(Maze(walls, (7, 7))), agent)

    def work() -> int:
        for _ in range(20):
            experiment.doInteractions(100)
            if is_peer:
                agent.history.convertField("sequence_index", int)
            agent.learn()
            agent.reset()
        return experiment.stepid

    return work


def main(name: str, rounds: int) -> None:
    np.random.seed(0)
    random.seed(0)
    xor()()  # loads what the library loads on first use
    activate()()
    seconds = []
    for _ in range(rounds):
        work = globals()[name]()
        start = time.process_time()
        units = work()
        seconds.append((time.process_time() - start) / units)
    print(statistics.median(seconds))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
