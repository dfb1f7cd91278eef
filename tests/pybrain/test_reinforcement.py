"""Tables of action values. Their numbers are compared with PyBrain's in `test_scripts`."""

import pickle

import gymnasium
import numpy as np
import pytest
from agents.pybrain.rl.agents import LearningAgent
from agents.pybrain.rl.environments import GymnasiumTask
from agents.pybrain.rl.experiments import EpisodicExperiment, Experiment
from agents.pybrain.rl.learners import ActionValueTable, Q

from bioenv.errors import BioenvError


def agent_for(task):
    table = ActionValueTable(task.numStates, task.numActions)
    table.initialize(0)
    return LearningAgent(table, Q())


def test_q_learns_a_reward_that_comes_only_with_the_last_step():
    task = GymnasiumTask(gymnasium.make("FrozenLake-v1", is_slippery=False), seed=0)
    agent = agent_for(task)
    experiment = EpisodicExperiment(task, agent)
    for _ in range(500):
        experiment.doEpisodes(1)
        agent.learn()
        agent.reset()
    experiment.agent = pickle.loads(pickle.dumps(agent))
    experiment.agent.learning = False
    assert experiment.doEpisodes(1) == [[0, 0, 0, 0, 0, 1, 0]]
    assert task.getTotalReward() == 1
    assert agent.module.params.max() == pytest.approx(1)


def test_a_seed_repeats_the_episodes_and_each_observation_has_its_own_state():
    def first_states():
        task = GymnasiumTask(gymnasium.make("Blackjack-v1"), seed=3)
        return [task.reset() or task.getObservation()[0] for _ in range(30)]

    env = gymnasium.make("Blackjack-v1")
    hands = [env.reset(seed=None if n else 3)[0] for n in range(30)]
    assert first_states() == first_states() == [np.ravel_multi_index(h, (32, 11, 2)) for h in hands]


def test_mistakes_are_named():
    with pytest.raises(BioenvError, match="discrete observations"):
        GymnasiumTask(gymnasium.make("CartPole-v1"))
    with pytest.raises(BioenvError, match="discrete actions"):
        GymnasiumTask(gymnasium.make("Pendulum-v1"))
    task = GymnasiumTask(gymnasium.make("FrozenLake-v1"))
    with pytest.raises(BioenvError, match="EpisodicExperiment"):
        Experiment(task, agent_for(task)).doInteractions(200)
    with pytest.raises(BioenvError, match="states 0 to 2, not 3"):
        ActionValueTable(3, 2).activate([3])
    with pytest.raises(BioenvError, match="a state must be one number"):
        ActionValueTable(3, 2).activate([0, 1])
