import numpy as np
import pytest

import bioenv
from bioenv.cells import PAYOFFS
from bioenv.envs.score import few_shot_score, known_ideal_returns


def test_the_scale_runs_from_random_to_ideal_and_its_stored_returns_are_current():
    known = len(known_ideal_returns())
    guess, ideal = few_shot_score("random"), few_shot_score("ideal", episodes=30)
    advice = "run scripts/ideal_returns.py"
    assert len(known_ideal_returns()) == known, advice
    assert (ideal.score, ideal.margin) == pytest.approx((1, 0), abs=0.005), advice
    assert abs(guess.score) < 0.01


def test_the_ideal_observer_is_told_other_payoffs():
    timid = [[1, 0, -999], [-999, 0, -999], [-999, 0, 1]]
    assert few_shot_score("ideal", 5, payoffs=timid, energy=1e6).ideal_return >= 0


def test_outside_the_families_the_scale_ends_at_perfect_play():
    result = few_shot_score("ideal", 16, split="outside")
    assert result.score < 0.8
    assert np.mean(result.returns) == pytest.approx(result.mean_return)


class ByPayoff:
    """Acts on the payoff that an agent expects, with its probabilities raised to a power."""

    def __init__(self, agent, power=1):
        self.agent, self.power = bioenv.make_agent(agent), power
        self.fit, self.predict = self.agent.fit, self.agent.predict

    def act(self, X):
        return (self.agent.predict_proba(X) ** self.power @ PAYOFFS).argmax(axis=1)


@pytest.mark.parametrize(("agent", "power"), [("meta", 1), ("ideal(split=test)", 2)])
def test_a_challenger_does_not_beat_the_ideal_observer(agent, power):
    result = few_shot_score(ByPayoff(agent, power), episodes=100)
    assert 0.8 < result.score < 1 + result.margin


def test_a_policy_scores_as_the_agent_that_does_the_same_and_learns_of_no_reward():
    class MostLabelled:
        lives = []  # noqa: RUF012

        def start_life(self):
            self.lives.append(set())

        def __call__(self, observation):
            self.lives[-1].add(str({k: v for k, v in observation.items() if k != "cell"}))
            return np.bincount(observation["labelled_kinds"]).argmax()

    assert few_shot_score(MostLabelled(), 3, length=30) == few_shot_score("majority", 3, length=30)
    assert [len(seen) for seen in MostLabelled.lives] == [1, 1, 1]


def test_an_agent_that_would_be_handed_the_rule_gets_no_few_shot_score():
    with pytest.raises(bioenv.BioenvError, match="labels"):
        few_shot_score("oracle")
