"""The real window, event queue and worker processes."""

import multiprocessing
import time
from pathlib import Path

import pygame
import pytest

import bioenv
from bioenv.play.app import App
from bioenv.play.state.setup import make_setup
from bioenv.play.window import Window
from bioenv.tables import EXAMPLES

AGENTS = """
import os, pathlib

class Stuck:
    def fit(self, X, y):
        pathlib.Path("fitting").touch()
        sum(range(10**15))  # holds the interpreter's lock
    def predict(self, X): ...

class Crashes(Stuck):
    def fit(self, X, y):
        os._exit(1)
"""


@pytest.fixture
def open_window(monkeypatch, tmp_path):
    Path("awkward.py").write_text(AGENTS)
    monkeypatch.syspath_prepend(tmp_path)
    windows = []

    def open_window(**options):
        pygame.display.init()
        pygame.event.clear()
        windows.append(Window(lambda host: App(host, make_setup(**options)), (800, 500)))
        return windows[-1]

    yield open_window
    for window in windows:
        window.close()


def run_until(window, condition):
    for _ in range(2400):
        assert window.frame(0.1)
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


def post(event_type, **details):
    pygame.event.post(pygame.Event(event_type, details))


def test_a_whole_game_through_the_event_queue(open_window):
    window = open_window(agent="majority")
    app = window.app
    for place, cell in enumerate(app.view.game.board.dealt):
        window.frame(0.1)
        source, target = (
            pygame.Vector2(app.spots.named(name).box.center) * app.spots.zoom
            for name in (f"board {cell}", f"zone {place % 3}")
        )
        post(pygame.MOUSEBUTTONDOWN, pos=source, button=1)
        post(pygame.MOUSEMOTION, pos=target)
        post(pygame.MOUSEBUTTONUP, pos=target, button=1)
    for key in (pygame.K_SPACE, *[pygame.K_EQUALS] * 6):
        post(pygame.KEYDOWN, key=key, mod=0, scancode=0, unicode="")
    run_until(window, lambda: app.view.game.run.over)
    assert app.view.game.run.lives[0].died
    post(pygame.QUIT)
    assert not window.frame(0.1)
    (autosave,) = Path("data/autosave").iterdir()
    assert bioenv.read_labels(autosave).kinds == (0, 1, 2) * 5


def test_an_agent_that_hangs_or_crashes_leaves_the_game_playable(open_window):
    others = set(multiprocessing.active_children())
    window = open_window(rule="list:7", agent="awkward:Stuck")
    pupil = window.app.view.pupil
    run_until(window, Path("fitting").exists)
    (stuck,) = set(multiprocessing.active_children()) - others
    pupil.become("awkward:Crashes")
    run_until(window, lambda: "crashed" in pupil.trouble)
    assert not stuck.is_alive()
    pupil.become("id3")
    run_until(window, lambda: pupil.ready and pupil.inside)


def test_an_unknown_agent_at_the_start_is_an_error(open_window):
    with pytest.raises(bioenv.BioenvError, match="Did you mean mlp"):
        run_until(open_window(rule="list:7", agent="mpl"), lambda: False)


def test_a_dropped_table_is_read_while_the_game_goes_on(open_window):
    window = open_window(agent="majority")
    view = window.app.view
    post(pygame.DROPFILE, file=str(EXAMPLES["potions"]))
    window.frame(0.1)
    assert "Opening potions" in view.errand.notice
    run_until(window, lambda: view.dialog)
    assert view.game.world == bioenv.read_world("example:potions")


def test_a_mission_is_judged_in_the_background(open_window):
    window = open_window(mission="wrong-label")
    game = window.app.view.game
    game.start()
    assert game.judging
    run_until(window, lambda: game.skip() or game.finished)
    assert game.verdict.life.died == game.run.lives[0].died
    assert window.app.view.course.progress.attempts(game.mission) == 1
