"""A cell, a card or a rule as a PNG file, for printouts and notebooks. No window opens."""

from collections.abc import Callable

from bioenv.cells import CELL_WORLD
from bioenv.drawing import colors
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.cards import card_size, draw_card
from bioenv.drawing.cells import cell_picture
from bioenv.drawing.geometry import Point
from bioenv.drawing.rules import draw_rule, rule_height
from bioenv.drawing.sprites import png
from bioenv.rules import Rule
from bioenv.world import World

MARGIN = 10


def item_png(world: World, item: int, size: int = 128) -> bytes:
    """A cell, `size` pixels square and clear around it; or a card, `size` pixels for each 128."""
    if world is CELL_WORLD:
        return png(cell_picture(item, size, 180).pixels)
    canvas, finish = _sheet(card_size(world), size / 128, colors.WHITE)
    draw_card(canvas, world, item, canvas.area)
    return finish()


def rule_png(rule: Rule, width: int = 560, scale: float = 2) -> bytes:
    """`width` is in the units of a web page, each of which gets `scale` pixels."""
    ruler, _ = _sheet((1, 1), scale, colors.PANEL)
    height = rule_height(ruler, rule, width - 2 * MARGIN)
    canvas, finish = _sheet((width, height + 2 * MARGIN - 4), scale, colors.PANEL)
    draw_rule(canvas, rule, canvas.area.inflate(-2 * MARGIN, -2 * MARGIN))
    return finish()


def _sheet(size: Point, scale: float, color: colors.Color) -> tuple[Canvas, Callable[[], bytes]]:
    from bioenv.drawing.raster import Raster  # pygame, which a cell does without

    raster = Raster((round(size[0] * scale), round(size[1] * scale)))
    canvas = Canvas(raster, scale)
    canvas.fill(color)
    return canvas, lambda: png(raster.pixels())
