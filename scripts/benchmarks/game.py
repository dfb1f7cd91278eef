"""The game's responsiveness, through its real window, event queue and worker processes.

The window is 1280x720 and drawn in software. With no display, SDL's dummy driver stands in, and the
copy to the screen is not counted.

- Start: from launching `python -m bioenv.play` to its first picture, with Numba's cache empty.
- Drop: the press and the release arrive together, so that hovering gives no head start.
  The clock stops at the end of the first frame that shows the retrained map.
- Frames: those of the drops, and of runs in the sandbox, a race and a drifting body with the map
  and the inside open, a replay, the help, and the first mission.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks.timing import Result, duration
from bioenv.labels import Labels
from bioenv.play.app import App
from bioenv.play.host import Key
from bioenv.play.state.board import Board
from bioenv.play.state.setup import Mode, make_setup
from bioenv.play.window import FPS, Window, has_display
from bioenv.tasks import draw_task

import pygame  # isort: skip (after bioenv.play, which keeps it from greeting)

SCENES: list[tuple[Mode, str]] = [
    ("sandbox", "space"),
    ("sandbox", "p"),
    ("sandbox", "= = d space"),
    ("race", "d space"),
    ("sandbox", "h"),
    ("missions", ""),
    ("missions", "1 2 3 space"),
]
FIRST_PICTURE = """
import os, runpy
from bioenv.play import window
window.has_display = lambda: True
window.desktop.DesktopHost.show = lambda host: os._exit(0)
runpy.run_module("bioenv.play", run_name="__main__")
"""


class Player:
    """Plays a window at its frame rate, and notes how long each frame took."""

    def __init__(self, window: Window[App]) -> None:
        self.window, self.app, self.game = window, window.app, window.app.view.sandbox
        self.frames: list[float] = []

    def play(self, seconds: float, until: Callable[[], bool] = lambda: False) -> None:
        for _ in range(round(seconds * FPS)):
            start = time.perf_counter()
            self.window.frame(1 / FPS)
            self.frames.append(time.perf_counter() - start)
            if until():
                return
            time.sleep(max(1 / FPS - self.frames[-1], 0))

    def settle(self) -> None:
        self.play(60, lambda: self.game.ready and self.game.pupils[0].explained)

    def press(self, keys: str) -> None:
        for key in keys.split():
            self.app.handle(Key(key))

    def drop(self, cell: int, kind: int) -> float:
        """Returns the seconds until the map shows what was learnt from it."""
        spots = self.app.spots
        places = {spot.name: spot.box.center * spots.zoom for spot in spots.all}
        start = time.perf_counter()
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=places[f"board {cell}"]))
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=places[f"zone {kind}"]))
        self.play(5, lambda: self.game.pupils[0].ready)
        seconds = time.perf_counter() - start
        assert self.game.board.kind_of[cell] == kind
        self.settle()
        return seconds


def run() -> Iterator[Result]:
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, {} if has_display() else {"SDL_VIDEODRIVER": "dummy"}),
        mock.patch("platformdirs.user_data_path", return_value=Path(folder)),
        # The dummy driver's desktop is small, and would shrink the window.
        mock.patch("pygame.display.get_desktop_sizes", return_value=[(1920, 1080)]),
    ):
        yield _result("launch to first picture", [_launch(f"{folder}/{n}") for n in range(5)], 100)
        window = Window(lambda host: App(host, make_setup("example:colours")), (1280, 720))
        try:
            yield from _play(Player(window))
        finally:
            window.close()


def _launch(folder: str) -> float:
    fresh = {**os.environ, "NUMBA_CACHE_DIR": folder, "XDG_DATA_HOME": folder}
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", FIRST_PICTURE], env=fresh, check=True)
    return time.perf_counter() - start


def _play(player: Player) -> Iterator[Result]:
    player.press("v i")
    player.settle()
    player.frames.clear()
    drops: list[float] = []
    for index in range(10):
        labels = draw_task(1, index).labels
        player.game.lay_out(Board(labels.cells, Labels()))
        player.play(0.1)
        drops += map(player.drop, labels.cells, labels.kinds, strict=True)
    yield _result("drop to recoloured map", drops, 95)
    for mode, keys in SCENES:
        player.app.view.switch(mode)
        player.press(keys)
        player.play(2.5)
    yield _result("frame at 1280x720", player.frames, 99)


def _result(name: str, seconds: list[float], percentile: int) -> Result:
    measured = f"median {duration(float(np.median(seconds)))} of {len(seconds):,}"
    slow = float(np.percentile(seconds, percentile))
    return Result(f"{name}, {percentile}th percentile", measured, slow * 1000, "ms")
