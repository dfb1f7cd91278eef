"""Photographs of cells: two frames of the game's drawing, at a random angle and offset, with noise.

Drawing a sprite takes far longer than a step should. So every outer shape is drawn once at every
angle, and every inner shape once, and a photograph is the sum of one of each and some noise.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bioenv.cells import CELLS, Cell
from bioenv.drawing.cells import cell_picture, spin
from bioenv.drawing.colors import PLASMA
from bioenv.errors import BioenvError, check_number
from bioenv.jit import compiled
from bioenv.pictures.prepare import Pictures

ANGLES = 90  # in a full circle
# The outer shape turns 12 degrees between the frames. DoubleSquare repeats every 45, so a turn of
# 22.5 would look the same in both directions, and about half of that is the clearest.
TURN = 3
NOISE_STARTS = 2**20  # a photograph's noise is a stretch of one long Gaussian sequence


@dataclass(frozen=True)
class Camera:
    size: int = 48  # pixels along each side
    offset: float = 0.1  # the furthest a cell lies from the middle, as a share of the side
    noise: float = 12.0  # standard deviation, on the scale of 0 to 255

    def __post_init__(self) -> None:
        check_number("size", self.size, 16, 128, whole=True)
        check_number("offset", self.offset, 0, 0.25)
        check_number("noise", self.noise, 0, 255)

    @property
    def shape(self) -> tuple[int, int, int]:
        """Height, width, and the RGB of the first frame followed by the RGB of the second."""
        return self.size, self.size, 6

    def snap(self, cell: int, rng: np.random.Generator) -> NDArray[np.uint8]:
        """One photograph of the cell with this id."""
        look = _looks(self.size, self.offset)[cell]
        return _expose(*look, _grain(self.size, self.noise), self.size, rng.random())

    def photograph(self, cells: ArrayLike, rng: np.random.Generator) -> Pictures:
        """One photograph for each cell id."""
        ids = np.asarray(cells)
        if ids.ndim != 1 or not np.isin(ids, range(len(CELLS))).all():
            raise BioenvError(f"cells must be a list of ids from 0 to {len(CELLS) - 1}")
        pictures = np.empty((len(ids), *self.shape), np.uint8)
        for row, cell in enumerate(ids.astype(int).tolist()):
            pictures[row] = self.snap(cell, rng)
        return pictures


class Look(NamedTuple):
    """One cell, drawn with a margin on every side. A row holds all channels of its pixels."""

    outer: NDArray[np.uint8]  # (angles, side, side * 3): the cell without its inner shape
    inner: NDArray[np.int16]  # (side, side * 6): what the inner shape adds to both frames
    spin: int


@lru_cache(maxsize=4)
def _looks(size: int, offset: float) -> list[Look]:
    margin = int(size * offset)
    side, plain = size + 2 * margin, CELLS[0]

    def frame(cell: Cell, angle: float = 0.0) -> NDArray[np.uint8]:
        picture = np.full((side, side, 3), PLASMA, np.uint8)
        sprite = cell_picture(cell.id, size, angle, arrow=False)
        picture[margin : margin + size, margin : margin + size] = sprite.on(PLASMA)
        return picture

    @cache
    def outer(shape: str, color: str) -> NDArray[np.uint8]:
        cell = plain._replace(outer_shape=shape, outer_color=color)
        frames = np.array([frame(cell, 360 * step / ANGLES) for step in range(ANGLES)])
        return frames.reshape(ANGLES, side, -1)

    @cache
    def inner(shape: str, color: str) -> NDArray[np.int16]:
        cell = plain._replace(inner_shape=shape, inner_color=color)
        change = frame(cell).astype(np.int16) - frame(plain)
        return np.tile(change, 2).reshape(side, -1)

    return [
        Look(outer(c.outer_shape, c.outer_color), inner(c.inner_shape, c.inner_color), spin(c.id))
        for c in CELLS
    ]


@lru_cache(maxsize=4)
def _grain(size: int, noise: float) -> NDArray[np.int16]:
    values = np.random.default_rng(0).normal(0, noise, NOISE_STARTS + size * size * 6)
    return values.round().astype(np.int16)


@compiled()
def _expose(
    outer: NDArray[np.uint8],
    inner: NDArray[np.int16],
    spin: int,
    grain: NDArray[np.int16],
    size: int,
    luck: float,
) -> NDArray[np.uint8]:
    # The 53 random bits of one float make every choice, which is cheaper than four draws.
    places = len(inner) - size + 1
    choice, angle = divmod(int(luck * 2.0**53), ANGLES)
    choice, top = divmod(choice, places)
    choice, left = divmod(choice, places)
    grain = grain[choice % NOISE_STARTS :]

    first, second = outer[angle], outer[(angle + spin * TURN) % ANGLES]
    picture = np.empty((size, size * 6), np.uint8)
    for y in range(size):
        row, before, after = picture[y], first[top + y, 3 * left :], second[top + y, 3 * left :]
        for x in range(size):
            for channel in range(3):
                row[6 * x + channel] = before[3 * x + channel]
                row[6 * x + 3 + channel] = after[3 * x + channel]
        still, noise = inner[top + y, 6 * left :], grain[y * size * 6 :]
        for i in range(size * 6):
            value = np.int16(row[i] + still[i] + noise[i])
            row[i] = min(max(value, np.int16(0)), np.int16(255))
    return picture.reshape(size, size, 6)
