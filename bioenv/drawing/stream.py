"""The living body: several cells drift through, and the virus picks one and chases it.

This is only staging. The cells are caught in the order in which the environment gives them.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from bioenv.drawing import colors
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.cards import draw_item
from bioenv.drawing.encounter import REACH, Stage, draw_wake, ease
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.virus import Mood, draw_virus
from bioenv.world import World

CHASE = 0.5  # the share of each cell's turn that the chase takes
AHEAD = 6  # cells that can be in sight
LANES = (0, -1, 0.9, -0.6, 1, -0.9, 1)  # neighbours lie far apart, so cells seldom overlap
REACHES = (0.5, 0.56, 0.49, 0.55, 0.48)  # how far across each is caught


@dataclass(frozen=True)
class Stream:
    box: Rect
    world: World
    color: colors.Color

    @cached_property
    def radius(self) -> float:
        return max(min(self.box.height * 0.16, self.box.width * 0.082, 48), 4)

    def stage(self, age: int) -> Stage:
        """Where the virus catches the cell that comes after `age` others."""
        return _stage(self.box, self.radius, self.color, self.world, age)

    def cell_at(self, age: int, clock: float, time: float) -> Vec:
        """`clock` counts turns: a cell is caught at its age plus `CHASE`."""
        turns = max(age + CHASE - clock, 0)
        drift = max(self.box.width * 0.125, self.radius * 2) * turns
        sway = math.sin(time * 1.7 + age * 2.1) * self.radius * 0.22 * min(turns * 2, 1)
        return self.stage(age).cell + Vec(drift, sway)

    def draw_coming(self, canvas: Canvas, cells: Sequence[int], age: int, clock: float) -> None:
        """Those after the one at `age`."""
        for later in reversed(range(age + 1, min(age + 1 + AHEAD, len(cells)))):
            at = self.cell_at(later, clock, canvas.time)
            if at.x < self.box.right + self.radius:
                draw_item(canvas, self.world, cells[later], at, self.radius * 1.6)

    def draw_chase(self, canvas: Canvas, cell: int, age: int, swum: float, mood: Mood) -> Vec:
        """`swum` runs from 0 to 1. Returns where the cell is."""
        radius, goal = self.radius, self.stage(age).virus
        start = self.stage(age - 1).virus if age else Vec(self.box.left, self.box.centery)
        at = self.cell_at(age, age + CHASE * swum, canvas.time)
        bob = Vec(0, math.sin(canvas.time * 2.6) * radius * 0.07)
        virus = start.lerp(goal, ease(swum * 1.25 - 0.25)) + bob  # it looks before it leaps
        draw_wake(canvas, virus, radius)
        canvas.glow(at, radius * 1.9, colors.MEMBRANE, 0.35 * swum)
        # In a few steps, as each size is a picture of its own.
        size = radius * (1.6 + 0.15 * round(4 * ease(swum * 3)))
        draw_item(canvas, self.world, cell, at, size)
        for corner in range(4):
            middle = corner * 90 + 45 + 90 * (1 - ease(swum * 2))
            ring = radius * (1.38 + 0.8 * (1 - ease(swum * 3)))
            canvas.arc(at, ring, (middle - 20, middle + 20), self.color, radius * 0.09)
        draw_virus(canvas, virus, radius, mood, self.color, (at - virus).angle)
        return at


@lru_cache(maxsize=32)
def _stage(box: Rect, radius: float, color: colors.Color, world: World, age: int) -> Stage:
    lane = LANES[age % len(LANES)]
    across = box.left + box.width * REACHES[age % len(REACHES)]
    cell = Vec(across, box.centery + lane * max(box.height / 2 - radius * 1.25, 0))
    virus = cell - Vec(radius * REACH, 0).rotate(lane * 24)
    return Stage(virus, cell, radius, color, world)
