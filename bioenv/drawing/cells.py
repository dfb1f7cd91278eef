"""Cells as pictures.

Each shape is a distance from its edge, in units of the cell's radius, and so is smooth at any
size and angle.
"""

import math
from functools import lru_cache, partial

import numpy as np

from bioenv.cells import CELL_WORLD, CELLS
from bioenv.drawing import colors
from bioenv.drawing.sprites import Field, Sprite, tinted
from bioenv.errors import check_number

RING, SQUARE, STROKE = 0.57, 0.47, 0.065  # radius, half a side, half a line's width
GAP = 0.72  # radians to each side of a ring's top
BEAD, INNER = 0.2, 0.28
ARROW_RADIUS = 0.83
ICON = 538  # the cell on the window and on the browser's tab


def spin(cell_id: int) -> int:
    """The sign with which the cell's angle changes: 1 for Left (anticlockwise), -1 for Right."""
    return 1 if CELLS[cell_id].rotation == "Left" else -1


def cell_picture(
    cell_id: int, size: int, angle: float = 0.0, *, color_blind: bool = False, arrow: bool = True
) -> Sprite:
    """A square picture of the cell, with its outer shape `angle` degrees anticlockwise.

    The arrow at the top shows the spin in a still picture. Without it, only motion does.
    """
    check_number("a cell's id", cell_id, 0, len(CELLS) - 1, whole=True)
    check_number("a cell's size", size, 1, 4096, whole=True)
    body, outer = cell_layers(cell_id, size, color_blind, arrow)
    assert outer.turned is not None
    return outer.turned(angle).over(body)


@lru_cache(maxsize=768)
def still_cell(cell_id: int, size: int, color_blind: bool) -> Sprite:
    return cell_picture(cell_id, size, 180, color_blind=color_blind)


@lru_cache(maxsize=128)
def cell_layers(
    cell_id: int, size: int, color_blind: bool, arrow: bool = True
) -> tuple[Sprite, Sprite]:
    """What stands still, and the outer shape that turns on it."""
    cell, direction = CELLS[cell_id], spin(cell_id) if arrow else 0
    palette = colors.COLOR_BLIND_CELL if color_blind else colors.CELL
    body = _still_part(size, cell.inner_shape, palette[cell.inner_color], direction)
    return body, _turning_part(cell.outer_shape, size, palette[cell.outer_color])


def initials(cell_id: int) -> str:
    """The first letters of the outer colour and, if there is an inner shape, of its colour."""
    cell = CELLS[cell_id]
    plain = cell.inner_shape == "None" or cell.inner_color == "Black"
    return initial(cell.outer_color) + ("" if plain else initial(cell.inner_color))


def initial(color: str) -> str:
    """In the player's language."""
    colours = CELL_WORLD.attribute("inner_color")
    return colours.say(colours.values.index(color))[0].upper()


@lru_cache(maxsize=256)
def shape_sprite(shape: str, outer: bool, size: int, color: colors.Color) -> Sprite:
    """An outer or inner shape by itself, as large as fits. The picture is shared."""
    if not outer and shape == "None":
        x, y, _ = _grid(size)
        return _ink(np.maximum(abs(x) - 0.5, abs(y) - 0.09), color)
    whole = round(size * (1.25 if outer else 2.7))
    whole += (whole - size) % 2
    margin = (whole - size) // 2
    distance = _outer(shape, whole, 0) if outer else _inner(shape, whole)
    return Sprite(_ink(distance, color).pixels[margin : margin + size, margin : margin + size])


@lru_cache(maxsize=32)
def _grid(size: int) -> tuple[Field, Field, Field]:
    """Each pixel's x, y (upwards) and distance from the middle, indexed by row and column."""
    steps = (np.arange(size, dtype=np.float32) + 0.5) * 2 / size - 1
    x, y = steps[None, :], -steps[:, None]
    return x, y, np.hypot(x, y)


def _ink(distance: Field, color: colors.Color) -> Sprite:
    """The colour wherever the distance is negative."""
    return tinted(0.5 - distance * (len(distance) / 2), color)


def _outer(shape: str, size: int, angle: float) -> Field:
    x, y, radius = _grid(size)
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    across, up = abs(x * cos + y * sin), y * cos - x * sin
    if shape == "Square":
        return abs(np.maximum(across, abs(up)) - SQUARE) - STROKE
    if shape == "DoubleSquare":
        straight, turned = np.maximum(across, abs(up)), (across + abs(up)) * math.sqrt(0.5)
        return np.minimum(abs(straight - SQUARE), abs(turned - SQUARE)) - STROKE * 0.75
    to_end = np.sqrt((across - RING * math.sin(GAP)) ** 2 + (up - RING * math.cos(GAP)) ** 2)
    ring = np.where(across < up * math.tan(GAP), to_end, abs(radius - RING)) - STROKE
    if shape == "Simple":
        return ring
    bead = np.sqrt(across**2 + (up - RING) ** 2) - BEAD
    return np.minimum(ring, bead if shape == "CircleFill" else abs(bead + 0.04) - 0.04)


def _inner(shape: str, size: int) -> Field:
    x, y, radius = _grid(size)
    edge = radius - INNER if "Circle" in shape else np.maximum(abs(x), abs(y)) - INNER * 0.88
    return edge if "Fill" in shape else abs(edge + 0.05) - 0.05


@lru_cache(maxsize=256)
def _still_part(size: int, shape: str, color: colors.Color, direction: int) -> Sprite:
    sprite = _bare_cell(size)
    if shape != "None":
        sprite = _ink(_inner(shape, size), color).over(sprite)
    return _arrow(size, direction).over(sprite) if direction else sprite


@lru_cache(maxsize=32)
def _bare_cell(size: int) -> Sprite:
    radius = _grid(size)[2]
    membrane = _ink(radius - 0.98, colors.MEMBRANE)
    return _ink((radius - 0.86) * min(1, 12 / size), colors.CYTOPLASM).over(membrane)


@lru_cache(maxsize=32)
def _arrow(size: int, direction: int) -> Sprite:
    x, y, radius = _grid(size)
    ahead, aside = np.arctan2(-direction * x, y) * ARROW_RADIUS, abs(radius - ARROW_RADIUS)
    shaft = np.maximum(aside - 0.035, abs(ahead + 0.05) - 0.4)
    head = np.maximum(0.28 - ahead, (aside - (0.6 - ahead) * 0.45) * 0.9)
    return _ink(np.minimum(shaft, head), (92, 70, 104))


@lru_cache(maxsize=256)
def _turning_part(shape: str, size: int, color: colors.Color) -> Sprite:
    turned = partial(_turned, shape, size, color)
    return Sprite(turned(0).pixels, turned)


def _turned(shape: str, size: int, color: colors.Color, angle: float) -> Sprite:
    return _ink(_outer(shape, size, angle), color)
