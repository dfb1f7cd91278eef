"""The environments in worlds other than the cells."""

import pickle
import tracemalloc
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env, data_equivalence
from hypothesis import given, settings
from hypothesis import strategies as st

import bioenv
from bioenv.cells import CELL_WORLD

BODY, FEW_SHOT = "bioenv/Body-v0", "bioenv/BodyFewShot-v0"
MAKERS = gymnasium.make, gymnasium.make_vec
both_bodies = pytest.mark.parametrize("env_id", [BODY, FEW_SHOT])


def table(attributes, values, kinds, rows):
    """Each row is unlike all others, and its kind is no function of a few attributes."""
    world = bioenv.generate_world(attributes, values, kinds, items=rows)
    return world.with_rows(world.values, np.arange(world.size) % kinds)


def cells_of(observations):
    return observations["cell"] if isinstance(observations, dict) else observations


@both_bodies
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("world", ["example:potions", bioenv.generate_world(9, 4, 2, items=99)])
def test_gymnasium_checker(env_id, world):
    check_env(gymnasium.make(env_id, world=world).unwrapped, skip_render_check=True)


@both_bodies
@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@settings(max_examples=12, deadline=None)
@given(st.integers(3, 12), st.integers(2, 5), st.integers(2, 8), st.integers(1, 9))
def test_a_vector_shows_rows_and_pays_by_their_class(env_id, mode, attributes, values, kinds, n):
    world = table(attributes, values, kinds, 40)
    envs = gymnasium.make_vec(env_id, n, world=world, autoreset_mode=mode, length=3)
    observations, _ = envs.reset(seed=0)
    for actions in np.random.default_rng(0).integers(kinds, size=(12, n)):
        assert observations in envs.observation_space
        rows = world.ids_of(cells_of(observations))
        for copy in range(n if env_id == FEW_SHOT else 0):
            labelled = world.ids_of(observations["labelled_cells"][copy])
            assert np.array_equal(world.truth[labelled], observations["labelled_kinds"][copy])
            assert rows[copy] not in labelled
        observations, rewards, _, _, info = envs.step(actions)
        met = info["_kind"] | info.get("_final_obs", False)
        assert np.array_equal(rewards, np.array(world.payoffs)[world.truth[rows], actions] * met)


@both_bodies
def test_a_file_is_a_world_and_its_class_column_the_rule(env_id, tmp_path):
    lines = [f"{'ab'[n % 2]},{'pqr'[n % 3]},{'no' if n % 6 else 'yes'}" for n in range(24)]
    (tmp_path / "t.csv").write_text("\n".join(["one,two,class", *lines]))
    env = gymnasium.make(env_id, world=tmp_path / "t.csv")
    observation, _ = env.reset(seed=0)
    for _ in range(60):
        assert np.array_equal(cells_of(observation), env.world.bits[env.cell])
        assert env_id == BODY or env.cell not in env.labels.cells
        kind = env.world.kinds.index("yes" if env.world.item(env.cell) == ("a", "p") else "no")
        observation, reward, *_ = env.step(kind)
        assert reward == 4
    twin = pickle.loads(pickle.dumps(env))
    assert data_equivalence(env.step(0), twin.step(0), exact=True)
    with pytest.raises(bioenv.BioenvError, match=r"0 \(\w+\) or 1 \(\w+\), not 2"):
        env.step(2)


@both_bodies
@pytest.mark.parametrize("make", MAKERS)
def test_a_large_table_is_never_encoded_whole(env_id, make):
    world = table(20, 50, 3, 100_000)  # 100 MB as bits
    make(env_id, world=table(20, 50, 3, 50)).reset()  # compiles
    tracemalloc.start()
    env, met = make(env_id, world=world), []
    env.reset(seed=0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**7
    for _ in range(30):
        values = world.decode(np.atleast_2d(cells_of(env.reset()[0])))
        met.append((world.values == values).all(axis=1).argmax())
    assert max(met) > 2**16


def test_rows_that_are_encoded_as_they_are_met_leave_unknown_values_blank():
    world = table(20, 50, 3, 20_000)
    world = world.with_rows(np.where(world.values < 10, -1, world.values), world.truth)
    env, envs = (make(BODY, world=world) for make in MAKERS)
    assert np.array_equal(env.reset(seed=0)[0], world.bits_of(env.cell))
    envs.reset(seed=0)
    assert (world.values == world.decode(envs.step([0])[0])).all(axis=1).any()


@pytest.mark.parametrize("make", MAKERS)
def test_a_rule_brings_its_world_and_is_refused_in_another(make):
    world = bioenv.generate_world(4, 3, 4)
    rule = bioenv.parse_rule("list:1", world)
    assert make(BODY, rule=rule).world is world
    with pytest.raises(bioenv.BioenvError, match="the rule is for"):
        make(BODY, rule=rule, world=CELL_WORLD)


def test_text_is_in_the_words_of_the_world():
    env = gymnasium.make(FEW_SHOT, world="example:potions", render_mode="ansi")
    env.reset(seed=0)
    met = f"{env.world.describe(env.cell)} is {env.world.kinds[env.world.truth[env.cell]]}"
    env.step(3)
    assert f"last: {met}; {env.world.actions[3]}" in env.render()


def test_another_world_is_drawn_as_cards():
    env = gymnasium.make(FEW_SHOT, world="example:potions", render_mode="rgb_array")
    env.reset(seed=0)
    before = env.render()
    env.step(3)
    assert before.shape == (320, 480, 3)
    assert not np.array_equal(before, env.render())


def test_pictures_are_of_the_cells_only():
    with pytest.raises(bioenv.BioenvError, match="cells only"):
        gymnasium.make("bioenv/BodyPixels-v0", world="example:potions")


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize(
    "options",
    [
        {"rule": bioenv.parse_rule("prototype:3"), "payoffs": np.eye(3), "length": np.int64(7)},
        {"labels": bioenv.draw_task(1, 1).labels, "world": CELL_WORLD},
        {"labels": Path(bioenv.__file__).with_name("labels") / "examples" / "spin.csv"},
        {"rule": bioenv.parse_rule("xor:1", bioenv.generate_world(4, 3, 3))},
        {"world": table(3, 3, 4, 20)},
    ],
)
def test_a_spec_goes_through_json_and_makes_the_same_environment(make, options):
    env = make(BODY, **options)
    twin = make(EnvSpec.from_json(env.spec.to_json()))
    action = env.action_space.sample()
    first, second = ([e.reset(seed=0), *(e.step(action) for _ in range(5))] for e in (env, twin))
    assert data_equivalence(first, second, exact=True)
    assert (env.world, env.body) == (twin.unwrapped.world, twin.unwrapped.body)
