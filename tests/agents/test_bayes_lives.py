"""Learning from the feedback of a life."""

import gymnasium
import numpy as np
import pytest

import bioenv
from bioenv.cells import BITS, CELL_WORLD

RULE = bioenv.parse_rule("rotation=Left -> Enemy; outer_color=Red -> Food; else Target")


def show(agent, rule, count, seed=0, action=None):
    """Tell it the kinds of some cells or, given an action, only what that earns."""
    for cell in CELL_WORLD.spawn(np.random.default_rng(seed), count):
        kind = int(rule.kinds[cell])
        reward = CELL_WORLD.payoffs[kind][action or 0]
        agent.observe(BITS[cell], action or 0, reward, kind if action is None else None)


def living(spec):
    agent = bioenv.make_agent(spec)
    agent.start_life()
    return agent


@pytest.mark.parametrize("name", ["bayes", "ideal"])
def test_it_defends_until_it_knows_better_and_each_life_starts_afresh(name):
    agent = living(name)
    assert set(agent.act(BITS)) == {1}
    show(agent, RULE, 30)
    assert bioenv.accuracy(agent.act(BITS), RULE) == 1
    agent.start_life()
    assert set(agent.act(BITS)) == {1}


@pytest.mark.parametrize("name", ["bayes", "ideal"])
def test_the_reward_for_defending_tells_enemies_and_nothing_else(name):
    agent = living(name)
    show(agent, RULE, 30, action=1)
    chances = agent.predict_proba(BITS)
    assert ((chances[:, 1] > 0.5) == (RULE.kinds == 1))[CELL_WORLD.spawnable].all()
    assert np.abs(chances[:, 0] - chances[:, 2]) @ CELL_WORLD.share < 0.2


def test_a_life_starts_from_the_labels():
    labels = bioenv.draw_task(0, rule=RULE, count=30).labels
    agent = bioenv.make_agent("bayes").fit(labels.X, labels.y)
    agent.start_life()
    assert bioenv.accuracy(agent.predict(BITS), RULE) == 1


@pytest.mark.parametrize(
    ("changed", "count"),
    [
        (f"outer_shape=Square|Simple -> Food; {RULE}", 25),
        ("inner_color=Red -> Enemy; inner_color=Blue -> Target; else Food", 45),
    ],
)
def test_a_belief_in_change_lets_it_follow_a_new_clause_or_a_new_rule(changed, count):
    changed, accuracies = bioenv.parse_rule(changed), []
    for spec in ("bayes(change=0.02)", "bayes"):
        agent = living(spec)
        show(agent, RULE, 60)
        show(agent, changed, count, seed=1)
        accuracies.append(bioenv.accuracy(agent.predict(BITS), changed))
    assert accuracies[0] > 0.95 > accuracies[1]


def test_it_survives_a_drifting_body():
    env, agent = (
        gymnasium.make("bioenv/BodyDrift-v0", rule="conjunction:3"),
        living("bayes(change=0.02)"),
    )
    (cell, _), is_over = env.reset(seed=0), False
    while not is_over:
        action = agent.act(cell)[0]
        next_cell, reward, terminated, is_over, info = env.step(action)
        assert not terminated
        agent.observe(cell, action, reward, info["kind"])
        cell = next_cell
