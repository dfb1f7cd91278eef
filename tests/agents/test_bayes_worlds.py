"""`bayes` on tables and on generated worlds."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bioenv
from bioenv.tables import make_world
from bioenv.world import Attribute, World

# The attributes of the MONK's problems, whose three rules are published.
ROBOTS = np.array(list(itertools.product(*(range(1, 1 + n) for n in (3, 3, 2, 3, 4, 2)))))


def table_of(rows, kinds):
    columns = {f"a{place + 1}": list(map(str, column)) for place, column in enumerate(rows.T)}
    return make_world(columns, list(map(str, kinds)))


def learnt(world, count, seed=0):
    rows = np.random.default_rng(seed).permutation(world.size)[:count]
    return bioenv.make_agent("bayes", world=world).fit(world.bits_of(rows), world.truth[rows])


def accuracy(agent, world):
    return agent.score(world.bits, world.truth)


@pytest.mark.parametrize(
    ("kinds", "count"),
    [
        ((ROBOTS[:, 0] == ROBOTS[:, 1]) | (ROBOTS[:, 4] == 1), 124),
        ((ROBOTS == 1).sum(axis=1) == 2, 169),
    ],
)
def test_it_finds_a_match_and_an_exact_count(kinds, count):
    world = table_of(ROBOTS, kinds)
    assert accuracy(learnt(world, count), world) == 1


def test_it_states_a_threshold_in_the_words_of_a_noisy_table():
    rng = np.random.default_rng(0)
    age, town = rng.integers(1, 9, 400) * 10, rng.choice(["Lugo", "Vigo", "Tui"], 400)
    buys = ((age > 30) & (town == "Vigo")) ^ (rng.random(400) < 0.03)
    columns = {"age": list(map(str, age)), "town": town.tolist(), "pet": ["cat", "dog"] * 200}
    world = make_world(columns, np.where(buys, "buys", "browses").tolist())
    words, _ = learnt(world, 120).explain().rules[0]
    assert "age" in words
    rule = bioenv.parse_rule(words, world)
    assert ((rule.kinds == world.kind_index("buys")) == ((age > 30) & (town == "Vigo"))).all()


def test_a_table_counts_its_repeated_rows():
    world = table_of(np.array([[1]] * 100 + [[2]] * 100), [0] * 70 + [1] * 130)
    chances = learnt(world, 200).predict_proba(world.bits[:1])[0]
    assert chances[world.truth[0]] == pytest.approx(0.7, abs=0.05)


def test_it_needs_only_the_labelled_rows_of_a_table():
    world = bioenv.read_world("example:dragons")
    X, y = world.bits[:30], world.truth[:30]
    worlds = (world, world.with_rows(world.values[:30], y))
    whole, part = (bioenv.make_agent("bayes", world=w).fit(X, y) for w in worlds)
    assert (whole.predict_proba(world.bits) == part.predict_proba(world.bits)).all()


def test_it_finds_two_attributes_that_only_matter_together_among_two_hundred():
    rows = np.random.default_rng(0).integers(2, size=(300, 200))
    world = table_of(rows, rows[:, 3] ^ rows[:, 90])
    assert accuracy(learnt(world, 60), world) == 1


@pytest.mark.parametrize(
    ("shape", "count"), [((8, 4, 2), 60), ((12, 9, 3), 120), ((10, 3, 7), 120)]
)
def test_it_learns_the_families_of_a_generated_world(shape, count):
    world = bioenv.generate_world(*shape, items=600)
    for index in range(4):
        task = bioenv.draw_task(0, index, count=count, world=world, split=None)
        agent = bioenv.make_agent("bayes", world=world).fit(task.labels.X, task.labels.y)
        assert agent.score(world.bits, task.rule.kinds) > 0.93, task.name


@settings(max_examples=15)
@given(
    sizes=st.lists(st.sampled_from([1, 2, 3, 7, 40]), min_size=1, max_size=6),
    n_kinds=st.sampled_from([2, 3, 4, 12]),
    count=st.sampled_from([1, 2, 15, 70, 300]),
    is_table=st.booleans(),
    is_banded=st.booleans(),
)
def test_any_labels_give_probabilities_and_rules_that_parse(
    sizes, n_kinds, count, is_table, is_banded
):
    rng = np.random.default_rng(count)
    attributes = tuple(
        Attribute(
            f"a{place}", tuple(f"v{v}" for v in range(size)), tuple(range(size - 1)) * is_banded
        )
        for place, size in enumerate(sizes)
    )
    kinds = tuple(f"k{kind}" for kind in range(n_kinds))
    world = World(attributes, kinds, rng.integers(sizes, size=(40, len(sizes))), is_table=is_table)
    # Rows from outside the population, some with values that the world has never seen.
    X = world.encode(rng.integers(-1, sizes, size=(count, len(sizes))))
    agent = bioenv.make_agent("bayes", world=world).fit(X, rng.integers(n_kinds, size=count))
    assert agent.predict_proba(np.vstack([X, world.bits])).sum(axis=1) == pytest.approx(1)
    for words, _ in agent.explain().rules:
        if not words.startswith("No short rule"):
            assert bioenv.parse_rule(words, world).kinds.min() >= 0
