"""Places on the screen that answer to the pointer or the keys. Drawing a frame lists them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from bioenv.drawing.geometry import Point, Rect
from bioenv.play.host import TextField
from bioenv.play.state.dialog import Dialog


class Spot(NamedTuple):
    name: str
    box: Rect
    label: str = ""  # what a screen reader calls it
    tip: str = ""
    press: Callable[[], object] | None = None  # a click, or Enter
    slide: Callable[[float], object] | None = None  # given the pointer's share of the width
    nudge: Callable[[int, int], object] | None = None  # the arrow keys
    cell: int | None = None  # to select or drag
    cell_at: Callable[[Point], int | None] | None = None  # the same, by position
    zone: int | None = None  # the kind that a cell dropped here gets
    scrolls: bool = False
    window: Rect | None = None  # of the list that it scrolls in

    def holds(self, point: Point) -> bool:
        return self.box.contains(point) and (self.window is None or self.window.contains(point))

    def cell_under(self, point: Point) -> int | None:
        return self.cell_at(point) if self.cell_at else self.cell


@dataclass
class Spots:
    """Those of one frame, from the back to the front."""

    zoom: float = 1.0  # the host's pixels to a unit
    dialog: Dialog | None = None  # the one that was open
    setting: object = None  # the game and its world
    all: list[Spot] = field(default_factory=list)
    said: list[str] = field(default_factory=list)  # the state of play, for a screen reader
    typing: tuple[TextField, Rect] | None = None

    def at(self, point: Point) -> Spot | None:
        return next((spot for spot in reversed(self.all) if spot.holds(point)), None)

    def named(self, name: str | None) -> Spot | None:
        return next((spot for spot in self.all if spot.name == name), None)

    def zone_at(self, point: Point) -> int | None:
        zones = (spot for spot in self.all if spot.zone is not None)
        return next((spot.zone for spot in zones if spot.holds(point)), None)

    def scrollers(self, point: Point | None = None) -> list[Spot]:
        return [s for s in self.all if s.scrolls and (point is None or s.holds(point))]
