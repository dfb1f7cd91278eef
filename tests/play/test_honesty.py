"""The sandbox judges only what the player's labels settle."""

import numpy as np
import pytest

import bioenv
from bioenv.cells import CELL_WORLD

COLOURS = bioenv.read_labels("example:colours")


def sort(player, kinds):
    for cell, kind in zip(player.game.board.waiting, kinds, strict=True):
        player.game.label(cell, int(kind))
    player.wait()


def test_one_kind_earns_no_score(play):
    player = play(mode="sandbox")
    sort(player, [2] * 15)
    assert "one kind" in player.reads
    (life,) = player.finish_run()
    assert {met.cell for met in life.judged} <= set(player.game.board.labels.cells)
    assert "No score" in player.reads


def test_random_labels_follow_no_pattern(play):
    player = play(mode="sandbox")
    sort(player, np.random.default_rng(1).integers(3, size=15))
    assert "no simple pattern" in player.reads


def test_a_cell_that_the_labels_leave_open_costs_nothing_and_is_asked_about(play):
    rule = bioenv.parse_rule(
        "outer_color=Red -> Enemy; inner_shape=None|CircleFill -> Food; else Target"
    )
    player = play(mode="sandbox")
    sort(player, rule.kinds[player.game.board.waiting])
    asked, settled = player.view.offer, player.game.guess.found.judged
    assert player.game.kind_by_truth(asked) is None
    (life,) = player.finish_run()
    unjudged = [age for age, met in enumerate(life.meetings) if met.kind is None]
    assert unjudged
    assert all(life.energies[age] == life.energies[age + 1] for age in unjudged)
    assert all(met.kind == rule.kinds[met.cell] for met in life.judged)
    player.tap("stop")
    player.tap(f"answer {rule.kinds[asked]}")
    assert player.game.guess.found.judged > settled


def test_a_slip_is_pointed_out_and_does_not_become_the_rule(play):
    player = play(labels="example:colours")
    meant, cell, kind = player.game.guess.found.rule, COLOURS.cells[3], COLOURS.kinds[3]
    player.drag(f"board {cell}", f"zone {(kind + 1) % 3}")
    assert player.names("slip") == [f"slip {cell}"]
    assert (player.game.guess.found.rule.kinds == meant.kinds).all()
    player.tap(f"answer {kind}")
    assert player.names("slip") == []


@pytest.mark.parametrize(("rival", "name"), [("bayes", "Rule finder"), ("oracle", "Know-all")])
def test_the_guess_never_ranks_a_learner_that_it_favours(play, rival, name):
    player = play(labels="example:colours", agent="majority", rival=rival)
    player.finish_run()
    assert "no winner" in player.reads
    assert "The winner" not in player.reads
    player.tap("stop")
    player.tap("confirm")
    player.finish_run()
    assert f"The winner: {name}" in player.reads


@pytest.mark.parametrize("size", [(390, 664), (1024, 640)])
def test_a_rule_is_stated_with_pictures(play, size):
    player = play(size, mode="sandbox")
    player.press("e")
    picks = ["value outer_color 0", "value outer_color 2", "then 1", "line 1", "value rotation 0"]
    for name in (*picks, "then 0", "otherwise 2"):
        player.tap(name)
    typed = player.view.dialog.field.text
    player.tap("accept")
    meant = bioenv.parse_rule("outer_color=Red|Blue -> Enemy; rotation=Left -> Target; else Food")
    assert (player.game.truth.kinds == meant.kinds).all()
    assert (bioenv.parse_rule(typed, CELL_WORLD).kinds == meant.kinds).all()


def test_a_typed_rule_is_checked_as_it_is_typed(play):
    player = play((1280, 720), labels="example:colours")
    player.press("e")
    player.type("if spin is lefft then Food, otherwise Enemy")
    player.press("enter")
    assert "Did you mean" in player.reads
    player.type("rotation=Left -> Food; rotation=Left and outer_color=Red -> Target; else Enemy")
    assert "Line 2 never applies" in player.reads
    player.press("enter")
    assert len(player.game.board.rule.clauses) == 2
    player.press("e")
    player.tap("no rule")
    assert player.game.board.rule is None


def test_starting_a_run_ends_a_replay(play):
    player = play(labels="example:colours")
    player.press("p")
    assert player.view.pupil.network.epoch == 0
    player.press("space")
    assert player.view.pupil.network.epoch == player.view.pupil.network.kept_epoch > 0
