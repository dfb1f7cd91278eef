import os
import subprocess
import sys
from pathlib import Path

import pytest
from bioenv.play.state.dialogs import Line

import bioenv
from bioenv.play.host import File
from bioenv.play.state.autosave import Autosave, autosave_folder, latest_autosave

COLOURS, SPIN = (bioenv.read_labels(f"example:{name}") for name in ("colours", "spin"))


def autosaved():
    return {bioenv.read_labels(path) for path in autosave_folder().iterdir()}


def test_save_and_open(play):
    Path("class").mkdir()
    player = play(labels="example:colours")
    player.click("save")
    player.click("choice class/")
    player.type("mine")
    assert bioenv.read_labels("class/mine.csv") == COLOURS
    player.press("n", "ctrl+o")
    player.click("choice mine.csv")
    assert player.game.board.labels == COLOURS


def test_saving_never_replaces_a_file_unasked(play):
    Path("mine.csv").write_text("precious")
    player = play(labels="example:colours")
    player.press("ctrl+s")
    player.click("choice mine.csv")
    assert player.view.dialog.line.text == "mine.csv"
    player.press(*["return"] * 5)
    assert Path("mine.csv").read_text() == "precious"
    player.click("choice Replace it")
    assert bioenv.read_labels("mine.csv") == COLOURS


@pytest.mark.parametrize("name", ["x" * 5000, "file.txt/under", "~nobody-at-all/" + "x" * 300, ""])
@pytest.mark.parametrize("key", ["ctrl+s", "ctrl+o"])
def test_a_bad_name_is_explained_in_the_dialog(play, key, name):
    Path("file.txt").touch()
    player = play(labels="example:colours", agent="id3")
    player.press(key)
    player.type(name)
    assert player.view.dialog.error
    assert player.game.board.labels == COLOURS


def test_a_dropped_file_opens_and_a_bad_one_changes_nothing(play):
    bioenv.write_labels("spin.csv", SPIN)
    Path("bad.csv").write_text("hello")
    player = play(labels="example:colours")
    player.send(File("bad.csv", b"hello"))
    assert "bad.csv" in player.view.notice
    assert player.game.board.labels == COLOURS
    player.send(File("spin.csv", Path("spin.csv").read_bytes()))
    assert player.game.board.labels == SPIN


def test_two_windows_and_a_fresh_deal_lose_no_autosave():
    first, second = Autosave(bioenv.Labels()), Autosave(bioenv.Labels())
    one = bioenv.Labels((6,), (1,))
    for labels in (COLOURS.without(14), COLOURS, COLOURS.without(0), bioenv.Labels(), one):
        first.keep(labels)
    second.keep(SPIN)
    first.finish()
    second.finish()
    assert autosaved() == {COLOURS, COLOURS.without(0), SPIN, one}


def test_the_last_labels_come_back(play):
    autosave = Autosave(bioenv.Labels())
    autosave.keep(SPIN)
    autosave.finish()
    player = play()
    player.view.earlier_labels = latest_autosave()
    player.wait()
    player.click("resume")
    assert player.game.board.labels == SPIN


def test_an_autosave_that_cannot_use_its_folder_says_where_it_went(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    Path("data").touch()
    autosave = Autosave(bioenv.Labels())
    autosave.keep(SPIN)
    autosave.finish()
    assert bioenv.read_labels(autosave.path) == SPIN
    assert str(autosave.path) in autosave.trouble


@pytest.mark.skipif(sys.platform != "linux", reason="the data folder is set through XDG_DATA_HOME")
def test_a_crash_loses_no_label(tmp_path):
    script = """
import pygame
from bioenv.play import app, window
from bioenv.play.state.setup import make_setup
pygame.display.init()
app.App.update = lambda *_: 1 / 0
for key in (pygame.K_1, pygame.K_3):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0, scancode=0, unicode=''))
window.play(app.App, (800, 500))
"""
    home = {**os.environ, "XDG_DATA_HOME": str(tmp_path)}
    crash = subprocess.run([sys.executable, "-c", script], env=home, capture_output=True, text=True)
    assert "ZeroDivisionError" in crash.stderr
    (path,) = tmp_path.glob("bioenv/autosave/*.csv")
    assert bioenv.read_labels(path).kinds == (0, 2)
    assert str(path) in crash.stderr


def test_editing_a_line():
    line = Line("abc")
    line.move(-1)
    line.erase(-1)
    line.insert("X\n")
    line.erase(1)
    line.move(-99)
    line.erase(-1)
    assert (line.text, line.cursor) == ("aX ", 0)
