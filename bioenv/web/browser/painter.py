"""The painter that turns a frame into one list of numbers, since each call to the page is slow."""

import struct
import weakref
from collections.abc import Callable, Sequence
from itertools import chain, count

from bioenv.drawing.colors import Color
from bioenv.drawing.geometry import Point
from bioenv.drawing.painter import Box, Painter
from bioenv.drawing.sprites import Sprite
from bioenv.web.browser.page import Page

# In the order of COMMANDS in page/painter.js.
CLIP, OPEN_LAYER, CLOSE_LAYER, FORGET, BOX, OUTLINE, ROUND_OFF, CIRCLE = range(8)
GLOW, LINES, POLYGON, ARC, TEXT, SPRITE, STRETCH = range(8, 15)

RECENT_FRAMES = 30  # for which a sprite may outlive its last use

_numbers = count()


class Picture:
    """A sprite or a layer in the page, which forgets it when this is dropped."""

    def __init__(self, forgotten: list[int]) -> None:
        self.number = next(_numbers)
        weakref.finalize(self, forgotten.append, self.number)


class CommandPainter(Painter):
    resamples = True

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, measure = page, page.measure
        self.measure = lambda text, size, bold: measure(text, size, bold)  # caches hash it
        self._commands: list[float] = []
        self._lines: list[str] = []
        self._uploaded: weakref.WeakKeyDictionary[Sprite, Picture] = weakref.WeakKeyDictionary()
        self._recent: dict[Sprite, int] = {}  # their numbers again, as a weak look-up is slow
        self._forgotten: list[int] = []
        self._shown: object = None

    def show(self) -> None:
        """End the frame."""
        commands, lines, self._commands, self._lines = self._commands, self._lines, [], []
        if self._frame % RECENT_FRAMES == 0:
            self._recent.clear()
        while self._forgotten:
            commands += FORGET, self._forgotten.pop()
        frame = *self.size, struct.pack(f"{len(commands)}d", *commands), "\n".join(lines)
        if frame != self._shown:  # a still screen then costs no battery
            self._page.paint(*frame)
        self._shown = frame

    def start_afresh(self) -> None:
        """The page has lost its pictures."""
        self._uploaded.clear()
        self._recent.clear()
        self._layers.clear()
        self._shown = None

    def clip(self, box: Box) -> None:
        self._commands += CLIP, *box

    def record(self, box: Box, draw: Callable[[], None], spare: Picture | None) -> Picture:
        picture = spare or Picture(self._forgotten)
        self._commands += OPEN_LAYER, picture.number, *box
        draw()
        self._commands.append(CLOSE_LAYER)
        self.restore(picture, box)
        return picture

    def restore(self, picture: Picture, box: Box) -> None:
        self._commands += STRETCH, False, picture.number, *box

    def box(self, box: Box, radius: int, color: Color, opacity: float) -> None:
        self._commands += BOX, *box, radius, opacity, *color

    def outline(self, box: Box, radius: int, color: Color, width: int) -> None:
        self._commands += OUTLINE, *box, radius, width, *color

    def round_off(self, box: Box, radius: int, color: Color) -> None:
        self._commands += ROUND_OFF, *box, radius, *color

    def circle(self, x: float, y: float, radius: float, color: Color, width: int) -> None:
        self._commands += CIRCLE, x, y, radius, width, *color

    def glow(self, x: float, y: float, radius: float, color: Color, opacity: float) -> None:
        self._commands += GLOW, x, y, radius, opacity, *color

    def line(self, start: Point, end: Point, color: Color, width: int) -> None:
        self._commands += LINES, 2, *start, *end, width, *color

    def lines(self, points: Sequence[Point], color: Color, width: float) -> None:
        self._commands += LINES, len(points), *chain.from_iterable(points), width, *color

    def polygon(self, points: Sequence[Point], color: Color) -> None:
        self._commands += POLYGON, len(points), *chain.from_iterable(points), *color

    def arc(self, middle: Point, radius: float, degrees: Point, color: Color, width: float) -> None:
        self._commands += ARC, *middle, radius, width, *degrees, *color

    def text(self, text: str, left: int, top: int, size: int, color: Color, bold: bool) -> None:
        self._commands += TEXT, left, top, size, bold, *color, len(self._lines)
        self._lines.append(text)

    def sprite(
        self, sprite: Sprite, x: float, y: float, angle: float, opacity: float, zoom: float = 1
    ) -> None:
        if (number := self._recent.get(sprite)) is None:
            if not sprite.pixels.size:
                return
            number = self._recent[sprite] = self._number(sprite)
        self._commands += SPRITE, number, x, y, angle, opacity, zoom

    def stretch(self, sprite: Sprite, box: Box, smooth: bool) -> None:
        if sprite.pixels.size:
            self._commands += STRETCH, smooth, self._number(sprite), *box

    def _number(self, sprite: Sprite) -> int:
        picture = self._uploaded.get(sprite)
        if picture is None:
            picture = self._uploaded[sprite] = Picture(self._forgotten)
            self._page.upload(picture.number, *sprite.size, sprite.pixels.tobytes())
        return picture.number
