"""One moment of the virus meeting one cell: the action, and what comes of it."""

import math
from dataclasses import dataclass

from bioenv.drawing import colors
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.cards import draw_item
from bioenv.drawing.colors import Color, mix
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.outcome import Outcome
from bioenv.drawing.signs import verdict_sign
from bioenv.drawing.virus import Mood, draw_virus
from bioenv.world import World

IMPACT = 0.3  # how far into the action it lands
REACH = 3.7  # from the virus to the cell, in radii of the virus


def ease(share: float) -> float:
    share = min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)


@dataclass(frozen=True)
class Stage:
    """Where the virus and the cell are when they meet."""

    virus: Vec
    cell: Vec
    radius: float
    color: Color
    world: World

    @property
    def ahead(self) -> Vec:
        """One radius towards the cell."""
        return Vec(self.radius, 0).rotate((self.cell - self.virus).angle)


@dataclass(frozen=True)
class _Moment:
    """What an effect is drawn from. It returns how far the virus has lunged, and its mood."""

    canvas: Canvas
    stage: Stage
    item: int
    color: Color
    before: float  # from 0 to 1, up to the impact
    after: float  # from 0 to 1, since the impact

    def draw_cell(self, at: Vec, share: float) -> None:
        if share > 0.1:  # in a few steps, as each size is a picture of its own
            size = self.stage.radius * 2.2 * round(share * 8) / 8
            draw_item(self.canvas, self.stage.world, self.item, at, size)


def draw_wake(canvas: Canvas, virus: Vec, radius: float) -> None:
    for bubble in range(5):
        age = (canvas.time * 0.9 + bubble / 5) % 1
        behind = Vec(-1.4 - 2.2 * age, math.sin(bubble * 5 + age * 4) * 0.5) * radius
        faded = mix(colors.MEMBRANE, colors.PLASMA, 0.4 + 0.6 * age)
        canvas.circle(virus + behind, radius * (0.16 - 0.08 * age), faded, 1.5)


def draw_facing(canvas: Canvas, stage: Stage, cell: int, mood: Mood) -> None:
    """The virus in front of a cell, with nothing happening."""
    draw_wake(canvas, stage.virus, stage.radius)
    canvas.glow(stage.cell, stage.radius * 1.8, colors.MEMBRANE, 0.3)
    draw_item(canvas, stage.world, cell, stage.cell, stage.radius * 2.2)
    draw_virus(canvas, stage.virus, stage.radius, mood, stage.color, stage.ahead.angle)


def draw_action(canvas: Canvas, stage: Stage, outcome: Outcome, done: float) -> None:
    """The virus acts on the cell that it has reached. `done` runs from 0 to 1."""
    virus, radius = stage.virus, stage.radius
    before, after = min(done / IMPACT, 1), max(done - IMPACT, 0) / (1 - IMPACT)
    hurt = after > 0 and not outcome.right and outcome.kind is not None
    if hurt:
        canvas.glow(virus, radius * 3, (255, 40, 40), 1 - after**2)
        virus += Vec(math.sin(after * 38), math.cos(after * 29)) * radius * 0.2 * (1 - after)
    effect = (_strike, _shield, _swallow)[outcome.action % 3]
    color = colors.of_kind(outcome.action)
    lunge, mood = effect(_Moment(canvas, stage, outcome.cell, color, before, after))
    mood = "hurt" if hurt else mood
    draw_virus(canvas, virus + stage.ahead * lunge, radius, mood, stage.color, stage.ahead.angle)
    if after > 0:
        draw_payoff(canvas, stage, outcome, after)


def draw_payoff(canvas: Canvas, stage: Stage, outcome: Outcome, risen: float) -> None:
    radius = max(stage.radius, 28)
    side = 1 if stage.ahead.y < -0.1 else -1  # towards the middle of the body
    at = stage.virus.lerp(stage.cell, 0.45) + Vec(0, side * radius * (1.2 + 0.35 * risen))
    verdict_sign(canvas, None if outcome.kind is None else outcome.right, at, radius * 0.34)
    if outcome.kind is not None:
        color = colors.WHITE if outcome.right else colors.ALARM
        words = f"{outcome.reward:+g}"
        canvas.text(words, at + Vec(radius * 0.46, 0), radius * 0.66, color, bold=True)


def _strike(moment: _Moment) -> tuple[float, Mood]:
    """Darts fly, and the cell bursts."""
    canvas, stage, before, after = moment.canvas, moment.stage, moment.before, moment.after
    ahead, aside = stage.ahead, stage.ahead.rotate(90)
    canvas.glow(stage.cell, stage.radius * 2.4, moment.color, before * (1 - after))
    moment.draw_cell(stage.cell, 1 - ease(after / 0.6) ** 3)
    if after == 0:
        for row in (-1, 0, 1):
            tip = stage.virus.lerp(stage.cell, 0.35 + 0.5 * before)
            tip += (aside * row * 1.3 - ahead * abs(row)) * 0.35
            tail = [tip - ahead + aside * side * 0.12 for side in (-1, 1)]
            canvas.polygon([tip, *tail], moment.color)
    else:
        for shard in range(14):
            ray, size = ahead.rotate(shard * 137.5), 0.5 * (1 - after)
            base = stage.cell + ray * (1.1 + after * (0.5 + shard % 3 * 0.4))
            side = ray.rotate(90) * size * 0.3
            shade = moment.color if shard % 2 else colors.CYTOPLASM
            canvas.polygon([base + ray * size, base + side, base - side], shade)
    return 0.7 * ease(before) * (1 - ease(after)), "fierce"


def _shield(moment: _Moment) -> tuple[float, Mood]:
    """A shield goes up, and the cell bounces off it."""
    canvas, stage, before, after = moment.canvas, moment.stage, moment.before, moment.after
    strength, heading = ease(before) * (1 - ease(after * 3 - 2)), stage.ahead.angle
    canvas.glow(stage.virus, stage.radius * 2.4, moment.color, strength * 0.8)
    for distance, degrees, width in ((1.6, 78, 0.2), (1.85, 48, 0.07)):
        span = (heading - degrees * strength, heading + degrees * strength)
        shine = mix(moment.color, colors.WHITE, 0.3)
        canvas.arc(stage.virus, stage.radius * distance, span, shine, stage.radius * width)
    bounce = stage.ahead * (3.2 * after - 0.75 * before**2)
    moment.draw_cell(stage.cell + bounce, 1 - ease(after * 2.5 - 1.5))
    return 0, "braced"


def _swallow(moment: _Moment) -> tuple[float, Mood]:
    """The cell is drawn in and swallowed, and the virus sparkles."""
    canvas, stage, before, after = moment.canvas, moment.stage, moment.before, moment.after
    swallowed, sparkle = ease(before * 0.3 + after * 1.3), math.sin(after * math.pi)
    lunge = 0.9 * ease(before) * (1 - ease(after * 2 - 1))
    virus = stage.virus + stage.ahead * lunge
    canvas.glow(virus, stage.radius * 2.4, moment.color, sparkle * 0.8)
    if swallowed < 1:
        moment.draw_cell(stage.cell.lerp(virus, swallowed * 0.85), 1 - 0.7 * swallowed)
    for spark in range(9):
        ray = stage.ahead.rotate(spark * 40 + after * 70) * (1.5 + 0.5 * after)
        canvas.circle(virus + ray, stage.radius * 0.11 * sparkle, moment.color)
    return lunge, "hungry" if swallowed < 1 else "happy"


def draw_energy(canvas: Canvas, box: Rect, energy: float, full: float, color: Color) -> None:
    color = color if energy > full * 0.3 else colors.ALARM
    canvas.bar(box, energy / full, color, colors.WINDOW)
    number = f"{max(energy, 0):.0f}" if full >= 10 else f"{max(energy, 0):.2g}"
    canvas.text(number, (box.right + 8, box.centery), 16, bold=True)
