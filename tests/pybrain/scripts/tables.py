# Each learner and explorer, on the maze and on a task of its own with episodes.
import random

import numpy as np
from pybrain.rl.agents import LearningAgent
from pybrain.rl.environments import Environment, EpisodicTask
from pybrain.rl.environments.mazes import Maze, MDPMazeTask
from pybrain.rl.experiments import EpisodicExperiment, Experiment
from pybrain.rl.explorers import BoltzmannExplorer, EpsilonGreedyExplorer
from pybrain.rl.learners import SARSA, Q, QLambda
from pybrain.rl.learners.valuebased import ActionValueTable


class Table(ActionValueTable):
    """PyBrain2 0.4.0, which printed tables.out, indexes by floats, which NumPy now refuses."""

    def getMaxAction(self, state):
        return super().getMaxAction(int(state))

    def getActionValues(self, state):
        return super().getActionValues(int(state[0]))

    def getValue(self, row, column):
        return super().getValue(int(row), int(column))

    def updateValue(self, row, column, value):
        super().updateValue(int(row), int(column), value)


class Corridor(Environment):
    def reset(self):
        self.place = 0

    def getSensors(self):
        return [self.place]

    def performAction(self, action):
        self.place = max(0, self.place + 2 * int(action) - 1)


class Walk(EpisodicTask):
    discount = 0.9

    def getReward(self):
        return 0.75 * self.env.place - 1

    def isFinished(self):
        return self.env.place == 4 or self.samples == 12


def show(*numbers):
    print(" ".join("%.12f" % number for number in numbers))


walls = np.ones((5, 5), int)
walls[1:4, 1:4] = 0
for learner_class in (Q, SARSA, QLambda):
    for explorer in (EpsilonGreedyExplorer(0.5, 0.99), BoltzmannExplorer(1.0, 0.99)):
        np.random.seed(1)
        random.seed(1)
        learner, table = learner_class(), Table(25, 4)
        learner.explorer = explorer
        agent = LearningAgent(table, learner)
        maze = Maze(walls, (3, 3), stochAction=0.1)
        experiment = Experiment(MDPMazeTask(maze), agent)
        for turn in range(4):
            experiment.doInteractions(100)
            agent.learn(2)
            if turn % 2:
                agent.reset()
        show(table.params.sum(), table.params.max(), *maze.getSensors())

        table, task = Table(5, 2), Walk(Corridor())
        agent = LearningAgent(table, learner)
        experiment = EpisodicExperiment(task, agent)
        for turn in range(5):
            rewards = experiment.doEpisodes(3)
            agent.learn()
            sums = agent.history.getSumOverSequences("reward")
            agent.reset()
        show(table.params.sum(), task.getTotalReward(), experiment.stepid, *map(sum, rewards))
        show(*sums)
print(maze)

task.setScaling([(0, 8), None], [(0, 10), None])
show(*task.normalize([2, 3]), *task.normalize([20, 3]), *task.denormalize([2.0, 3]))
