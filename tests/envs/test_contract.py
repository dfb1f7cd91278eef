"""What every registered environment promises."""

import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

from bioenv import BioenvError
from bioenv.cells import CELL_WORLD

IDS = [name for name in gymnasium.registry if name.startswith("bioenv/")]
IMMORTAL = {"energy": 1e6}

pytestmark = [pytest.mark.parametrize("env_id", IDS), pytest.mark.filterwarnings("error")]


@pytest.fixture(autouse=True)
def no_waiting_for_frames(monkeypatch):
    monkeypatch.setitem(gymnasium.make(IDS[0]).metadata, "render_fps", 1000)


def play(env, steps, actions_seed=0):
    """Everything that the environment returns to random actions, across episodes."""
    record = []
    for action in np.random.default_rng(actions_seed).integers(3, size=steps):
        record.append(env.step(action))
        if any(record[-1][2:4]):
            record.append(env.reset())
    return record


def test_gymnasium_checker(env_id):
    check_env(gymnasium.make(env_id).unwrapped)


def test_stable_baselines_checker(env_id):
    from stable_baselines3.common.env_checker import check_env as check_for_sb3

    check_for_sb3(gymnasium.make(env_id, render_mode="rgb_array"), skip_render_check=False)


def test_a_seed_decides_everything(env_id):
    used, fresh = gymnasium.make(env_id), gymnasium.make(env_id)
    used.reset(seed=9)
    play(used, 70)
    first, second, other = (
        [env.reset(seed=seed), *play(env, 120)] for env, seed in ((used, 1), (fresh, 1), (fresh, 2))
    )
    assert data_equivalence(first, second, exact=True)
    assert not data_equivalence(first, other)


def test_a_seed_brings_the_same_cells_in_every_body(env_id):
    env = gymnasium.make(env_id, length=600, **IMMORTAL)
    env.reset(seed=5)
    met = []
    for _ in range(600):
        met.append(env.cell)
        env.step(0)
    assert met == CELL_WORLD.spawn(np.random.default_rng(5), 600).tolist()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_carries_on_from_mid_episode(env_id, clone):
    env = gymnasium.make(env_id, **IMMORTAL)
    env.reset(seed=3)
    play(env, 60)
    twin = clone(env)
    assert data_equivalence(play(env, 160), play(twin, 160), exact=True)


@pytest.mark.parametrize("mode", ["rgb_array", "ansi"])
def test_rendering_follows_the_state_and_does_not_disturb_it(env_id, mode):
    watched, unwatched = gymnasium.make(env_id, render_mode=mode), gymnasium.make(env_id)
    watched.reset(seed=0)
    unwatched.reset(seed=0)
    before = watched.render()
    assert np.array_equal(before, watched.render())
    assert data_equivalence(play(watched, 3), play(unwatched, 3), exact=True)
    assert not np.array_equal(before, watched.render())


def test_it_pickles_with_its_window_open(env_id):
    env = gymnasium.make(env_id, render_mode="human")
    env.reset(seed=0)
    twin = pickle.loads(pickle.dumps(env))
    env.close()
    assert data_equivalence(env.step(1), twin.step(1), exact=True)
    env.close()
    twin.close()


@pytest.mark.filterwarnings("ignore:.*use of fork")
def test_async_vectorisation_equals_sync(env_id):
    records = []
    for mode in ("sync", "async"):
        envs = gymnasium.make_vec(env_id, 2, mode)
        records.append([envs.reset(seed=0), *(envs.step([step % 3, 1]) for step in range(40))])
        envs.close()
    assert data_equivalence(*records, exact=True)


@pytest.mark.parametrize("action", [-1, 3, 1.0, 0.5, "eat", None, [1], np.array([0, 1])])
def test_a_wrong_action_is_refused_and_changes_nothing(env_id, action):
    env = gymnasium.make(env_id)
    env.reset(seed=0)
    twin = copy.deepcopy(env)
    with pytest.raises(BioenvError, match=r"0 \(attack\)"):
        env.step(action)
    assert data_equivalence(env.step(np.array(2)), twin.step(2), exact=True)


def test_no_step_before_reset_or_after_the_end(env_id):
    env = gymnasium.make(env_id, length=1, render_mode="ansi")
    for call in (lambda: env.step(0), env.render):
        with pytest.raises(ResetNeeded):
            call()
    env.reset()
    env.step(0)
    with pytest.raises(ResetNeeded):
        env.step(0)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_an_unknown_option_is_named(env_id, make):
    with pytest.raises(BioenvError, match="no option 'lenght'"):
        make(env_id, lenght=5)


@pytest.mark.parametrize("option", ["energy", "seed", "reset_mask"])
def test_reset_refuses_an_option_that_it_would_ignore(env_id, option):
    with pytest.raises(BioenvError, match=f"no option '{option}'"):
        gymnasium.make(env_id).reset(options={option: 1})


def test_time_aware_observations_count_up_to_the_length(env_id):
    env = gymnasium.make(env_id, length=4, **IMMORTAL)
    env = gymnasium.wrappers.TimeAwareObservation(env, flatten=False, normalize_time=True)
    env.reset(seed=0)
    observation = env.step(0)[0]
    assert observation in env.observation_space
    assert observation["time"] == 0.25


def test_stepping_loads_no_heavy_library(env_id):
    heavy = {"torch", "sklearn", "matplotlib"}
    if "Pixels" not in env_id:
        heavy |= {"pygame", "numba"}
    code = (
        f"import sys, gymnasium; env = gymnasium.make('bioenv:{env_id}', render_mode='rgb_array');"
        f"env.reset(); env.step(0); print(sorted({heavy} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
