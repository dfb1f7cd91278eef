"""The inside of the body: a blood vessel that flows and beats."""

import math
from functools import lru_cache

import numpy as np

from bioenv.drawing import colors
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.colors import mix
from bioenv.drawing.geometry import Rect
from bioenv.drawing.sprites import Sprite, disc, from_middle, tinted

BEAT = 1.1  # seconds
WALL_CELL = 74  # units from one cell of the wall to the next
# The depth, the speed and the colour of each row of them.
WALLS = ((12, 20, mix(colors.PLASMA, colors.TISSUE, 0.3)), (27, 34, colors.TISSUE))
# Where each drifting corpuscle starts, across and down, and how near it is.
CORPUSCLES = sorted(np.random.default_rng(4).random((22, 3)).tolist(), key=lambda row: row[2])


def draw_vessel(canvas: Canvas, box: Rect, flowing: bool = True) -> None:
    time = canvas.time if flowing else 0
    canvas.stretch(_plasma(), box)
    beat = math.sin(time * math.tau / BEAT)
    flow = time + beat * 0.1  # the blood surges with each beat
    (left, top, width, height), bottom = box, box.bottom
    span, scale, paint = width + 80, canvas.scale, canvas.painter.sprite  # for some 70 sprites
    for (across, down, near), picture in zip(CORPUSCLES, _corpuscles(scale), strict=True):
        x = left - 40 + (across * span - flow * (14 + 46 * near)) % span
        y = top + down * height + 7 * math.sin(flow * 0.8 + across * 40)
        paint(picture, x * scale, y * scale, 0, 1)
    for depth, speed, color in WALLS:
        picture = _wall_cell(round(WALL_CELL * 0.6 * scale), color)
        first, shift = divmod(flow * speed, WALL_CELL)
        for place in range(int(width / WALL_CELL) + 3):
            x = (left + (place - 0.5) * WALL_CELL - shift) * scale
            outside = depth + 4 * math.sin((first + place) * 2.1) - 2 * beat
            paint(picture, x, (top - outside) * scale, 0, 1)
            paint(picture, x, (bottom + outside) * scale, 0, 1)


@lru_cache(maxsize=1)
def _plasma() -> Sprite:
    steps = np.linspace(-1, 1, 48)
    dark = (0.35 * steps**2 + 0.75 * steps[:, None] ** 2).clip(max=1)[..., None]
    shades = (1 - dark) * colors.PLASMA + dark * colors.DEEP_PLASMA
    return Sprite(np.insert(shades, 3, 255, axis=2).astype(np.uint8))


@lru_cache(maxsize=3)
def _corpuscles(scale: float) -> tuple[Sprite, ...]:
    return tuple(_corpuscle(round((6 + 20 * near**2) * scale), near) for *_, near in CORPUSCLES)


@lru_cache(maxsize=64)
def _corpuscle(radius: int, near: float) -> Sprite:
    """A dented disc, seen at a slant."""
    steps = np.arange(2 * radius) + 0.5 - radius
    turned = (steps + 1j * steps[:, None]) * np.exp(1j * math.radians(near * 4000))
    distance = np.hypot(turned.real, turned.imag / 0.7)
    dent = tinted(0.5 + radius * 0.55 - distance, (150, 34, 68))
    pixels = dent.over(tinted(0.5 + radius - distance, (206, 58, 88))).pixels
    pixels[..., 3] = pixels[..., 3] * ((34 + 50 * near) / 255)
    return Sprite(pixels)


@lru_cache(maxsize=4)
def _wall_cell(radius: int, color: colors.Color) -> Sprite:
    inside = tinted(0.5 + radius * 0.91 - from_middle(radius), mix(color, colors.DEEP_PLASMA, 0.3))
    return inside.over(disc(radius, color))
