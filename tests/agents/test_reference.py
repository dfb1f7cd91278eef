import numpy as np
import pytest

import bioenv
from bioenv.cells import BITS, CELL_WORLD
from bioenv.rules.families import FAMILIES, draw_rule
from bioenv.splits import split_of_kinds
from bioenv.tables import make_world


def rules_of(world, count):
    rng = np.random.default_rng(0)
    return np.array(
        [draw_rule(f, rng, world).kinds for _ in range(count) for f in FAMILIES.values()]
    )


def gap(agent, rules, weights):
    """Between the agent's probabilities and the vote of some rules."""
    world = agent.world
    vote = np.average(np.eye(world.n_kinds)[rules], axis=0, weights=weights)
    return np.abs(agent.predict_proba(world.bits) - vote).mean(axis=1) @ world.share


@pytest.mark.parametrize(
    ("world", "noise"),
    [
        (CELL_WORLD, 0),
        (bioenv.generate_world(4, 3, 2), 0),
        (bioenv.generate_world(3, 8, 3, items=200), 0.2),
    ],
)
def test_ideal_agrees_with_rejection_sampling_of_the_families(world, noise):
    rules = rules_of(world, 800)
    cells, kinds = world.spawnable[[3, 60]], np.array([0, 1])
    likelihood = np.where(rules[:, cells] == kinds, 1 - noise, noise / (world.n_kinds - 1))
    agent = bioenv.make_agent("ideal", world=world, noise=noise).fit(world.bits[cells], kinds)
    assert gap(agent, rules, likelihood.prod(axis=1)) < 0.025


def test_knowing_the_split_leaves_only_its_rules_and_helps():
    told, untold = [], []
    for index in range(30):
        task = bioenv.draw_task(0, index, count=8, split="test")
        for spec, scores in (("ideal", untold), ("ideal(split=test)", told)):
            agent = bioenv.fit_task(bioenv.make_agent(spec), task)
            scores.append(bioenv.accuracy(agent.predict(BITS), task.rule))
        assert {split_of_kinds(rule.kinds) for rule, _ in agent._belief().likeliest(2)} == {"test"}
    assert np.mean(told) > np.mean(untold)


def test_ideal_acts_on_expected_payoff():
    agent = bioenv.fit_task(bioenv.make_agent("ideal"), bioenv.draw_task(0, 4, count=6))
    expected = agent.predict_proba(BITS) @ np.array(CELL_WORLD.payoffs)
    assert expected[range(600), agent.act(BITS)] == pytest.approx(expected.max(axis=1))
    assert (agent.act(BITS) != agent.predict(BITS)).any()


def test_ideal_refuses_a_table():
    with pytest.raises(bioenv.BioenvError, match="five families"):
        bioenv.make_agent("ideal", world=bioenv.read_world("example:dragons"))


@pytest.mark.parametrize("world", [CELL_WORLD, bioenv.generate_world(5, 3, 4)])
def test_the_oracle_is_always_right(world):
    task = bioenv.draw_task(0, 3, world=world)
    agent = bioenv.fit_task(bioenv.make_agent("oracle", world=world), task)
    assert (agent.predict(world.bits) == task.rule.kinds).all()


def test_on_a_table_the_oracle_knows_the_commonest_kind_of_equal_rows():
    world = make_world({"sky": ["grey"] * 4 + ["blue"] * 2}, ["dry", *["wet"] * 3, "dry", "dry"])
    agent = bioenv.fit_task(
        bioenv.make_agent("oracle", world=world), bioenv.draw_task(0, world=world)
    )
    assert [world.kinds[kind] for kind in agent.predict(world.bits)] == ["wet"] * 4 + ["dry"] * 2
