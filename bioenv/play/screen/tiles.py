"""Where each cell lies on the map.

The cells run through outer shape, colour and spin across, and inner shape and colour down. A
table's rows are sorted, so that those which are alike lie together.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from bioenv.cells import CELL_WORLD, CELLS
from bioenv.drawing import colors
from bioenv.drawing.cells import initial
from bioenv.drawing.geometry import Point, Rect, Vec
from bioenv.drawing.signs import value_sign
from bioenv.drawing.sprites import Pixels, Sprite
from bioenv.play.screen.page import Page
from bioenv.world import Ints, World

GROUP_GAP = 3
SHARPEST = 2  # pixels to a unit


@dataclass(frozen=True, eq=False)
class Tiling:
    box: Rect
    columns: int
    rects: dict[int, Rect]  # by cell, row after row

    @cached_property
    def _middles(self) -> NDArray[np.complex128]:
        return np.array([complex(*tile.center) for tile in self.rects.values()])

    def paint(self, page: Page, shades: Pixels) -> None:
        """Each cell in its colour, as one picture: hundreds of boxes would cost a frame."""
        palette = np.full((len(shades) + 1, 4), 255, np.uint8)
        palette[:-1, :3], palette[-1, :3] = shades, colors.PANEL
        share = min(SHARPEST / page.scale, 1)
        width, height = (max(round(side * share), 1) for side in page.pixels(self.box)[2:])
        ids = _ids_by_pixel(self, (width, height))
        pixels = palette.view(np.uint32)[:, 0].take(ids)
        page.stretch(Sprite(pixels.view(np.uint8).reshape(*ids.shape, 4)), self.box)

    def cell_at(self, point: Point) -> int:
        return list(self.rects)[abs(self._middles - complex(*point)).argmin()]

    def beside(self, cell: int, right: int, down: int) -> int:
        order = list(self.rects)
        place = order.index(cell) if cell in self.rects else 0
        return order[(place + right + down * self.columns) % len(order)]


@lru_cache(maxsize=2)
def _ids_by_pixel(tiles: Tiling, size: tuple[int, int]) -> Ints:
    """The cell that each pixel shows, or -1 between two."""
    ids, box = np.full(size[::-1], -1, np.intp), tiles.box
    across, down = size[0] / box.width, size[1] / box.height
    for cell, tile in tiles.rects.items():
        left, top, width, height = tile.move(-box.left, -box.top)
        rows = slice(round(top * down), round((top + height) * down))
        ids[rows, round(left * across) : round((left + width) * across)] = cell
    return ids


@lru_cache(maxsize=2)
def tiling(world: World, area: Rect) -> Tiling:
    ids, values = world.spawnable, world.values[world.spawnable].T
    if world is CELL_WORLD:
        order, columns, gap = np.lexsort(values[[4, 2, 0, 3, 1]]), 30, GROUP_GAP
        box = Rect(area.left + 22, area.top + 28, area.width - 22, area.height - 28)
    else:
        order, box, gap = np.lexsort(values[::-1]), area, 0
        columns = math.ceil(math.sqrt(len(ids) * area.width / max(area.height, 1)))
    width = (box.width - 4 * gap) / columns
    height = (box.height - 4 * gap) / math.ceil(len(ids) / columns)
    rects = {}
    for place, cell in enumerate(ids[order].tolist()):
        down, across = divmod(place, columns)
        left = box.left + across * width + across // 6 * gap
        top = box.top + down * height + (down + 2) // 3 * gap
        rects[cell] = Rect(left, top, width, height).inflate(-1.3, -1.3)
    return Tiling(box, columns, rects)


def draw_axes(page: Page, tiles: Tiling) -> None:
    if page.world is not CELL_WORLD:
        return
    box, order = tiles.box, list(tiles.rects)
    for cell_id in order[: tiles.columns]:
        cell, tile = CELLS[cell_id], tiles.rects[cell_id]
        value_sign(page, "rotation", cell.rotation, (tile.centerx, box.top - 6), 11, colors.MUTED)
        if cell.rotation == "Left":
            at = Vec(tile.right - 4 * page.color_blind, box.top - 19)
            color = colors.CELL_ON_DARK[cell.outer_color]
            value_sign(page, "outer_shape", cell.outer_shape, at, 17, color)
            if page.color_blind:
                page.text(initial(cell.outer_color), at + Vec(8, 2), 10, bold=True)
    for cell_id in order[:: tiles.columns]:
        cell, at = CELLS[cell_id], Vec(box.left - 8, tiles.rects[cell_id].centery)
        color = colors.CELL_ON_DARK.get(cell.inner_color, colors.MUTED)
        value_sign(page, "inner_shape", cell.inner_shape, at, 12, color)
        if page.color_blind and cell.inner_shape != "None":
            page.text(initial(cell.inner_color), at - Vec(14, 0), 10, bold=True)
