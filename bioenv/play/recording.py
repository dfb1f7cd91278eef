"""Pictures of the game, made with no display: a scripted player sorts the cells and starts."""

from dataclasses import replace

from bioenv.drawing import colors
from bioenv.drawing.animation import write_gif
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.geometry import Vec
from bioenv.drawing.scene import Frame
from bioenv.files import PathLike, atomic_write
from bioenv.labels import Labels
from bioenv.play.puppet import Puppet
from bioenv.play.state.setup import Setup

FPS = 10
DRAGGED = 3  # cells that the film shows on their way; the others just go
SCREENSHOT_AGE = 11
FILMED_CELLS = 4
ARROW = ((0, 0), (0, 22), (6, 17), (10, 26), (14, 24), (10, 16), (17, 16))


def save_screenshot(path: PathLike, setup: Setup, size: tuple[int, int], color_blind: bool) -> None:
    """The virus in the middle of an action, or a challenge before its start."""
    puppet = Puppet(setup, size, color_blind)
    game = puppet.game
    game.settle()
    if game.editable:
        game.start()
        run = game.run
        assert run is not None
        while not run.over and not (run.age >= SCREENSHOT_AGE and (run.acted or 0) > 0.5):
            game.settle()
            game.update(0.1)
    puppet.wait()
    with atomic_write(path) as file:
        file.write(puppet.host.png())


def save_animation(path: PathLike, setup: Setup, size: tuple[int, int], color_blind: bool) -> None:
    board = setup.board
    unsorted = replace(board, labels=_without(board.labels, board.dealt))
    puppet = Puppet(replace(setup, board=unsorted), size, color_blind, FPS)
    game = puppet.game
    puppet.view.flowing = False
    frames: list[Frame] = []
    puppet.on_frame = lambda: frames.append(_with_pointer(puppet))

    puppet.wait(0.8)
    order = sorted(board.dealt, key=lambda cell: board.zone(board.kind_of[cell]).index(cell))
    for place, cell in enumerate(order if game.editable else ()):
        if place < DRAGGED:
            puppet.drag(f"board {cell}", f"zone {board.kind_of[cell]}", 0.8)
        else:
            game.label(cell, board.kind_of[cell])
            puppet.wait(0.2)
    game.edit(board)  # the order of the labels matters to some classifiers
    game.settle()
    puppet.wait()
    puppet.click("play", 0.5)
    puppet.leave()
    while game.editable and game.run and not game.run.over and game.run.age < FILMED_CELLS:
        game.settle()
        puppet.wait()
    puppet.wait(0 if game.editable else 2)
    write_gif(path, frames, FPS)


def _without(labels: Labels, cells: tuple[int, ...]) -> Labels:
    """The cells that are dealt are the first of the labels."""
    return Labels(labels.cells[len(cells) :], labels.kinds[len(cells) :])


def _with_pointer(puppet: Puppet) -> Frame:
    canvas = Canvas(puppet.host.painter, puppet.app.spots.scale)
    tip = puppet.pointer / canvas.scale
    for color, zoom, shift in ((colors.WINDOW, 1.25, (-1.5, -3)), (colors.WHITE, 1, (0, 0))):
        canvas.polygon([tip + shift + Vec.of(point) * zoom for point in ARROW], color)
    return puppet.host.frame()
