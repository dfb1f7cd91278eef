import gymnasium
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bioenv
from bioenv.cells import CELLS, cell_ids

DESIGNED_PAYOFFS = {"Target": (4, -4, -10), "Enemy": (-16, 1, -20), "Food": (-6, -4, 6)}


def make(**options):
    return gymnasium.make("bioenv/Body-v0", **options)


@pytest.mark.parametrize(("kind", "name"), list(enumerate(DESIGNED_PAYOFFS)))
def test_payoffs(kind, name):
    env = make(rule=f"else {name}")
    for action, payoff in enumerate(DESIGNED_PAYOFFS[name]):
        env.reset()
        info = {"energy": min(100, 100 + payoff), "kind": kind}
        assert env.step(action)[1:] == (payoff, False, False, info)


@given(st.integers(0, 2**32), st.lists(st.integers(0, 2), min_size=12, max_size=12))
def test_energy_is_the_capped_sum_of_rewards_and_the_kind_is_of_the_cell_met(seed, actions):
    env = make(rule="xor:1", energy=40, length=12)
    observation, energy = env.reset(seed=seed)[0], 40
    for age, action in enumerate(actions, start=1):
        kind = env.rule.classify(observation)[0]
        observation, reward, died, survived, info = env.step(action)
        energy = min(energy + reward, 40)
        assert info == {"energy": energy, "kind": kind}
        assert (died, survived) == (energy <= 0, age == 12 and energy > 0)
        if died:
            break


def test_no_energy_left_on_the_last_cell_is_death():
    env = make(rule="else Enemy", length=5)
    env.reset()
    assert [env.step(2)[2:4] for _ in range(5)] == [(False, False)] * 4 + [(True, False)]


def test_the_rule_does_not_depend_on_the_seed():
    env = make()
    for seed in (0, 1):
        env.reset(seed=seed)
        assert env.rule == bioenv.parse_rule("list:7")


def test_a_new_rule_holds_from_the_next_step():
    env = make(rule="else Food")
    env.reset()
    env.rule = "else Enemy"
    assert env.step(1)[4]["kind"] == 1


def test_labels_are_true_in_the_body_that_they_describe(tmp_path):
    labels = bioenv.draw_task(4).labels
    bioenv.write_labels(tmp_path / "cells.csv", labels)
    assert make(labels=tmp_path / "cells.csv").rule.classify(labels.X).tolist() == list(
        labels.kinds
    )


def test_a_generator_that_is_set_brings_its_own_cells():
    env = make()
    env.reset(seed=0)
    env.np_random = np.random.default_rng(7)
    assert cell_ids(env.reset()[0]) == cell_ids(make().reset(seed=7)[0])


def test_text_tells_of_the_last_cell_and_the_next():
    env = make(rule="else Enemy", render_mode="ansi")
    env.reset(seed=0)
    met = CELLS[env.cell]
    env.step(0)
    assert env.render().splitlines() == [
        "energy 84 of 100, 1 cells met",
        f"last: {met} is Enemy; attack -16",
        f"next: {CELLS[env.cell]}",
    ]


@pytest.mark.filterwarnings("ignore:.*render_mode")
@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("energy", 0),
        ("energy", float("nan")),
        ("length", 0),
        ("length", 2.5),
        ("payoffs", [[1, 2, 3]]),
        ("payoffs", [[float("inf")] * 3] * 3),
        ("payoffs", "many"),
        ("rule", ""),
        ("render_mode", "video"),
    ],
)
def test_a_bad_option_is_named(option, value):
    with pytest.raises(bioenv.BioenvError, match=option):
        make(**{option: value})


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_reset_does_not_ignore_a_rule(make):
    with pytest.raises(bioenv.BioenvError, match="reset does not change the rule"):
        make("bioenv:bioenv/Body-v0").reset(options={"rule": "xor:3"})


def test_a_body_with_one_rule_says_where_a_split_belongs():
    with pytest.raises(bioenv.BioenvError, match=r"no split\. Use BodyFewShot-v0"):
        gymnasium.make("bioenv/Body-v0", split="test")
