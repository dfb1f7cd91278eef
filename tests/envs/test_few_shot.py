import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import bioenv
from bioenv.cells import CELL_WORLD, cell_ids
from bioenv.splits import SPLITS, split_of

ID = "bioenv/BodyFewShot-v0"
MAKERS = gymnasium.make, gymnasium.make_vec


def assert_is_a_task(cells, kinds, rule):
    ids = cell_ids(cells)
    assert len(set(ids)) == 15
    assert CELL_WORLD.share[ids].all()
    assert set(kinds) == {0, 1, 2}
    assert np.array_equal(rule.kinds[ids], kinds)


@pytest.mark.parametrize("split", SPLITS)
def test_episodes_draw_from_the_split(split):
    env, envs = (make(ID, split=split, n_rules=20) for make in MAKERS)
    for seed in range(10):
        env.reset(seed=seed), envs.reset(seed=seed)
        assert {split_of(env.rule), split_of(envs.rule_of(0))} == {split.replace("outside", "test")}


def test_each_episode_has_a_new_rule_and_labels_that_stay_in_view():
    env, rules = gymnasium.make(ID), set()
    for episode in range(20):
        first, _ = env.reset(seed=None if episode else 0)
        assert_is_a_task(first["labelled_cells"], first["labelled_kinds"], env.rule)
        rules.add(env.rule)
        died = survived = False
        while not (died or survived):
            observation, _, died, survived, _ = env.step(1)
            assert observation in env.observation_space
            assert np.array_equal(observation["labelled_cells"], first["labelled_cells"])
    assert len(rules) > 15


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_vector_changes_tasks_exactly_when_episodes_start(mode):
    envs = gymnasium.make_vec(ID, 6, n_rules=50, energy=20, autoreset_mode=mode)
    before, _ = envs.reset(seed=0)
    for _ in range(25):
        after, _, _, _, info = envs.step([1] * 6)
        changed = (after["labelled_cells"] != before["labelled_cells"]).any(axis=(1, 2))
        assert np.array_equal(changed, ~info["_kind"])
        for copy in range(6):
            labels = after["labelled_cells"][copy], after["labelled_kinds"][copy]
            assert_is_a_task(*labels, envs.rule_of(copy))
            if mode == "SameStep" and changed[copy]:
                last_seen = info["final_obs"][copy]
                assert np.array_equal(last_seen["labelled_cells"], before["labelled_cells"][copy])
        before = after


def test_single_and_vector_label_cells_equally_often():
    env, envs = gymnasium.make(ID, n_rules=5), gymnasium.make_vec(ID, 1000, n_rules=5)
    single = np.array([env.reset(seed=seed)[0]["labelled_cells"] for seed in range(1000)])
    vector = envs.reset(seed=0)[0]["labelled_cells"]
    assert vector.mean(axis=(0, 1)) == pytest.approx(single.mean(axis=(0, 1)), abs=0.02)


def test_families_can_be_chosen():
    env = gymnasium.make(ID, families="Prototype")
    env.reset(seed=0)
    assert str(env.rule).startswith("nearest")


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("split", "dev"),
        ("n_rules", 0),
        ("families", []),
        ("rule", "list:7"),
        ("labels", "a.csv"),
        ("noise", 2),
        ("world", "nowhere.csv"),
    ],
)
def test_a_bad_option_is_named(make, option, value):
    with pytest.raises(bioenv.BioenvError, match=option.replace("world", "nowhere")):
        make(ID, **{option: value})


@pytest.mark.parametrize("make", MAKERS)
def test_observations_do_not_depend_on_what_the_virus_did(make):
    records = []
    for action in range(3):
        env = make(ID, n_rules=5, energy=1000)
        env.reset(seed=0)
        records.append([env.step(np.full(env.action_space.shape, action))[0] for _ in range(20)])
    assert data_equivalence(records[:2], records[1:], exact=True)


@pytest.mark.parametrize("count", [2, 3, 60, 390])
def test_the_number_of_labels_and_their_noise_can_be_set(count):
    env, envs = (make(ID, n_rules=5, n_labels=count, noise=0.25) for make in MAKERS)
    wrong = []
    for seed in range(max(2, 600 // count)):
        assert env.reset(seed=seed)[0] in env.observation_space
        assert envs.reset(seed=seed)[0] in envs.observation_space
        for labels, rule in (env.labels, env.rule), (envs.labels_of(0), envs.rule_of(0)):
            truth = rule.kinds[list(labels.cells)]
            assert (len(set(labels.cells)), len(set(truth))) == (count, min(count, 3))
            wrong.append(labels.y != truth)
    for of_one_env in wrong[::2], wrong[1::2]:
        assert np.mean(of_one_env) == pytest.approx(0.25, abs=0.06)
