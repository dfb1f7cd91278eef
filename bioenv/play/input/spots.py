"""Places on the screen that answer to the mouse or the keys. Drawing a frame lists them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bioenv.drawing.geometry import Rect
from bioenv.play.state.dialogs import Dialog
from bioenv.play.state.view import Position


@dataclass(frozen=True)
class Spot:
    name: str
    box: Rect
    tip: str = ""
    press: Callable[[], object] | None = None  # a click, or Enter
    slide: Callable[[float], object] | None = None  # given the pointer's share of the width
    nudge: Callable[[int, int], object] | None = None  # the arrow keys
    cell: int | None = None  # to select or drag
    cell_at: Callable[[Position], int | None] | None = None  # the same, by position
    zone: int | None = None  # the kind that a cell dropped here gets

    def cell_under(self, pointer: Position) -> int | None:
        return self.cell_at(pointer) if self.cell_at else self.cell


@dataclass
class Spots:
    """Those of one frame, from the back to the front."""

    scale: float = 1.0  # pixels to a unit
    dialog: Dialog | None = None  # the one that was open
    all: list[Spot] = field(default_factory=list)

    def at(self, pointer: Position) -> Spot | None:
        return next((spot for spot in reversed(self.all) if spot.box.contains(pointer)), None)

    def named(self, name: str | None) -> Spot | None:
        return next((spot for spot in self.all if spot.name == name), None)

    def zone_at(self, pointer: Position) -> int | None:
        zones = (spot for spot in self.all if spot.zone is not None)
        return next((spot.zone for spot in zones if spot.box.contains(pointer)), None)
