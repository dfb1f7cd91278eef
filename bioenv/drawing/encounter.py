"""One moment of the virus meeting one cell: the swim, the action and what comes of it."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from bioenv.cells import ACTIONS
from bioenv.drawing import colors
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.colors import Color, mix
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.outcome import Outcome
from bioenv.drawing.signs import verdict_sign
from bioenv.drawing.virus import Mood, draw_virus

ATTACK, DEFEND, EAT = range(len(ACTIONS))
IMPACT = 0.3  # how far into the action it lands


def ease(share: float) -> float:
    share = min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)


@dataclass(frozen=True)
class Stage:
    """Where in a box the virus meets the cell that comes after `age` others."""

    box: Rect
    age: int = 0
    color: Color = colors.VIRUS[0]

    @property
    def radius(self) -> float:
        return min(self.box.height * 0.17, self.box.width * 0.097, 52)

    def virus_at(self, swum: float = 1) -> Vec:
        start, end = (math.sin(age * 2.4) * (age > 0) for age in (self.age - 1, self.age))
        lane = (start + (end - start) * ease(swum)) * max(self.box.height / 2 - self.radius * 2, 0)
        surge = math.sin(ease(swum) * math.pi) * self.radius
        return self.box.center + Vec(surge - self.radius * 2.2, lane * 0.7)

    def cell_at(self, swum: float = 1) -> Vec:
        end = self.virus_at() + Vec(self.radius * 4.4, 0)
        return end.lerp((self.box.right + self.radius * 1.2, end.y), (1 - min(swum, 1)) ** 2)


class _Moment(NamedTuple):
    """What an effect is drawn from. It returns where the virus then is, and its mood."""

    cell: int
    virus: Vec
    at: Vec  # the cell's place
    radius: float
    before: float  # from 0 to 1, up to the impact
    after: float  # from 0 to 1, since the impact


def draw_approach(canvas: Canvas, stage: Stage, cell: int, swum: float, mood: Mood) -> None:
    """The virus swims up to a cell. `swum` runs from 0 to 1."""
    bob = Vec(0, math.sin(canvas.time * 2.6) * stage.radius * 0.07)
    virus, at = stage.virus_at(swum) + bob, stage.cell_at(swum) - bob
    for bubble in range(5):
        age = (canvas.time * 0.9 + bubble / 5) % 1
        behind = Vec(-1.4 - 2.2 * age, math.sin(bubble * 5 + age * 4) * 0.5) * stage.radius
        faded = mix(colors.MEMBRANE, colors.PLASMA, 0.4 + 0.6 * age)
        canvas.circle(virus + behind, stage.radius * (0.16 - 0.08 * age), faded, 1.5)
    canvas.glow(at, stage.radius * 1.8, colors.MEMBRANE, 0.3)
    canvas.cell(cell, at, stage.radius * 2.2)
    draw_virus(canvas, virus, stage.radius, mood, stage.color, (at - virus).angle)


def draw_action(canvas: Canvas, stage: Stage, outcome: Outcome, done: float) -> None:
    """The virus acts on the cell that it has reached. `done` runs from 0 to 1."""
    virus, at, radius = stage.virus_at(), stage.cell_at(), stage.radius
    before, after = min(done / IMPACT, 1), max(done - IMPACT, 0) / (1 - IMPACT)
    hurt = after > 0 and not outcome.right
    if hurt:
        canvas.glow(virus, radius * 3, (255, 40, 40), 1 - after**2)
        virus += Vec(math.sin(after * 38), math.cos(after * 29)) * radius * 0.2 * (1 - after)
    effect = (_attack, _defend, _eat)[outcome.action]
    virus, mood = effect(canvas, _Moment(outcome.cell, virus, at, radius, before, after))
    draw_virus(canvas, virus, radius, "hurt" if hurt else mood, stage.color)
    if after > 0:
        above = stage.virus_at() + Vec(radius * 1.9, -radius * (1.25 + 0.35 * after))
        verdict_sign(canvas, outcome.right, above, radius * 0.3)
        color = colors.WHITE if outcome.right else colors.ALARM
        above += (radius * 0.42, 0)
        canvas.text(f"{outcome.reward:+g}", above, radius * 0.6, color, bold=True)


def _attack(canvas: Canvas, moment: _Moment) -> tuple[Vec, Mood]:
    """Darts fly, and the cell bursts."""
    cell, virus, at, radius, before, after = moment
    color = colors.KIND[ATTACK]
    canvas.glow(at, radius * 2.4, color, before * (1 - after))
    if after < 0.6:
        canvas.cell(cell, at, radius * 2.2 * (1 - ease(after / 0.6) ** 3))
    if after == 0:
        for row in (-1, 0, 1):
            tip = virus.lerp(at, 0.35 + 0.5 * before) + Vec(-abs(row), row * 1.3) * radius * 0.35
            tail = [tip + Vec(-1, side * 0.12) * radius for side in (-1, 1)]
            canvas.polygon([tip, *tail], color)
    else:
        for shard in range(14):
            ray = Vec(radius, 0).rotate(shard * 137.5)
            base, size = at + ray * (1.1 + after * (0.5 + shard % 3 * 0.4)), 0.5 * (1 - after)
            side = ray.rotate(90) * size * 0.3
            shade = color if shard % 2 else colors.CYTOPLASM
            canvas.polygon([base + ray * size, base + side, base - side], shade)
    return virus + Vec(radius * 0.7 * ease(before) * (1 - ease(after)), 0), "fierce"


def _defend(canvas: Canvas, moment: _Moment) -> tuple[Vec, Mood]:
    """A shield goes up, and the cell bounces off it."""
    cell, virus, at, radius, before, after = moment
    color = colors.KIND[DEFEND]
    strength = ease(before) * (1 - ease(after * 3 - 2))
    canvas.glow(virus, radius * 2.4, color, strength * 0.8)
    for distance, degrees, width in ((1.6, 78, 0.2), (1.85, 48, 0.07)):
        span = (-degrees * strength, degrees * strength)
        canvas.arc(virus, radius * distance, span, mix(color, colors.WHITE, 0.3), radius * width)
    bounce = Vec(-1.45 * before**2 + 4 * after, 0.9 * after**2) * radius
    canvas.cell(cell, at + bounce, radius * 2.2 * (1 - ease(after * 2.5 - 1.5)))
    return virus, "braced"


def _eat(canvas: Canvas, moment: _Moment) -> tuple[Vec, Mood]:
    """The cell is drawn in and swallowed, and the virus sparkles."""
    cell, virus, at, radius, before, after = moment
    color, swallowed = colors.KIND[EAT], ease(before * 0.3 + after * 1.3)
    virus = virus + Vec(radius * 0.9 * ease(before) * (1 - ease(after * 2 - 1)), 0)
    canvas.glow(virus, radius * 2.4, color, math.sin(after * math.pi) * 0.8)
    if swallowed < 1:
        size = radius * 2.2 * (1 - 0.7 * swallowed)
        canvas.cell(cell, at.lerp(virus, swallowed * 0.85), size)
    for spark in range(9):
        ray = Vec(radius, 0).rotate(spark * 40 + after * 70) * (1.5 + 0.5 * after)
        canvas.circle(virus + ray, radius * 0.11 * math.sin(after * math.pi), color)
    return virus, "hungry" if swallowed < 1 else "happy"


def draw_energy(canvas: Canvas, box: Rect, energy: float, full: float, color: Color) -> None:
    color = color if energy > full * 0.3 else colors.ALARM
    canvas.bar(box, energy / full, color, colors.WINDOW)
    number = f"{max(energy, 0):.0f}" if full >= 10 else f"{max(energy, 0):.2g}"
    canvas.text(number, (box.right + 8, box.centery), 16, bold=True)
