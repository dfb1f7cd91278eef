"""A frame in the making: the canvas, the view that it shows, and the controls put on it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bioenv.drawing import colors
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.colors import Color, mix
from bioenv.drawing.geometry import Rect, Vec
from bioenv.play.input.commands import COMMANDS
from bioenv.play.input.spots import Spot
from bioenv.play.state.view import View

GAP = 10
RADIUS = 12
SMALL = 12.5  # the size of captions
GLIDE_RATE = 16  # the share of its way that a cell would cover in a second


@dataclass
class Memory:
    """What one frame leaves for the next."""

    places: dict[int, Vec] = field(default_factory=dict)
    time: float = 0.0


class Page(Canvas):
    def __init__(self, canvas: Canvas, scale: float, view: View, memory: Memory) -> None:
        super().__init__(canvas.painter, canvas.scale * scale, view.time, view.color_blind)
        self.view, self.game = view, view.game
        self.spots: list[Spot] = []
        self.on_top: list[Callable[[], None]] = []  # drawn after the panels
        self._places = memory.places
        self._glide = 1 - math.exp(-GLIDE_RATE * (view.time - memory.time))
        self._new_places = memory.places = {}
        self.covered = view.dialog is not None  # so that nothing under a dialog lights up
        memory.time = view.time

    def spot(self, name: str, box: Rect, tip: str = "", **responses: Any) -> bool:
        """Make the box answer to input. Returns whether the pointer is on it."""
        self.spots.append(Spot(name, box, tip, **responses))
        free = not self.covered and self.view.dragged is None
        return free and box.contains(self.view.pointer)

    def panel(self, box: Rect, title: str, note: str = "", reserved: float = 0) -> Rect:
        """Returns the room below the title. `reserved` is kept free at the title's right."""
        self.box(box, colors.PANEL, RADIUS)
        end = self.text(title, (box.left + 14, box.top + 21), 15, bold=True).right + 8
        room = box.right - reserved - 14 - end
        self.text(note, (end, box.top + 22), SMALL, colors.MUTED, width=room)
        return Rect(box.left + 14, box.top + 38, box.width - 28, box.height - 46)

    def button(
        self,
        name: str,
        box: Rect,
        label: str,
        press: Callable[[], object] | None,
        tip: str = "",
        color: Color | None = None,
        size: float = 14,
    ) -> None:
        """Greyed without `press`, and bright with a `color`."""
        pointed = self.spot(name, box, tip, press=press) and press is not None
        fill, ink = (color, colors.WINDOW) if color else (colors.RAISED, colors.TEXT)
        if press is None:
            fill, ink = mix(colors.PANEL, colors.RAISED, 0.4), mix(colors.LINE, colors.MUTED, 0.4)
        self.box(box, mix(fill, colors.WHITE, 0.16) if pointed else fill)
        self.text(label, box.center, size, ink, anchor="center", bold=True, width=box.width - 6)

    def command(self, name: str, box: Rect, label: str, color: Color | None = None) -> None:
        command = COMMANDS[name]
        press = partial(command, self.view) if command.allowed(self.view) else None
        size = 14 if box.height >= 30 else SMALL
        self.button(name, box, label, press, f"{command.help} ({command.key})", color, size)

    def token(self, place: str, cell: int, at: Vec, size: float, still: bool = False) -> None:
        """A cell that can be selected and dragged."""
        self.spot(f"{place} {cell}", square(at, size), cell=cell)
        self._show_token(cell, at, size, still)

    def gliding_token(self, cell: int, home: Vec, size: float, still: bool = False) -> Vec:
        """One of the board's cells, which glides to where it belongs. Returns where it is."""
        self.spot(f"board {cell}", square(home, size), cell=cell)
        if cell == self.view.dragged:
            self._new_places[cell] = Vec.of(self.view.pointer)
            self._show_token(cell, home, size, still)
            return home
        at = self._new_places[cell] = self._places.get(cell, home).lerp(home, self._glide)
        self.on_top.append(partial(self._show_token, cell, at, size, still))
        return at

    def _show_token(self, cell: int, at: Vec, size: float, still: bool) -> None:
        if cell == self.view.dragged:
            self.circle(at, size / 2, colors.MUTED, 1.5)
            return
        if cell == self.view.selected:
            self.circle(at, size / 2 + 4, colors.ACCENT, 3)
        self.cell(cell, at, size, still=still)

    def message(self, box: Rect, text: str, color: Color = colors.MUTED) -> None:
        """Words in the middle of a panel that has nothing else to show."""
        if self.width_of(text, 15) <= box.width - 20:
            self.text(text, box.center, 15, color, anchor="center")
        else:
            self.paragraph(text, box.inflate(-20, -box.height * 0.25), 15, color)

    def paged(self, name: str, cells: list[int], box: Rect, largest: float) -> "Placed":
        """Where the cells go in the box: as large as fits, and in pages if they must."""
        size = largest
        while size > 30 and int(box.width / size) * int(box.height / size) < len(cells):
            size -= 2
        columns, rows = max(int(box.width / size), 1), max(int(box.height / size), 1)
        origin = Vec(box.centerx - (columns - 1) * size / 2, box.top + size / 2)
        slots = [origin + Vec(c, r) * size for r in range(rows) for c in range(columns)]
        if len(cells) > len(slots) > 2:
            where = square(slots.pop(), size - 4).union(square(slots.pop(), size - 4))
            count = -(-len(cells) // len(slots))
            page = self.view.pages.get(name, 0) % count
            turn = partial(self.view.pages.__setitem__, name, page + 1)
            self.button(f"more {name}", where, f"{page + 1}/{count}", turn, "Next page", size=SMALL)
            cells = cells[page * len(slots) :]
        return [(cell, slot, size * 0.9) for cell, slot in zip(cells, slots, strict=False)]


Placed = list[tuple[int, Vec, float]]  # each cell, its middle and its size


def square(middle: Vec | tuple[float, float], side: float) -> Rect:
    return Rect(0, 0, side, side).move_to(center=middle)


def row(box: Rect, *widths: float, gap: float = GAP) -> list[Rect]:
    """The box cut into columns. Those of width 0 share what is left."""
    spare = (box.width - sum(widths) - gap * (len(widths) - 1)) / max(widths.count(0), 1)
    boxes, left = [], box.left
    for width in widths:
        boxes.append(Rect(left, box.top, width or spare, box.height))
        left += boxes[-1].width + gap
    return boxes


def column(box: Rect, *heights: float, gap: float = GAP) -> list[Rect]:
    turned = row(Rect(box.top, box.left, box.height, box.width), *heights, gap=gap)
    return [Rect(part.top, part.left, part.height, part.width) for part in turned]


def corner(box: Rect, width: float) -> Rect:
    """Room for buttons at the right of a panel's title."""
    return Rect(box.right - 10 - width, box.top + 9, width, 25)
