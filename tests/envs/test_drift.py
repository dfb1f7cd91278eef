import gymnasium
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bioenv
from bioenv.cells import cell_ids
from bioenv.rules import FAMILIES
from bioenv.splits import split_of

rules = st.one_of(
    st.builds("{}:{}".format, st.sampled_from(list(FAMILIES)), st.integers(0, 10**6)),
    st.sampled_from(["else Food", "outer_color=inner_color -> Enemy; else Target"]),
)


def assert_mutates_on_schedule(history, origin, period):
    """`history` holds the rule at each age."""
    assert history[0] == bioenv.parse_rule(origin)
    for age in range(1, len(history)):
        change = history[0].world.share @ (history[age].kinds != history[age - 1].kinds)
        assert 0.25 <= round(change, 9) <= 0.5 if age % period == 0 else change == 0


@settings(max_examples=15)
@given(rules, st.integers(1, 4), st.integers(0, 2**32))
def test_the_rule_mutates_on_schedule_and_each_episode_starts_afresh(rule, period, seed):
    env = gymnasium.make("bioenv/BodyDrift-v0", rule=rule, period=period, length=12)
    for episode_seed in (seed, None):
        env.reset(seed=episode_seed)
        history = []
        for _ in range(12):
            history.append(bioenv.parse_rule(str(env.rule)))
            kind = history[-1].kinds[env.cell]
            assert env.step(kind)[4]["kind"] == kind
        assert_mutates_on_schedule(history, rule, period)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_each_copy_of_a_vector_mutates_on_its_own(mode):
    envs = gymnasium.make_vec("bioenv/BodyDrift-v0", 8, period=3, length=9, autoreset_mode=mode)
    observations, _ = envs.reset(seed=0)
    for _ in range(2):
        history = []
        for _ in range(9):
            history.append([envs.rule_of(copy) for copy in range(8)])
            cells = zip(history[-1], cell_ids(observations), strict=True)
            observations = envs.step([rule.kinds[cell] for rule, cell in cells])[0]
        for rules_of_one_copy in zip(*history, strict=True):
            assert_mutates_on_schedule(rules_of_one_copy, "list:7", 3)
        assert len(set(history[-1])) > 4
        if mode == "NextStep":
            observations = envs.step([0] * 8)[0]


def test_setting_the_rule_replaces_the_starting_rule():
    env = gymnasium.make("bioenv/BodyDrift-v0", period=1, render_mode="ansi")
    env.reset(seed=0)
    env.step(0)
    assert str(env.strain.condition) in env.render()
    env.rule = "else Food"
    assert env.strain is None
    assert env.step(0)[4]["kind"] == 2
    env.reset()
    assert str(env.rule) == "else Food"


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_bad_period_is_named(make):
    with pytest.raises(bioenv.BioenvError, match="period"):
        make("bioenv/BodyDrift-v0", period=0)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_with_a_split_each_episode_starts_from_another_of_its_rules(mode):
    options = {"split": "test", "n_rules": 10, "period": 2, "length": 4, "energy": 1000}
    env = gymnasium.make("bioenv/BodyDrift-v0", **options)
    envs = gymnasium.make_vec("bioenv/BodyDrift-v0", 1, autoreset_mode=mode, **options)
    env.reset(seed=0), envs.reset(seed=0)
    starts = set(), set()
    for _ in range(12):
        history = []
        for _ in range(4):
            history.append((env.rule, envs.rule_of(0)))
            env.step(0), envs.step([0])
        env.reset()
        if mode == "NextStep":
            envs.step([0])
        for seen, rules_met in zip(starts, zip(*history, strict=True), strict=True):
            assert_mutates_on_schedule(rules_met, rules_met[0], 2)
            assert split_of(rules_met[0]) == "test"
            seen.add(rules_met[0])
    assert min(map(len, starts)) > 4


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"split": "test", "rule": "list:7"}, "give no rule"),
        ({"n_rules": 5}, "give a split"),
        ({"world": "example:dragons"}, "class column cannot mutate"),
    ],
)
def test_options_that_do_not_go_together_are_refused(make, options, cause):
    with pytest.raises(bioenv.BioenvError, match=cause):
        make("bioenv/BodyDrift-v0", **options)


@pytest.mark.parametrize("shape", [(3, 3, 2), (12, 6, 5)])
def test_a_rule_of_another_world_mutates(shape):
    world = bioenv.generate_world(*shape, items=500)
    env = gymnasium.make("bioenv/BodyDrift-v0", world=world, period=1, energy=1000)
    env.reset(seed=0)
    history = [env.rule]
    for _ in range(10):
        kind = history[-1].kinds[env.cell]
        assert env.step(0)[4]["kind"] == kind
        history.append(env.rule)
    assert_mutates_on_schedule(history, history[0], 1)
