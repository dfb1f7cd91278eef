"""Smooth shapes and text, in units that depend neither on the pixels nor on the back end."""

import math
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import lru_cache

from bioenv.drawing import colors, fonts
from bioenv.drawing.cells import cell_layers, initials, spin, still_cell
from bioenv.drawing.colors import Color
from bioenv.drawing.geometry import ANCHORS, Point, Rect
from bioenv.drawing.painter import Box, Painter, Shown
from bioenv.drawing.sprites import Sprite

SPIN_SPEED = 70  # degrees a second
LINE_SPACING = 1.36
SMALLEST_WITH_LETTERS = 30  # pixels


@dataclass
class Canvas:
    painter: Painter
    scale: float = 1.0  # pixels to a unit
    time: float = 0.0  # seconds, for whatever moves
    color_blind: bool = False

    @property
    def area(self) -> Rect:
        return Rect(0, 0, *self.painter.size).scaled(1 / self.scale)

    def pixels(self, box: Rect) -> Box:
        return _pixels(box, self.scale)

    def within(self, box: Rect) -> AbstractContextManager[None]:
        return self.painter.within(self.pixels(box))

    def keep(self, name: str, box: Rect, depends_on: object, draw: Callable[[], None]) -> None:
        """Draw a costly part, or repeat its last picture while `depends_on` is equal.

        The picture may include what lies under the part, so that must stand still too.
        """
        self.painter.keep(name, self.pixels(box), (depends_on, self.scale, self.color_blind), draw)

    def paste(self, sprite: Sprite, middle: Point, angle: float = 0, opacity: float = 1) -> None:
        """Pixel for pixel, turned `angle` degrees anticlockwise."""
        if opacity > 0:
            x, y = middle[0] * self.scale, middle[1] * self.scale
            self.painter.sprite(sprite, x, y, angle, opacity if opacity < 1 else 1)

    def stretch(self, sprite: Sprite, box: Rect, smooth: bool = True) -> None:
        self.painter.stretch(sprite, self.pixels(box), smooth)

    def fill(self, color: Color, opacity: float = 1) -> None:
        self.box(self.area, color, 0, opacity=opacity)

    def box(
        self,
        box: Rect,
        color: Color,
        radius: float = 8,
        edge: Color | None = None,
        opacity: float = 1,
    ) -> None:
        """A filled rectangle with round corners."""
        if edge is not None:
            self.box(box, edge, radius, opacity=opacity)
            box, radius = box.inflate(-3, -3), radius - 1.5
        if opacity > 0:
            pixels, corner = _rounded(box, radius, self.scale)
            self.painter.box(pixels, corner, color, opacity)

    def outline(self, box: Rect, color: Color, radius: float = 8, width: float = 2) -> None:
        stroke = max(round(width * self.scale), 1)
        self.painter.outline(*_rounded(box, radius, self.scale), color, stroke)

    def round_off(self, box: Rect, radius: float, background: Color) -> None:
        """Hide the corners of whatever fills the box."""
        self.painter.round_off(*_rounded(box, radius, self.scale), background)

    def bar(self, box: Rect, share: float, color: Color, track: Color = colors.RAISED) -> None:
        self.box(box, track, box.height / 2)
        if share > 0:
            self.box(box.move_to(width=box.width * min(share, 1)), color, box.height / 2)

    def circle(self, middle: Point, radius: float, color: Color, width: float = 0) -> None:
        if radius > 0:
            scale = self.scale
            stroke = max(round(width * scale), 1) if width else 0
            self.painter.circle(middle[0] * scale, middle[1] * scale, radius * scale, color, stroke)

    def glow(self, middle: Point, radius: float, color: Color, strength: float) -> None:
        if radius > 0 and strength > 0:
            x, y = middle[0] * self.scale, middle[1] * self.scale
            self.painter.glow(x, y, radius * self.scale, color, min(strength, 1))

    def line(self, start: Point, end: Point, color: Color, pixels: int = 1) -> None:
        """A thin line, much cheaper than `lines`."""
        (x, y), (to_x, to_y), scale = start, end, self.scale
        self.painter.line((x * scale, y * scale), (to_x * scale, to_y * scale), color, pixels)

    def lines(self, points: Sequence[Point], color: Color, width: float) -> None:
        """A stroke through the points, with round ends and joints."""
        if len(points) > 1 and width > 0:
            self.painter.lines(self._scaled(points), color, width * self.scale)

    def polygon(self, points: Sequence[Point], color: Color) -> None:
        self.painter.polygon(self._scaled(points), color)

    def arc(self, middle: Point, radius: float, degrees: Point, color: Color, width: float) -> None:
        """Part of a ring. Degrees run clockwise from the right."""
        if radius > 0 and width > 0:
            at = middle[0] * self.scale, middle[1] * self.scale
            self.painter.arc(at, radius * self.scale, degrees, color, width * self.scale)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        scale = self.scale
        return [(x * scale, y * scale) for x, y in points]

    def text(
        self,
        text: str,
        at: Point,
        size: float = 14,
        color: Color = colors.TEXT,
        *,
        anchor: str = "midleft",
        bold: bool = False,
        width: float | None = None,
    ) -> Rect:
        """One line, with its `anchor` (a point of a Rect) at `at`. Returns where it stands."""
        painter = self.painter
        line, left, top, pixels, shown, box = _typeset(
            painter.measure, self.scale, text, at, size, anchor, bold, width
        )
        if line and pixels > 0:
            painter.text(line, left, top, pixels, color, bold)
            if painter.texts is not None:
                painter.texts.append(shown)
        return box

    def width_of(self, text: str, size: float = 14, bold: bool = False) -> float:
        pixels = round(size * self.scale)
        return fonts.fit(self.painter.measure, text, pixels, bold, None)[1] / self.scale

    def wrap(
        self, text: str, width: float, size: float = 14, bold: bool = False, most: int = 100
    ) -> tuple[str, ...]:
        pixels, room = round(size * self.scale), round(width * self.scale)
        return fonts.wrap(self.painter.measure, text, pixels, bold, room, most)

    def height_of(self, text: str, width: float, size: float, most: int) -> float:
        """Of a paragraph of at most `most` lines."""
        return len(self.wrap(text, width, size, False, most)) * size * LINE_SPACING

    def paragraph(
        self, text: str, box: Rect, size: float = 14, color: Color = colors.TEXT, bold: bool = False
    ) -> float:
        """As many lines as the box holds. Returns the y below the last."""
        step = size * LINE_SPACING
        lines = self.wrap(text, box.width, size, bold, max(int(box.height / step + 1e-6), 1))
        for row, line in enumerate(lines):
            at = (box.left, box.top + step * (row + 0.5))
            self.text(line, at, size, color, bold=bold, width=box.width)
        return box.top + step * len(lines)

    def cell(self, cell_id: int, middle: Point, size: float, *, still: bool = False) -> None:
        pixels = max(round(size * self.scale), 1)
        painter, x, y = self.painter, middle[0] * self.scale, middle[1] * self.scale
        if still and not painter.resamples:
            self.paste(still_cell(cell_id, pixels, self.color_blind), middle)
        else:
            drawn = _coarse_size(pixels) if painter.resamples else pixels
            body, outer = cell_layers(cell_id, drawn, self.color_blind)
            angle = 180 if still else spin(cell_id) * SPIN_SPEED * self.time + 47 * cell_id
            painter.sprite(body, x, y, 0, 1, pixels / drawn)
            painter.sprite(outer, x, y, angle, 1, pixels / drawn)
        if self.color_blind and pixels >= SMALLEST_WITH_LETTERS:
            for side, letter in zip((-0.35, 0.35), initials(cell_id), strict=False):
                at = middle[0] + side * size, middle[1] + 0.35 * size
                self.circle(at, size * 0.15, colors.WINDOW)
                self.text(letter, at, size * 0.26, colors.WHITE, anchor="center", bold=True)


# Most of a frame stands where it stood in the last, so these keep their results.


@lru_cache(maxsize=512)
def _pixels(box: Rect, scale: float) -> Box:
    x, y, width, height = box
    left, top = round(x * scale), round(y * scale)
    right, bottom = round((x + width) * scale), round((y + height) * scale)
    return left, top, right - left if right > left else 0, bottom - top if bottom > top else 0


@lru_cache(maxsize=512)
def _rounded(box: Rect, radius: float, scale: float) -> tuple[Box, int]:
    pixels = _pixels(box, scale)
    corner = min(round(radius * scale), pixels[2] // 2, pixels[3] // 2)
    return pixels, corner if corner > 0 else 0


@lru_cache(maxsize=1024)
def _typeset(
    measure: fonts.Measure,
    scale: float,
    text: str,
    at: Point,
    size: float,
    anchor: str,
    bold: bool,
    width: float | None,
) -> tuple[str, int, int, int, Shown, Rect]:
    """The line that fits, its left, top and size in pixels, its record, and its box in units."""
    across, down = ANCHORS[anchor]
    pixels, limit = round(size * scale), None if width is None else round(width * scale)
    line, wide, cut = fonts.fit(measure, text, pixels, bold, limit)
    high = pixels * fonts.HEIGHT
    left, top = round(at[0] * scale - wide * across), round(at[1] * scale - high * down)
    box = Rect(left / scale, top / scale, wide / scale, high / scale)
    return line, left, top, pixels, Shown(text, Rect(left, top, wide, high), cut), box


@lru_cache(maxsize=256)
def _coarse_size(pixels: int) -> int:
    """A cell that shrinks or grows then needs a few sprites, and not one for each frame."""
    return round(2 ** (math.ceil(2 * math.log2(pixels)) / 2))
