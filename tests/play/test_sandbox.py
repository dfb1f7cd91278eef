import gymnasium
import numpy as np
import pytest

import bioenv
from bioenv.cells import BITS, CELL_WORLD, CELLS, SPAWNABLE
from bioenv.drawing.geometry import Rect
from bioenv.learning.fitting import decide
from bioenv.play.screen.tiles import tiling
from bioenv.play.state.coach import what_is_missing

COLOURS = bioenv.parse_rule("outer_color=Red -> Enemy; outer_color=Green -> Food; else Target")


def test_from_the_first_drag_to_survival_with_the_decisions_of_the_library(play):
    player = play(seed=2)
    cells = player.game.board.waiting
    assert len(cells) == 15
    for cell in cells:
        player.drag(f"board {cell}", f"zone {COLOURS.kinds[cell]}")
    labels = player.game.board.labels
    assert labels == bioenv.Labels(tuple(cells), tuple(COLOURS.kinds[cells].tolist()))
    player.tap("confirm")
    (life,) = player.finish_run()

    agent = bioenv.fit_task(bioenv.make_agent("mlp", seed=2), bioenv.make_task(labels=labels))
    env = gymnasium.make("bioenv/Body-v0", rule=COLOURS)
    observation, _ = env.reset(seed=2)
    for meeting in life.meetings:
        assert (observation == BITS[meeting.cell]).all()
        assert agent.predict(observation)[0] == meeting.action
        observation, reward, _, survived, info = env.step(meeting.action)
        assert (reward, info["kind"]) == (meeting.reward, meeting.kind)
    assert life.survived
    assert survived


def test_a_virus_dies_and_the_report_shows_the_cells_of_a_square(play):
    player = play(labels="example:colours", agent="majority")
    (life,) = player.finish_run()
    assert life.died
    assert life.energies[-1] <= 0 < life.energies[-2]
    player.tap("matrix 1 0")
    player.press("page down")
    wrong = {met.cell for met in life.meetings if (met.kind, met.action) == (1, 0)}
    assert wrong
    assert set(player.names("square")) == {f"square {cell}" for cell in wrong}


def test_the_map_holds_each_spawnable_cell_once():
    assert sorted(tiling(CELL_WORLD, Rect(0, 0, 400, 200)).rects) == list(SPAWNABLE)


def test_hovering_retrains_and_labels_nothing(play):
    player = play(labels="example:colours", agent="id3", paint=True)
    player.press("v")
    board, before = player.game.board, player.picture_of("map")
    cell = board.zone(0)[0]
    player.move(f"board {cell}")
    player.button("down")
    player.move("zone 2")
    assert player.view.pupil.decisions.kinds[cell] == 2
    assert player.picture_of("map") != before
    player.press("escape")
    player.button("up")
    assert player.game.board == board
    assert player.view.pupil.decisions.kinds[cell] == 0


def test_dragging_back_unlabels_and_undo_and_redo_follow(play):
    player = play(labels="example:colours")
    board = player.game.board
    cell = board.dealt[0]
    player.drag(f"board {cell}", "body")
    assert player.game.board.waiting == [cell]
    player.press("ctrl+z")
    assert player.game.board == board
    player.press("ctrl+y", "n", "ctrl+z")
    assert player.game.board.waiting == [cell]


def test_correcting_a_met_cell_in_the_middle_of_a_run(play):
    player = play(labels="example:colours", agent="id3")
    player.press("s")
    player.wait(3)
    (life,) = player.game.run.lives
    (met,) = life.meetings
    other = (met.kind + 1) % 3
    player.click(f"met-0 {met.cell}")
    player.click(f"card {other}")
    assert player.view.pupil.decisions.kinds[met.cell] == other
    assert player.game.board.kind_of[met.cell] == other


def test_pause_step_and_restart(play):
    player = play(labels="example:colours")
    player.press("=", "=", "=", "space")
    player.wait(1)
    player.click("play")
    first = list(player.game.run.lives[0].meetings)
    player.wait(1)
    assert player.game.run.lives[0].meetings == first != []
    player.press("r", "space", "s", "s")
    player.wait(1)
    assert player.game.run.lives[0].meetings == first[:2]
    player.click("stop")
    assert player.game.run is None


def test_the_keyboard_alone_labels_selects_and_works_the_controls(play):
    player = play(mode="sandbox")
    player.press("i")
    dealt = player.game.board.dealt
    player.press("1", "2", "right", "3")
    assert player.game.board.kind_of == {dealt[0]: 0, dealt[1]: 1, dealt[3]: 2}
    offer = player.view.offer
    player.press("a", "2")
    assert player.game.board.kind_of[offer] == 1
    for _ in range(60):
        player.press("shift+tab")
        if player.view.focus == "hidden":
            break
    player.press("left")
    assert player.view.pupil.network.hidden_weights.shape == (14, 19)


def test_the_network_on_screen_is_the_agents_own(play):
    player = play(labels="example:colours", paint=True)
    player.press("v", "i")
    labels, pupil = player.game.board.labels, player.view.pupil
    agent = bioenv.make_agent("mlp").fit(labels.X, labels.y)
    kept = pupil.network
    assert np.allclose(kept.outputs, agent.outputs(BITS))
    assert len(kept.validation_cells & set(labels.cells)) == 4
    before = player.picture_of("map")
    player.press("p")
    assert pupil.network.epoch == 0
    assert player.picture_of("map") != before
    assert (pupil.decisions.kinds == decide(agent).kinds).all()  # the virus keeps its best weights
    player.press("]", "]")
    assert pupil.network.epoch == 2
    player.press("p")
    assert pupil.network.epoch == kept.kept_epoch


def test_a_rate_that_diverges_says_so_and_one_click_mends_it(play):
    player = play(labels="example:colours")
    player.press("i")
    player.drag("learning_rate", "menu")
    pupil = player.view.pupil
    assert pupil.knob("learning_rate") >= 2
    assert "learning rate" in pupil.trouble.replace("_", " ")
    assert pupil.network.training_errors[-1] > pupil.network.training_errors[0]
    player.press("space")
    player.wait(1)
    assert player.game.run.lives[0].meetings == []
    player.click("recipe")
    assert (pupil.trouble, pupil.knob("learning_rate")) == ("", 0.3)
    assert player.game.run.lives[0].meetings


def test_the_coach_names_what_no_label_shows():
    cells = tuple(CELLS.index(cell) for cell in CELLS if cell.rotation == "Left")
    assert "Nothing is labelled Enemy" in what_is_missing(bioenv.Labels(cells[:1], (0,)))
    assert "spin is right" in what_is_missing(bioenv.Labels(cells, (0, 1, 2) * 100))


def test_a_finger_scrolls_a_list_without_pressing_what_is_on_it(play):
    player = play((390, 664))
    player.press("q")
    player.drag("mission 4", "mission 2")
    assert player.view.scrolled["dialog"] > 100


@pytest.mark.parametrize("agent", ["mlp(hidden=200)", "id3", "bayes"])
def test_every_one_of_600_labels_can_be_reached(play, agent):
    kinds = np.random.default_rng(0).integers(3, size=len(CELLS)).tolist()
    bioenv.write_labels("all.csv", bioenv.Labels(tuple(range(len(CELLS))), tuple(kinds)))
    player = play(labels="all.csv", rule="list:7", agent=agent.replace(")", ", max_epochs=5)"))
    seen = set()
    for _ in range(8):
        seen.update(player.names("board"))
        for name in player.names("more"):
            player.click(name)
    assert len(seen) == len(CELLS)
