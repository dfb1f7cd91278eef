"""All that a back end must be able to draw. It counts in pixels, and `Canvas` is built on it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from bioenv.drawing.colors import Color
from bioenv.drawing.fonts import Measure
from bioenv.drawing.geometry import Point, Rect
from bioenv.drawing.sprites import Sprite

Box = tuple[int, int, int, int]  # left, top, width and height, in whole pixels
LAYER_LIFE = 600  # frames for which an unused layer is kept


class Shown(NamedTuple):
    """A line of text as it was asked for, where it stands in pixels, and whether it was cut."""

    text: str
    box: Rect
    cut: bool


@dataclass
class _Layer:
    key: object
    picture: Any
    texts: list[Shown]
    used: int = 0


class Painter(ABC):
    measure: Measure
    resamples = False  # whether it turns and shrinks a sprite faster than a new one is drawn

    def __init__(self) -> None:
        self.size = (0, 0)
        self.visible: Box = (0, 0, 0, 0)
        self.texts: list[Shown] | None = None  # a list collects those of each frame
        self._layers: dict[str, _Layer] = {}
        self._frame = 0

    def begin(self, size: tuple[int, int]) -> None:
        """Start a frame."""
        self.size, self.visible = size, (0, 0, *size)
        self.texts = None if self.texts is None else []
        self._frame += 1
        if self._frame % LAYER_LIFE == 0:
            oldest = self._frame - LAYER_LIFE
            self._layers = {name: old for name, old in self._layers.items() if old.used > oldest}

    @contextmanager
    def within(self, box: Box) -> Iterator[None]:
        before = self.visible
        self.visible = _shared(box, before)
        self.clip(self.visible)
        try:
            yield
        finally:
            self.visible = before
            self.clip(before)

    def keep(self, name: str, box: Box, key: object, draw: Callable[[], None]) -> None:
        seen = _shared(box, self.visible)
        if not (seen[2] and seen[3]):
            return
        layer, key = self._layers.get(name), (box, seen, key)
        if layer and layer.key == key:
            self.restore(layer.picture, seen)
            if self.texts is not None:
                self.texts += layer.texts
        else:
            first = len(self.texts or ())

            def draw_within() -> None:
                with self.within(seen):
                    draw()

            picture = self.record(seen, draw_within, layer.picture if layer else None)
            layer = self._layers[name] = _Layer(key, picture, (self.texts or [])[first:])
        layer.used = self._frame

    @abstractmethod
    def clip(self, box: Box) -> None:
        """From now on, paint only here."""

    @abstractmethod
    def record(self, box: Box, draw: Callable[[], None], spare: Any) -> Any:
        """Draw, and return a picture to `restore`. `spare` is an earlier one that may be reused."""

    @abstractmethod
    def restore(self, picture: Any, box: Box) -> None: ...

    @abstractmethod
    def box(self, box: Box, radius: int, color: Color, opacity: float) -> None: ...

    @abstractmethod
    def outline(self, box: Box, radius: int, color: Color, width: int) -> None:
        """The stroke lies inside the box."""

    @abstractmethod
    def round_off(self, box: Box, radius: int, color: Color) -> None:
        """Paint the four corners that a rounded box leaves out."""

    @abstractmethod
    def circle(self, x: float, y: float, radius: float, color: Color, width: int) -> None:
        """Filled if `width` is 0. A stroke lies inside the radius."""

    @abstractmethod
    def glow(self, x: float, y: float, radius: float, color: Color, opacity: float) -> None: ...

    @abstractmethod
    def line(self, start: Point, end: Point, color: Color, width: int) -> None: ...

    @abstractmethod
    def lines(self, points: Sequence[Point], color: Color, width: float) -> None: ...

    @abstractmethod
    def polygon(self, points: Sequence[Point], color: Color) -> None: ...

    @abstractmethod
    def arc(self, middle: Point, radius: float, degrees: Point, color: Color, width: float) -> None:
        """The stroke lies on both sides of the radius."""

    @abstractmethod
    def text(self, text: str, left: int, top: int, size: int, color: Color, bold: bool) -> None: ...

    @abstractmethod
    def sprite(
        self, sprite: Sprite, x: float, y: float, angle: float, opacity: float, zoom: float = 1
    ) -> None:
        """With its middle at x and y, turned anticlockwise."""

    @abstractmethod
    def stretch(self, sprite: Sprite, box: Box, smooth: bool) -> None: ...


def _shared(one: Box, other: Box) -> Box:
    left, top = max(one[0], other[0]), max(one[1], other[1])
    right = min(one[0] + one[2], other[0] + other[2])
    bottom = min(one[1] + one[3], other[1] + other[3])
    return left, top, max(right - left, 0), max(bottom - top, 0)
