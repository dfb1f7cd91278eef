"""The game's responsiveness, through its real window, event queue and worker processes.

The window is 1280x720 and drawn in software. With no display, SDL's dummy driver stands in, and the
copy to the screen is not counted.

- Start: from launching `python -m bioenv.play` to the end of its first frame, with Numba's cache
  empty.
- Drop: the press and the release arrive together, so that hovering gives no head start.
  The clock stops at the end of the first frame that shows the retrained map.
- Frames: those of the drops, and of runs in the sandbox, a race and a drifting body with the map
  and the inside open, a replay, the help, and the first mission.
- Slow agents: the longest frame in the first seconds of their training.
- Memory: the resident size of the game and its workers after 10,000 cells, less that after 2,000.
"""

import importlib.util
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks.timing import Result, Skipped, duration
from bioenv.labels import Labels
from bioenv.play import window
from bioenv.play.app import App
from bioenv.play.host import Key
from bioenv.play.state.board import Board
from bioenv.play.state.setup import Mode, make_setup
from bioenv.tasks import draw_task

import pygame  # isort: skip (after bioenv.play, which keeps it from greeting)

FRAME = 1 / window.FPS
SCENES: list[tuple[Mode, str]] = [
    ("sandbox", "space"),
    ("sandbox", "p"),
    ("sandbox", "= = d space"),
    ("race", "d space"),
    ("sandbox", "h"),
    ("missions", ""),
    ("missions", "1 2 3 space"),
]
FIRST_FRAME = """
import runpy
from bioenv.play import window
frame = window.Window.frame
window.has_display = lambda: True
window.Window.frame = lambda self, seconds: frame(self, seconds) and print(flush=True)
runpy.run_module("bioenv.play", run_name="__main__")
"""


class Player:
    """A window at 60 frames a second, which notes how long each frame took."""

    def __init__(self) -> None:
        setup = make_setup("example:colours")
        # The dummy driver's desktop is small, and would shrink the window.
        with mock.patch("pygame.display.get_desktop_sizes", return_value=[(1920, 1080)]):
            self.window = window.Window(lambda host: App(host, setup), (1280, 720))
        self.app, self.game = self.window.app, self.window.app.view.sandbox
        self.frames: list[float] = []
        self.press("v", "i")

    def frame(self) -> None:
        start = time.perf_counter()
        self.window.frame(FRAME)
        self.frames.append(time.perf_counter() - start)

    def play(self, seconds: float, until: Callable[[], bool] = lambda: False) -> None:
        for _ in range(round(seconds / FRAME)):
            self.frame()
            if until():
                return
            time.sleep(max(FRAME - self.frames[-1], 0))

    def settle(self) -> None:
        self.play(60, lambda: self.game.ready and all(p.explained for p in self.game.pupils))

    def press(self, *keys: str) -> None:
        for key in keys:
            self.app.handle(Key(key))

    def drop(self, cell: int, kind: int) -> None:
        spots = self.app.spots
        places = {spot.name: spot.box.center * spots.zoom for spot in spots.all}
        source, target = places[f"board {cell}"], places[f"zone {kind}"]
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=source, button=1))
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=target, button=1))


def run() -> Iterator[Result | Skipped]:
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ):
        if not window.has_display():
            os.environ["SDL_VIDEODRIVER"] = "dummy"
        yield _start(folder)
        with mock.patch("platformdirs.user_data_path", return_value=Path(folder)):
            player = Player()
            try:
                player.settle()
                player.frames.clear()
                yield _drops(player)
                yield _frames(player)
                yield _memory(player)
                yield from _slow_agents(player)
            finally:
                player.window.close()


def _start(folder: str) -> Result:
    seconds = []
    for launch in range(3):
        start = time.perf_counter()
        cold = {**os.environ, "NUMBA_CACHE_DIR": f"{folder}/{launch}", "XDG_DATA_HOME": folder}
        command = [sys.executable, "-c", FIRST_FRAME]
        with subprocess.Popen(command, env=cold, stdout=subprocess.PIPE) as game:
            assert game.stdout is not None
            if not game.stdout.readline():
                raise RuntimeError("the game did not start")
            seconds.append(time.perf_counter() - start)
    return Result("first frame, nothing compiled", "slowest of 3", max(seconds), "s")


def _drops(player: Player) -> Result:
    game, seconds = player.game, []
    for index in range(10):
        labels = draw_task(1, index).labels
        game.lay_out(Board(labels.cells, Labels()))
        player.play(0.1)
        for cell, kind in zip(labels.cells, labels.kinds, strict=True):
            start = time.perf_counter()
            player.drop(cell, kind)
            player.play(5, lambda: game.pupils[0].ready)
            seconds.append(time.perf_counter() - start)
            assert game.board.kind_of[cell] == kind
            player.settle()
    measured = f"median {duration(float(np.median(seconds)))} over {len(seconds)} drops"
    slow = float(np.percentile(seconds, 95))
    name = "drop to recoloured map, 95th percentile"
    return Result(name, measured, slow * 1000, "ms")


def _frames(player: Player) -> Result:
    view = player.app.view
    for mode, keys in SCENES:
        view.switch(mode)
        player.press(*keys.split())
        player.play(2.5)
    view.switch("sandbox")
    player.press("v", "i")
    frames = np.array(player.frames)
    measured = f"median {duration(float(np.median(frames)))} over {len(frames):,} frames"
    slow = float(np.percentile(frames, 99))
    return Result("frame at 1280x720, 99th percentile", measured, slow * 1000, "ms")


def _memory(player: Player) -> Result | Skipped:
    name = "memory gained from cell 2,000 to cell 10,000"
    if sys.platform != "linux":
        return Skipped(name, "it is read from /proc, which only Linux has")
    game, met, lives, sizes = player.game, 0, 0, []
    for goal in (2_000, 10_000):
        while met < goal:
            task = draw_task(2, lives)
            game.lay_out(Board.of(task.labels, task.rule))
            player.settle()
            game.start()
            assert game.run is not None
            while not game.run.over:
                player.app.update(10)
                if game.run.age % 8 == 0:
                    player.frame()
            met, lives = met + game.run.age, lives + 1
        processes = (os.getpid(), *(child.pid for child in multiprocessing.active_children()))
        pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in processes)
        sizes.append(pages * os.sysconf("SC_PAGE_SIZE") / 2**20)
    measured = f"{sizes[0]:.0f} MB, then {sizes[1]:.0f} MB"
    return Result(name, measured, sizes[1] - sizes[0], "MB")


def _slow_agents(player: Player) -> Iterator[Result | Skipped]:
    for agent, module in (("svm", "sklearn"), ("ppo", "stable_baselines3"), ("cnn", "torch")):
        name = f"longest frame while {agent} loads and learns"
        if importlib.util.find_spec(module) is None:
            yield Skipped(name, f'{module} is not installed: pip install ".[rl,vision]"')
            continue
        player.game.stop()
        player.game.pupils[0].become(agent)
        player.frames.clear()
        player.play(5, lambda: player.game.ready)
        measured = f"over {len(player.frames)} frames"
        yield Result(name, measured, max(player.frames) * 1000, "ms")
