import gymnasium
import numpy as np
import pytest
from gymnasium.vector.utils import batch_space, iterate
from sb3_contrib import RecurrentPPO
from stable_baselines3 import PPO
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import DummyVecEnv, VecFrameStack, VecMonitor, VecNormalize

from bioenv import BioenvError, parse_rule
from bioenv.cells import BITS, CELL_WORLD, cell_ids
from bioenv.envs.vector.sb3 import BodyVecEnv
from bioenv.envs.wrappers import Flat


@pytest.fixture(autouse=True)
def logs_in_a_private_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("SB3_LOGDIR", str(tmp_path))


def test_it_steps_as_stable_baselines_own_vector_does():
    options = {"energy": 30, "length": 5}
    ours = BodyVecEnv(num_envs=3, **options)
    theirs = DummyVecEnv([lambda: gymnasium.make("bioenv/Body-v0", **options)] * 3)
    ours.seed(0)
    observations = ours.reset()
    theirs.reset()
    endings = set()
    for actions in np.random.default_rng(0).integers(3, size=(60, 3)):
        for env, cell in zip(theirs.envs, cell_ids(observations), strict=True):
            env.cell = cell
        observations, rewards, dones, infos = ours.step(actions)
        _, their_rewards, their_dones, their_infos = theirs.step(actions)
        np.testing.assert_array_equal(rewards, their_rewards, strict=True)
        np.testing.assert_array_equal(dones, their_dones, strict=True)
        for done, info, their_info in zip(dones, infos, their_infos, strict=True):
            if done:
                assert info.pop("terminal_observation") in ours.observation_space
                del their_info["terminal_observation"]
                endings.add(info["TimeLimit.truncated"])
            assert info == their_info
    assert endings == {False, True}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "policy", "options"),
    [("BodyDrift", "MlpPolicy", {}), ("BodyFewShot", "MultiInputPolicy", {"n_rules": 50})],
)
def test_stable_baselines_trains_and_evaluates_through_its_wrappers(name, policy, options):
    envs = BodyVecEnv(f"bioenv/{name}-v0", 4, length=5, energy=1000, **options)
    envs = VecNormalize(VecMonitor(envs), norm_obs=False)
    model = PPO(policy, envs, n_steps=16, n_epochs=1, seed=0).learn(64)
    assert evaluate_policy(model, envs, 4, return_episode_rewards=True)[1] == [5] * 4


every_body = pytest.mark.parametrize(
    ("name", "options"), [("Body", {}), ("BodyDrift", {}), ("BodyFewShot", {"n_rules": 5})]
)


@every_body
def test_flat_observations_are_those_of_the_single_wrapper(name, options):
    flat, plain = (
        BodyVecEnv(f"bioenv/{name}-v0", 2, flatten=on, length=1, **options) for on in (True, False)
    )
    single = Flat(gymnasium.make(f"bioenv/{name}-v0", **options))
    assert flat.observation_space == single.observation_space
    seen = []
    for envs in flat, plain:
        envs.seed(0)
        first, (second, _, _, infos) = envs.reset(), envs.step(np.zeros(2, int))
        rows = [
            list(iterate(batch_space(envs.observation_space, 2), o))[1] for o in (first, second)
        ]
        seen.append([*rows, infos[1]["terminal_observation"]])
    for ours, observation in zip(*seen, strict=True):
        np.testing.assert_array_equal(ours, single.observation(observation), strict=True)


@every_body
@pytest.mark.parametrize("native", [True, False])
def test_flat_observations_suit_normalising_stacking_and_recurrence(name, options, native):
    env_id, options = f"bioenv/{name}-v0", {"length": 5, "energy": 1000, **options}
    if native:
        envs = BodyVecEnv(env_id, 2, flatten=True, **options)
    else:
        envs = DummyVecEnv([lambda: Flat(gymnasium.make(env_id, **options))] * 2)
    envs = VecFrameStack(VecNormalize(VecMonitor(envs)), 2)
    small = {"lstm_hidden_size": 4, "net_arch": []}
    model = RecurrentPPO(
        "MlpLstmPolicy", envs, n_steps=8, batch_size=16, n_epochs=1, policy_kwargs=small
    )
    assert evaluate_policy(model.learn(16), envs, 2, return_episode_rewards=True)[1] == [5] * 2
    seen = envs.reset()
    assert (seen != seen.round()).any()


@pytest.mark.parametrize("options", [{"rule": "xor:1"}, {"energy": 5}, [{}, {"energy": 5}]])
def test_set_options_refuses_what_it_would_ignore(options):
    with pytest.raises(BioenvError, match="make_vec"):
        BodyVecEnv(num_envs=2).set_options(options)


def test_it_renders_its_copies_as_one_picture():
    envs = BodyVecEnv(num_envs=4, render_mode="rgb_array")
    envs.reset()
    height, width, _ = envs.get_images()[0].shape
    assert envs.render().shape == (2 * height, 2 * width, 3)


def test_ppo_with_its_own_defaults_learns_from_the_id_alone():
    model = PPO("MlpPolicy", "bioenv:bioenv/Body-v0", seed=0).learn(10_000)
    actions, _ = model.predict(BITS.copy(), deterministic=True)
    assert CELL_WORLD.share @ (actions == parse_rule("list:7").kinds) > 0.8
