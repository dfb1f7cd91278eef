"""Where each cell lies on the map.

The cells run through outer shape, colour and spin across, and inner shape and colour down. A
table's rows are sorted, so that those which are alike lie together.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bioenv.cells import CELL_WORLD, CELLS
from bioenv.drawing import colors
from bioenv.drawing.cells import initial
from bioenv.drawing.geometry import Point, Rect, Vec
from bioenv.drawing.signs import value_sign
from bioenv.play.screen.page import Page
from bioenv.world import World

GROUP_GAP = 3


@dataclass(frozen=True, eq=False)
class Tiling:
    box: Rect
    columns: int
    rects: dict[int, Rect]  # by cell, row after row

    def cell_at(self, point: Point) -> int:
        return min(self.rects, key=lambda cell: self.rects[cell].center.distance_to(point))

    def beside(self, cell: int, right: int, down: int) -> int:
        order = list(self.rects)
        place = order.index(cell) if cell in self.rects else 0
        return order[(place + right + down * self.columns) % len(order)]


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
