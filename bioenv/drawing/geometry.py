"""Points and rectangles. Both are tuples, so they are hashable and never change."""

import math
from typing import Any, NamedTuple

Point = tuple[float, float]

_new: Any = tuple.__new__  # a frame makes thousands, and this skips a call in Python


class Vec(NamedTuple):
    """`y` points down, so angles run clockwise from the right. They are in degrees."""

    x: float
    y: float

    @classmethod
    def of(cls, point: Point) -> Vec:
        return _new(Vec, point)

    def __add__(self, other: Point) -> Vec:  # type: ignore[override]
        return _new(Vec, (self[0] + other[0], self[1] + other[1]))

    def __radd__(self, other: Point) -> Vec:
        return self + other

    def __sub__(self, other: Point) -> Vec:
        return _new(Vec, (self[0] - other[0], self[1] - other[1]))

    def __rsub__(self, other: Point) -> Vec:
        return _new(Vec, (other[0] - self[0], other[1] - self[1]))

    def __mul__(self, factor: float) -> Vec:  # type: ignore[override]
        return _new(Vec, (self[0] * factor, self[1] * factor))

    def __rmul__(self, factor: float) -> Vec:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec:
        return self * (1 / divisor)

    def __neg__(self) -> Vec:
        return self * -1

    @property
    def length(self) -> float:
        return math.hypot(*self)

    @property
    def angle(self) -> float:
        return math.degrees(math.atan2(self.y, self.x))

    def rotate(self, degrees: float) -> Vec:
        (x, y), radians = self, math.radians(degrees)
        cos, sin = math.cos(radians), math.sin(radians)
        return _new(Vec, (x * cos - y * sin, x * sin + y * cos))

    def lerp(self, to: Point, share: float) -> Vec:
        x, y = self
        return _new(Vec, (x + (to[0] - x) * share, y + (to[1] - y) * share))

    def distance_to(self, point: Point) -> float:
        return math.dist(self, point)


# Where each named point lies, as shares of the width and the height.
ANCHORS: dict[str, Point] = {
    "topleft": (0, 0),
    "midtop": (0.5, 0),
    "topright": (1, 0),
    "midleft": (0, 0.5),
    "center": (0.5, 0.5),
    "midright": (1, 0.5),
    "bottomleft": (0, 1),
    "midbottom": (0.5, 1),
    "bottomright": (1, 1),
}
_ACROSS = {"left": 0, "centerx": 0.5, "right": 1}
_DOWN = {"top": 0, "centery": 0.5, "bottom": 1}


def _anchor(name: str) -> Any:
    across, down = ANCHORS[name]
    return property(lambda box: _new(Vec, (box[0] + box[2] * across, box[1] + box[3] * down)))


class _Sides(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Rect(_Sides):
    __slots__ = ()

    topleft: Vec = _anchor("topleft")
    midtop: Vec = _anchor("midtop")
    topright: Vec = _anchor("topright")
    midleft: Vec = _anchor("midleft")
    center: Vec = _anchor("center")
    midright: Vec = _anchor("midright")
    bottomleft: Vec = _anchor("bottomleft")
    midbottom: Vec = _anchor("midbottom")
    bottomright: Vec = _anchor("bottomright")

    @classmethod
    def around(cls, middle: Point, width: float, height: float | None = None) -> Rect:
        height = width if height is None else height
        return _new(Rect, (middle[0] - width / 2, middle[1] - height / 2, width, height))

    @property
    def right(self) -> float:
        return self[0] + self[2]

    @property
    def bottom(self) -> float:
        return self[1] + self[3]

    @property
    def centerx(self) -> float:
        return self[0] + self[2] / 2

    @property
    def centery(self) -> float:
        return self[1] + self[3] / 2

    @property
    def size(self) -> Vec:
        return _new(Vec, self[2:])

    def inflate(self, wider: float, taller: float) -> Rect:
        left, top, width, height = self
        return _new(Rect, (left - wider / 2, top - taller / 2, width + wider, height + taller))

    def move(self, right: float, down: float) -> Rect:
        return _new(Rect, (self[0] + right, self[1] + down, self[2], self[3]))

    def move_to(self, **places: Any) -> Rect:
        """Such as `center=(5, 5)` or `right=20`. `width` and `height` may be given too."""
        left, top, width, height = self
        width, height = places.pop("width", width), places.pop("height", height)
        for name, place in places.items():
            if name in _ACROSS:
                left = place - width * _ACROSS[name]
            elif name in _DOWN:
                top = place - height * _DOWN[name]
            else:
                across, down = ANCHORS[name]
                left, top = place[0] - width * across, place[1] - height * down
        return _new(Rect, (left, top, width, height))

    def scaled(self, factor: float) -> Rect:
        left, top, width, height = self
        return _new(Rect, (left * factor, top * factor, width * factor, height * factor))

    def union(self, other: Rect) -> Rect:
        left, top = min(self.left, other.left), min(self.top, other.top)
        right, bottom = max(self.right, other.right), max(self.bottom, other.bottom)
        return Rect(left, top, right - left, bottom - top)

    def clip(self, other: Rect) -> Rect:
        """What the two share, which may have no width or no height."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(left, top, max(right - left, 0), max(bottom - top, 0))

    def clamp(self, into: Rect) -> Rect:
        """Moved the least way that brings it inside. If it is too large, its top left is inside."""
        left = max(min(self.left, into.right - self.width), into.left)
        top = max(min(self.top, into.bottom - self.height), into.top)
        return Rect(left, top, self.width, self.height)

    def contains(self, point: Point) -> bool:
        left, top, width, height = self
        return left <= point[0] < left + width and top <= point[1] < top + height
