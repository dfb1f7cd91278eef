"""Each mission is won by the play that it teaches, and lost by lazy play."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import bioenv
from bioenv.cells import CELL_WORLD, CELLS
from bioenv.classwork.attempt import Attempt
from bioenv.classwork.missions import MISSIONS
from bioenv.classwork.pilots import fitted_network
from bioenv.classwork.verdict import judge
from bioenv.errors import BioenvError

every_mission = pytest.mark.parametrize("mission", MISSIONS.values(), ids=list(MISSIONS))
with_slider = [mission for mission in MISSIONS.values() if mission.knobs]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@every_mission
def test_the_intended_play_wins_with_a_margin(mission, plays):
    verdict, goal = judge(plays.intended(mission)), mission.goal
    assert verdict.won
    assert not verdict.advice
    assert min(met.energy for met in verdict.life.meetings) >= 30
    if goal.accuracy:
        assert 100 * verdict.accuracy >= goal.accuracy + 4
    if goal.labels:
        assert len(verdict.attempt.labels) <= goal.labels - 2
    if mission.duel:
        assert verdict.life.right >= verdict.rival.right + 6


@every_mission
def test_natural_variations_win_too(mission, plays, rng):
    attempts = plays.variations(mission, rng)
    assert attempts
    assert [attempt.moves for attempt in attempts if not judge(attempt).won] == []


@every_mission
def test_lazy_play_loses(mission, plays, rng):
    assert [attempt.moves for attempt in plays.lazy(mission, rng) if judge(attempt).won] == []


@every_mission
def test_trying_the_same_again_changes_nothing(mission, plays, rng):
    attempt = plays.lazy(mission, rng)[-1]
    first, again = judge.__wrapped__(attempt), judge.__wrapped__(attempt)
    assert (first.life, first.checks) == (again.life, again.checks)
    assert first.advice


@every_mission
def test_moves_replay_to_the_same_verdict(mission, plays, rng):
    for attempt in (plays.intended(mission), *plays.variations(mission, rng)[-2:]):
        replayed = Attempt.replay(mission, attempt.moves)
        assert replayed.moves == attempt.moves
        assert judge.__wrapped__(replayed).life == judge(attempt).life


@every_mission
def test_the_brief_fits_a_phone(mission):
    assert len(mission.title) <= 24
    assert len(mission.brief) <= 110


@pytest.mark.parametrize("mission", with_slider, ids=lambda mission: mission.id)
def test_only_the_settings_in_the_guide_win(mission, plays):
    (knob,) = mission.knobs
    winners = {v for v in knob.values if judge(Attempt.start(mission).set(knob.name, v)).won}
    assert winners == set(plays.WINNING_SETTINGS[mission.id])
    assert len(winners) < len(knob.values) / 2


def test_the_figures_in_the_guide_and_the_key(plays):
    start = {name: judge(Attempt.start(mission)) for name, mission in MISSIONS.items()}
    names = ("biased-sample", "wrong-label", "validation", "costs")
    assert [int(100 * start[name].accuracy) for name in names] == [33, 74, 71, 88]
    assert judge(plays.intended(MISSIONS["validation"])).figure == "98%"
    assert start["outguess"].rival.right == 23
    assert (
        sorted(plays.intended(MISSIONS["first-rule"]).labels.kinds) == [0] * 5 + [1] * 5 + [2] * 5
    )
    assert judge(plays.corrected(MISSIONS["biased-sample"], per_run=6, runs=1)).won


def test_the_first_mission_forgives_one_slip(plays):
    best = plays.intended(MISSIONS["first-rule"])
    slips = [best.label(c, (k + step) % 3) for c, k in best.kind_of.items() for step in (1, 2)]
    assert np.mean([judge(attempt).won for attempt in slips]) > 0.8


def test_more_of_the_same_does_not_mend_a_biased_sample(plays, rng):
    mission = MISSIONS["biased-sample"]
    by_colour = MISSIONS["first-rule"].rule.kinds
    assert by_colour[list(mission.dealt)].tolist() == list(mission.given.kinds)
    alike = np.flatnonzero((by_colour == mission.rule.kinds) & (CELL_WORLD.share > 0))
    more = plays.truly_labelled(Attempt.start(mission), rng.permutation(alike)[:18])
    assert not judge(more).won


def test_only_the_wrong_label_mends_the_third_mission():
    start = Attempt.start(MISSIONS["wrong-label"])
    (wrong,) = start.wrong_labels
    assert judge(start).life.died
    changes = product(start.mission.dealt, (None, 0, 1, 2))
    assert {cell for cell, kind in changes if judge(start.label(cell, kind)).won} == {wrong}


def test_steps_that_are_too_large_diverge_and_say_so():
    verdict = judge(Attempt.start(MISSIONS["learning-rate"]))
    assert verdict.diverged
    assert "diverged" in verdict.advice


def test_the_validation_curve_points_to_a_win_and_the_training_curve_does_not():
    start = Attempt.start(MISSIONS["validation"])
    view, epochs = fitted_network(start, start.labels).explain(), start.mission.knobs[0].values
    for errors, wins in ((view.validation_errors, True), (view.training_errors, False)):
        assert judge(start.set("epoch", min(epochs, key=errors.__getitem__))).won == wins


def test_the_careful_virus_lives_although_it_is_right_less_often(plays):
    mission = MISSIONS["costs"]
    bold, careful = judge(Attempt.start(mission)).life, judge(plays.intended(mission)).life
    assert careful.right / len(careful.meetings) < bold.right / len(bold.meetings) - 0.05


def test_the_frozen_virus_is_right_until_the_rule_drifts():
    life = judge(Attempt.start(MISSIONS["drift"])).life
    assert life.died
    assert all(met.right for met in life.meetings[: life.mutations[0]])


def test_the_last_missions_rule_can_be_told_from_its_examples():
    mission = MISSIONS["outguess"]
    assert {CELLS[c].outer_color for c in mission.dealt if mission.rule.kinds[c] == 1} == {
        "Red",
        "Green",
        "Blue",
    }
    reasoner = bioenv.make_agent("bayes").fit(mission.given.X, mission.given.y)
    assert CELL_WORLD.share[reasoner.predict(CELL_WORLD.bits) == mission.rule.kinds].sum() > 0.95


def test_moves_that_a_mission_does_not_offer_are_refused():
    first, lab, locked = (
        Attempt.start(MISSIONS[n]) for n in ("first-rule", "fewest-labels", "costs")
    )
    cell = next(int(c) for c in CELL_WORLD.spawnable if c not in first.mission.dealt)
    full = lab
    for other in np.setdiff1d(CELL_WORLD.spawnable, cell)[:30].tolist():
        full = full.ask_lab(other)
    for move in (
        lambda: first.label(cell, 0),
        lambda: first.label(first.mission.dealt[0], 3),
        lambda: first.ask_lab(first.mission.dealt[0]),
        lambda: first.set("learning_rate", 0.3),
        lambda: first.act(0),
        lambda: lab.label(cell, (lab.mission.rule.kinds[cell] + 1) % 3),
        lambda: lab.ask_lab(600),
        lambda: full.ask_lab(cell),
        lambda: locked.label(locked.mission.dealt[0], None),
        lambda: locked.set("caution", 0.22),
    ):
        with pytest.raises(BioenvError):
            move()


def test_a_duel_is_not_won_before_its_end(plays):
    whole = plays.intended(MISSIONS["outguess"])
    verdict = judge(replace(whole, actions=whole.actions[:-1]))
    assert verdict.life.right > verdict.rival.right
    assert not verdict.finished
    assert not verdict.won
