import copy
import itertools
import pickle
import tracemalloc

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import iterate
from gymnasium.wrappers import vector as wrappers
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from bioenv import BioenvError
from bioenv.cells import CELL_WORLD, SPAWNABLE, cell_ids

OPTIONS = {"Body": {}, "BodyDrift": {"period": 3}, "BodyFewShot": {"n_rules": 50}}
every_body = pytest.mark.parametrize("name", OPTIONS)
both_modes = pytest.mark.parametrize("mode", ["NextStep", "SameStep"])


def make(name="Body", num_envs=4, **options):
    return gymnasium.make_vec(f"bioenv/{name}-v0", num_envs, **{**OPTIONS[name], **options})


def present_cells(observations):
    return cell_ids(observations["cell"] if isinstance(observations, dict) else observations)


def play(envs, steps):
    rows = np.random.default_rng(0).integers(3, size=(steps, envs.num_envs))
    return [envs.step(actions) for actions in rows]


def arrays_in(value):
    if isinstance(value, np.ndarray) and value.dtype != object:
        yield value
    elif value is not None:
        for part in value.values() if isinstance(value, dict) else value:
            yield from arrays_in(part)


bodies = st.fixed_dictionaries(
    {
        "payoffs": st.lists(
            st.lists(st.floats(-30, 10), min_size=3, max_size=3), min_size=3, max_size=3
        ),
        "energy": st.floats(1, 100),
        "length": st.integers(1, 12),
    }
)


@every_body
@both_modes
@settings(max_examples=20)
@given(body=bodies, seed=st.integers(0, 2**32))
def test_it_agrees_with_single_bodies_on_the_same_cells_and_actions(name, mode, body, seed):
    envs = make(name, autoreset_mode=mode, **body)
    singles = gymnasium.make_vec(
        "bioenv/Body-v0", 4, "sync", vector_kwargs={"autoreset_mode": mode}, **body
    )
    observations, info = envs.reset(seed=seed)
    assert data_equivalence(info, singles.reset()[1], exact=True)
    for actions in np.random.default_rng(seed).integers(3, size=(30, 4)):
        for index, cell in enumerate(present_cells(observations)):
            singles.envs[index].cell, singles.envs[index].rule = cell, envs.rule_of(index)
        observations, *outcome, info = envs.step(actions)
        _, *expected, expected_info = singles.step(actions)
        assert observations in envs.observation_space
        assert data_equivalence(outcome, expected, exact=True)
        assert ("final_obs" in info) == ("final_obs" in expected_info)
        assert_same_info(info, expected_info)
        if "final_obs" in info:
            assert_same_info(info["final_info"], expected_info["final_info"])
            assert np.array_equal(info["_final_obs"], expected_info["_final_obs"])
            for ended, last_seen in zip(info["_final_obs"], info["final_obs"], strict=True):
                assert last_seen in envs.single_observation_space if ended else last_seen is None


def assert_same_info(info, expected):
    for key in ("energy", "kind"):
        mask = info[f"_{key}"]
        assert np.array_equal(mask, expected.get(f"_{key}", np.zeros(4, bool)))
        assert np.array_equal(info[key][mask], expected.get(key, np.zeros(4))[mask])


@every_body
def test_it_is_the_default_and_has_the_spaces_of_the_single_body(name):
    envs, single = make(name), gymnasium.make(f"bioenv/{name}-v0")
    assert envs.spec.kwargs["vectorization_mode"] == "vector_entry_point"
    assert envs.single_observation_space == single.observation_space
    assert envs.single_action_space == single.action_space
    assert envs.body == single.body
    assert envs.observation_space.sample() in envs.observation_space


@both_modes
def test_cells_spawn_as_often_as_they_should_and_independently(mode):
    envs = make(num_envs=2000, autoreset_mode=mode, length=4)
    envs.reset(seed=0)
    cells = np.array([cell_ids(step[0]) for step in play(envs, 40)])
    counts = np.bincount(cells.ravel(), minlength=600)
    assert chisquare(counts[SPAWNABLE], CELL_WORLD.share[SPAWNABLE] * cells.size).pvalue > 0.001
    for a, b in [
        (cells[1:], cells[:-1]),
        (cells[1:, 1:], cells[:-1, :-1]),
        (cells.T[1:], cells.T[:-1]),
    ]:
        assert (a == b).mean() == pytest.approx((CELL_WORLD.share**2).sum(), rel=0.3)


@every_body
@both_modes
def test_seeding_and_pickling(name, mode):
    envs = make(name, autoreset_mode=mode)
    first, other, again = ([envs.reset(seed=seed), *play(envs, 40)] for seed in (1, 2, 1))
    assert data_equivalence(first, again, exact=True)
    assert not data_equivalence(first, other)
    twin = pickle.loads(pickle.dumps(envs))
    assert data_equivalence(play(envs, 40), play(twin, 40), exact=True)


@every_body
@both_modes
def test_every_array_is_fresh(name, mode):
    envs = make(name, autoreset_mode=mode, length=2)
    returned = list(arrays_in([envs.reset(seed=0), *play(envs, 3)]))
    inner = [value for value in vars(envs).values() if isinstance(value, np.ndarray)]
    assert not any(np.shares_memory(*pair) for pair in itertools.combinations(returned + inner, 2))


@pytest.mark.parametrize(
    "actions",
    [
        [0, 1, 2, 3],
        [0, 1, 2, -1],
        [0, 1, 2, 256],
        [0, 1, 2],
        [[0, 1, 2, 0]],
        [0.0, 1, 2, 0],
        1,
        None,
    ],
)
def test_wrong_actions_are_refused_and_change_nothing(actions):
    envs = make()
    envs.reset(seed=0)
    twin = copy.deepcopy(envs)
    with pytest.raises(BioenvError, match="action"):
        envs.step(actions)
    strided = np.arange(8, dtype=np.uint8)[::2] % 3
    assert data_equivalence(envs.step(strided), twin.step([0, 2, 1, 0]), exact=True)


def test_no_step_before_reset():
    with pytest.raises(ResetNeeded):
        make().step([0] * 4)
    with pytest.raises(ResetNeeded):
        make().reset(options={"reset_mask": np.array([True, False, False, False])})


@every_body
@pytest.mark.parametrize(("limit", "length"), [(3, 3), (9, 5), (-1, 5)])
def test_max_episode_steps(name, limit, length):
    envs = make(name, max_episode_steps=limit, length=5, energy=1000)
    envs.reset(seed=0)
    assert [step[3].all() for step in play(envs, length)] == [False] * (length - 1) + [True]


def test_with_autoreset_disabled_a_mask_restarts_the_ended_copies_alone():
    envs = make(rule="else Enemy", energy=20, autoreset_mode=AutoresetMode.DISABLED)
    envs.reset(seed=0)
    before, _, died, _, _ = envs.step([2, 0, 2, 0])
    with pytest.raises(ResetNeeded):
        envs.step([1] * 4)
    after, _ = envs.reset(options={"reset_mask": died})
    assert np.array_equal(after[~died], before[~died])
    assert envs.step([1] * 4)[4]["energy"].tolist() == [20, 5, 20, 5]


@every_body
@both_modes
@pytest.mark.filterwarnings("error")
def test_gymnasium_wrappers(name, mode):
    envs = make(name, autoreset_mode=mode, length=5, payoffs=np.full((3, 3), 2))
    envs = wrappers.RecordEpisodeStatistics(envs)
    if mode == "NextStep":  # Gymnasium's observation wrappers refuse the other mode
        envs = wrappers.NormalizeObservation(wrappers.FlattenObservation(envs))
    envs = wrappers.DictInfoToList(wrappers.NormalizeReward(envs))
    envs.reset(seed=0)
    infos = [info for step in play(envs, 12) for info in step[4]]
    episodes = [info["episode"] for info in infos if "episode" in info]
    assert [(episode["r"], episode["l"]) for episode in episodes] == [(10, 5)] * 8


@every_body
@pytest.mark.parametrize("mode", ["rgb_array", "ansi"])
def test_each_copy_renders(name, mode):
    envs = make(name, 2, render_mode=mode)
    envs.reset(seed=0)
    first, second = envs.render()
    assert not np.array_equal(first, second)


@pytest.mark.parametrize("option", ["num_envs", "autoreset_mode", "max_episode_steps"])
def test_a_bad_option_is_named(option):
    with pytest.raises(BioenvError, match=option):
        make(**{option: 0})


def test_a_copy_takes_under_200_bytes():
    def live(copies):
        envs, actions = make(num_envs=copies), np.zeros(copies, int)
        return envs.reset(seed=0), envs.step(actions)

    live(1)  # compiles
    tracemalloc.start()
    live(1_000_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200 * 1_000_000


@every_body
def test_dense_final_observations_hold_what_the_objects_do(name):
    plain, dense = (
        make(name, autoreset_mode="SameStep", energy=20, dense_final_obs=on) for on in (False, True)
    )
    plain.reset(seed=0), dense.reset(seed=0)
    endings = 0
    for (*expected, objects), (*outcome, info) in zip(play(plain, 9), play(dense, 9), strict=True):
        assert data_equivalence(outcome, expected, exact=True)
        for index in np.flatnonzero(info.get("_final_obs", [])):
            rows = list(iterate(dense.observation_space, info["final_obs"]))
            assert data_equivalence(rows[index], objects["final_obs"][index], exact=True)
            endings += 1
    assert endings > 4
