"""Small signs, so that a kind or a verdict never rests on colour alone."""

from bioenv.drawing import colors
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.cells import initial, shape_sprite
from bioenv.drawing.geometry import Point, Rect, Vec

_CORNERS = {
    1: ((0, -1), (1, 0.8), (-1, 0.8)),
    3: ((0, -1.1), (1.1, 0), (0, 1.1), (-1.1, 0)),
    4: ((-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)),
    5: ((-1, -0.9), (1, -0.9), (0.2, 0), (1, 0.9), (-1, 0.9), (-0.2, 0)),
}


def kind_sign(
    canvas: Canvas, kind: int, middle: Point, radius: float, color: colors.Color | None = None
) -> None:
    """A ring for Target, a triangle for Enemy, a plus for Food. Tables have three more."""
    color, at, kind = color or colors.of_kind(kind), Vec.of(middle), kind % len(colors.KIND)
    if kind == 0:
        canvas.circle(at, radius, color, radius * 0.34)
        canvas.circle(at, radius * 0.3, color)
    elif kind in _CORNERS:
        canvas.polygon([at + Vec.of(corner) * radius for corner in _CORNERS[kind]], color)
    else:
        for arm in (Vec(radius, radius * 0.36), Vec(radius * 0.36, radius)):
            canvas.box(Rect.around(at, *arm * 2), color, 1)


def value_sign(
    canvas: Canvas, attribute: str, value: str, middle: Point, size: float, color: colors.Color
) -> None:
    """One value of an attribute: a shape, a lettered dot of colour, or an arrow."""
    if attribute.endswith("shape"):
        pixels = max(round(size * canvas.scale), 1)
        canvas.paste(shape_sprite(value, attribute == "outer_shape", pixels, color), middle)
    elif attribute == "rotation" and size >= 20:
        _turning_arrow(canvas, Vec.of(middle), size * 0.36, -1 if value == "Left" else 1, color)
    elif attribute == "rotation":
        canvas.text("←" if value == "Left" else "→", middle, size * 0.85, color, anchor="center")
    elif value == "Black":
        canvas.circle(middle, size * 0.42, color)
        canvas.circle(middle, size * 0.35, colors.CELL[value])
    else:
        canvas.circle(middle, size * 0.42, colors.CELL_ON_DARK[value])
        canvas.text(initial(value), middle, size * 0.6, colors.WINDOW, anchor="center", bold=True)


def _turning_arrow(canvas: Canvas, at: Vec, radius: float, way: int, color: colors.Color) -> None:
    """Over the top, clockwise if `way` is 1, as on a cell."""
    start, end = -90 - way * 150, -90 + way * 45
    canvas.arc(at, radius, (min(start, end), max(start, end)), color, radius * 0.26)
    corners = ((0.45, end), (1.55, end), (1.15, end + way * 48))
    canvas.polygon([at + Vec(radius * far, 0).rotate(angle) for far, angle in corners], color)


def verdict_sign(canvas: Canvas, right: bool | None, middle: Point, radius: float) -> None:
    """A tick on white, or a cross on red. None gives a question mark."""
    if right is None:
        canvas.circle(middle, radius, colors.MUTED)
        canvas.text("?", middle, radius * 1.6, colors.WINDOW, anchor="center", bold=True)
        return
    canvas.circle(middle, radius, colors.WHITE if right else colors.ALARM)
    tick = [[(-0.5, 0), (-0.15, 0.38), (0.5, -0.36)]]
    cross = [[(-0.4, -0.4), (0.4, 0.4)], [(-0.4, 0.4), (0.4, -0.4)]]
    for stroke in tick if right else cross:
        canvas.lines([middle + Vec.of(p) * radius for p in stroke], colors.WINDOW, radius * 0.26)
