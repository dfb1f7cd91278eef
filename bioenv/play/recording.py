"""Pictures of the game, made with no display: a scripted player sorts the cells and starts."""

from dataclasses import replace

from bioenv.drawing import colors
from bioenv.drawing.animation import write_gif
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.geometry import Vec
from bioenv.drawing.scene import Frame
from bioenv.files import PathLike, atomic_write
from bioenv.labels import Labels
from bioenv.play.host.headless import HeadlessHost
from bioenv.play.puppet import Puppet
from bioenv.play.state.setup import Setup
from bioenv.play.state.view import PANELS

FPS = 10
DRAGGED = 3  # cells that the film shows on their way; the others just go
SCREENSHOT_AGE = 11
FILMED_SECONDS = 6
ARROW = ((0, 0), (0, 22), (6, 17), (10, 26), (14, 24), (10, 16), (17, 16))


def save_screenshot(path: PathLike, setup: Setup, size: tuple[int, int]) -> None:
    """The virus in the middle of an action, or a mission or a challenge before its start."""
    puppet = Puppet(setup, HeadlessHost(size))
    view, game = puppet.view, puppet.view.sandbox
    if view.game is game:
        game.settle()
        view.panels = [] if view.compact else list(PANELS)
        game.start()
        run = game.run
        assert run is not None
        while not run.over and not (run.age >= SCREENSHOT_AGE and (run.acted or 0) > 0.5):
            game.settle()
            game.update(0.1)
    puppet.wait()
    with atomic_write(path) as file:
        file.write(puppet.host.png())


def save_animation(path: PathLike, setup: Setup, size: tuple[int, int]) -> None:
    board = setup.board
    extra = slice(len(board.dealt), None)  # the cells that are dealt are the first of the labels
    labels = Labels(board.labels.cells[extra], board.labels.kinds[extra], board.world)
    puppet = Puppet(replace(setup, board=replace(board, labels=labels)), HeadlessHost(size), FPS)
    view, game = puppet.view, puppet.game
    view.flowing = False
    frames: list[Frame] = []
    puppet.on_frame = lambda: frames.append(_with_pointer(puppet))

    puppet.wait(0.8)
    kinds = view.mission.mission.rule.kinds if view.mission else board.kind_of
    for place, cell in enumerate(game.board.waiting):
        if place < DRAGGED:
            puppet.drag(f"board {cell}", f"zone {kinds[cell]}", 0.8)
        else:
            game.label(cell, int(kinds[cell]))
            puppet.wait(0.2)
    if game is view.sandbox:
        view.sandbox.history.push(board)  # the order of the labels matters to some classifiers
        view.sandbox.settle()
    puppet.wait(0.6)
    if game.can_start:
        puppet.click("play", 0.5)
    puppet.leave()
    for _ in range(FILMED_SECONDS * FPS):
        puppet.wait()
    write_gif(path, frames, FPS)


def _with_pointer(puppet: Puppet) -> Frame:
    canvas = Canvas(puppet.host.painter, puppet.app.spots.zoom)
    tip = puppet.pointer / canvas.scale
    for color, zoom, shift in ((colors.WINDOW, 1.25, (-1.5, -3)), (colors.WHITE, 1, (0, 0))):
        canvas.polygon([tip + shift + Vec.of(point) * zoom for point in ARROW], color)
    return puppet.host.frame()
