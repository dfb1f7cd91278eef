"""The virus, and its moods."""

import math
from typing import Literal

from bioenv.drawing import colors
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.colors import Color, mix
from bioenv.drawing.geometry import Rect, Vec

Mood = Literal["calm", "worried", "fierce", "braced", "hungry", "happy", "hurt", "dead"]

SPIKES = 11
INK = (30, 34, 26)


def draw_virus(
    canvas: Canvas,
    at: Vec,
    radius: float,
    mood: Mood = "calm",
    color: Color = colors.VIRUS[0],
    gaze: float = 0,
) -> None:
    """`gaze` is where it looks, in degrees clockwise from the right."""
    time = 0 if mood == "dead" else canvas.time
    color = {"dead": (138, 134, 146), "hurt": mix(color, colors.ALARM, 0.6)}.get(mood, color)
    shade = mix(color, INK, 0.32)
    reach = {"fierce": 1.5, "braced": 1.14, "dead": 1.18}.get(mood, 1.32)
    x, y = at
    for spike in range(SPIKES):  # in plain numbers, as points would cost four times as much
        sway = math.sin(time * 4 + spike * 2.3)
        angle = math.radians(spike * 360 / SPIKES + time * 9 + sway * 4)
        right, down, far = radius * math.cos(angle), radius * math.sin(angle), reach + sway * 0.05
        tip, root_x, root_y = (x + right * far, y + down * far), x + right * 0.9, y + down * 0.9
        one = root_x + down * 0.13, root_y - right * 0.13
        other = root_x - down * 0.13, root_y + right * 0.13
        canvas.polygon((one, tip, other), shade)
        if mood != "fierce":
            canvas.circle(tip, radius * 0.12, color)
    canvas.circle(at, radius, shade)
    canvas.circle(at + Vec(0.03, -0.06) * radius, radius * 0.91, color)
    shine = mix(color, colors.WHITE, 0.45)
    for right, down, size in ((-0.55, -0.4, 0.13), (-0.66, -0.06, 0.07), (-0.3, -0.66, 0.07)):
        canvas.circle((x + right * radius, y + down * radius), radius * size, shine)
    look = Vec(radius, 0).rotate(gaze)
    face = at + look * 0.16
    for side_of_face in (-1, 1):
        eye = face + Vec(0.3 * side_of_face, -0.16) * radius
        _eye(canvas, eye, radius * 0.25, mood, look * 0.09, side_of_face)
    _mouth(canvas, face + Vec(0.02, 0.38) * radius, radius, mood)


def _eye(canvas: Canvas, at: Vec, size: float, mood: Mood, look: Vec, side: int) -> None:
    def stroke(*points: tuple[float, float]) -> None:
        canvas.lines([at + Vec(x * side, y) * size for x, y in points], INK, size * 0.32)

    if mood == "dead":
        stroke((-0.6, -0.6), (0.6, 0.6))
        stroke((-0.6, 0.6), (0.6, -0.6))
    elif mood == "hurt":
        stroke((0.6, -0.6), (-0.6, 0), (0.6, 0.6))
    elif mood == "happy":
        canvas.arc(at + Vec(0, size * 0.4), size * 0.7, (190, 350), INK, size * 0.28)
    elif mood == "calm" and canvas.time % 3.4 > 3.28:  # a blink
        stroke((-0.8, 0), (0.8, 0))
    else:
        canvas.circle(at, size, colors.WHITE)
        canvas.circle(at + look, size * 0.56, INK)
        canvas.circle(at + look + Vec(-0.2, -0.22) * size, size * 0.17, colors.WHITE)
        if mood in ("fierce", "braced"):
            stroke((-1, -0.6), (0.9, -1.25))
        elif mood == "worried":
            stroke((-0.8, -1.6), (0.9, -1.15))


def _mouth(canvas: Canvas, at: Vec, radius: float, mood: Mood) -> None:
    line = radius * 0.07
    if mood == "hungry":
        canvas.circle(at, radius * 0.34, INK)
        canvas.circle(at + Vec(0, radius * 0.15), radius * 0.16, colors.ALARM)
    elif mood == "happy":
        canvas.arc(at - Vec(0, radius * 0.1), radius * 0.17, (0, 180), INK, radius * 0.33)
    elif mood in ("fierce", "braced"):
        teeth = Rect(0, 0, radius * 0.6, radius * 0.26).move_to(center=at)
        canvas.box(teeth, colors.WHITE, line, edge=INK)
    elif mood == "calm":
        canvas.arc(at - Vec(0, radius * 0.2), radius * 0.28, (35, 145), INK, line)
    else:
        canvas.arc(at + Vec(0, radius * 0.26), radius * 0.26, (220, 320), INK, line)
