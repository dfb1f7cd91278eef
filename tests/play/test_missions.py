"""Each mission, won and lost through the screen."""

import pytest

from bioenv.classwork.missions import MISSIONS
from bioenv.play.host import Activated, Storage

PHONE, LAPTOP = (390, 664), (1024, 640)
SLIDER_PLACES = {"learning-rate": 7, "validation": 2, "costs": 4, "drift": 4}


def win(player):
    """With taps and drags only."""
    game = player.game
    mission, truth = game.mission, game.mission.rule.kinds
    for cell in list(game.board.waiting):
        player.drag(f"board {cell}", f"zone {truth[cell]}")
    if mission.id == "wrong-label":
        (cell,) = game.attempt.wrong_labels
        player.tap(f"board {cell}")
        player.tap(f"card {truth[cell]}")
    if mission.id == "fewest-labels":
        for shape in range(5):
            player.tap(f"ask outer_shape {shape}")
            player.tap("ask")
        player.tap("ask rotation 1")
        player.tap("ask")
        player.tap("forget")
        assert len(game.board.labels) == 5
    for knob in mission.knobs:
        box, zoom = player.app.spots.named(knob.name).box, player.app.spots.zoom
        share = SLIDER_PLACES[mission.id] / (len(knob.values) - 1)
        player.pointer = box.midleft.lerp(box.midright, share) * zoom
        player.button("down")
        player.button("up")
        player.wait()
    player.tap("play")
    for _ in range(2 * mission.body.length * mission.duel):
        player.app.update(1)
        player.app.update(1)
        if game.waits_for_person:
            player.view.choose(int(truth[game.run.cells[game.run.age]]))
    player.run_to_the_end()
    for _ in range(2 if mission.id == "biased-sample" else 0):
        for name in player.names("wrong")[:8]:
            player.tap(name)
            player.tap(f"card {truth[int(name.split()[1])]}")
        if not game.won:
            player.tap("play")
            player.run_to_the_end()


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_every_mission_is_won_in_turn_and_the_wins_are_kept(play, size):
    storage = Storage()
    player = play(size, storage)
    for mission in MISSIONS.values():
        assert player.game.mission == mission
        assert player.game.truth is None
        win(player)
        assert player.game.won
        assert " ".join(mission.learnt.split()[:3]) in player.reads
        if mission.id != "outguess":
            player.tap("next")
    assert all(map(play(size, storage).view.course.progress.won, MISSIONS.values()))


def test_the_start_is_calm(play):
    player = play((1280, 720))
    assert len(player.names("board")) == 15
    assert len(player.names("zone")) == 3
    assert not {"map", "network", "curves", "learning_rate"} & set(player.names(""))
    assert player.game.mission.brief in player.reads


def test_the_lazy_answer_loses_and_the_rule_stays_hidden(play):
    player = play()
    player.press(*"3" * 15, "v", "t")
    player.finish_run()
    assert player.game.finished
    assert not player.game.won
    assert player.names("truth") == player.names("next") == []
    assert player.view.course.progress.attempts(player.game.mission) == 1


def test_the_run_on_screen_is_the_one_that_was_judged(play):
    player = play(mission="drift")
    (life,) = player.finish_run()
    judged = player.game.verdict.life.meetings
    assert [(m.cell, m.kind, m.reward) for m in life.meetings] == [
        (m.cell, m.kind, m.reward) for m in judged
    ]
    assert player.game.run.cells[: len(judged)] == [m.cell for m in judged]


def test_unfinished_work_comes_back_and_two_windows_lose_no_win(play):
    storage = Storage()
    first, second = play(storage=storage), play(storage=storage, mission="3")
    win(second)
    first.press("1", "2")
    again = play(storage=storage, mission="1")
    assert again.game.board.labels == first.game.board.labels
    assert again.view.course.progress.won(MISSIONS["wrong-label"])


def test_damaged_progress_is_set_aside(play):
    storage = Storage()
    storage.put("progress.json", "{half")
    storage.put("settings.json", '{"language": [], "mission": 5}')
    player = play(storage=storage)
    assert "set aside" in player.view.notice
    assert [storage.get(key) for key in storage.keys("earlier/")] == ["{half"]


def test_the_keyboard_alone_wins_a_mission_with_a_slider(play):
    player = play(mission="learning-rate")
    player.press("left", "left", "left", "space", "k")
    player.run_to_the_end()
    assert player.game.won


def test_a_tap_on_the_curves_chooses_when_to_stop(play):
    player = play(mission="validation")
    player.tap("curves")
    assert player.game.attempt.epoch == 100


def test_the_arrows_go_on_from_the_cell_that_was_just_labelled(play):
    player = play(mission="biased-sample")
    player.finish_run()
    wrong = [int(name.split()[1]) for name in player.names("wrong")]
    player.press("right", "1", "right", "2")
    assert player.game.board.labels.cells[-2:] == tuple(wrong[:2])


def test_a_screen_reader_hears_the_state_of_play_and_can_press_things(play):
    player = play()
    host, cell = player.host, player.game.board.waiting[0]
    assert player.game.mission.brief in host.announced[0]
    assert "outer colour red" in host.announced[0]
    player.wait(0.2)
    assert len(host.announced) == 1
    assert "Label it Enemy" in [control.label for control in host.controls]
    player.send(Activated("zone 1"))
    player.wait()
    assert player.game.board.kind_of == {cell: 1}
    win(player)
    assert "You won! 100%" in host.announced[-1]


def test_nothing_moves_by_itself_under_reduced_motion(play):
    player = play(paint=True)
    player.host.reduced_motion, player.view.flowing = True, False
    player.wait()
    before = player.host.frame().copy()
    player.wait(0.2)
    assert (player.host.frame() == before).all()
