"""Pointing, clicking, dragging and sliding."""

import math

from bioenv.play.host import Pointer, Wheel
from bioenv.play.input.spots import Spot, Spots
from bioenv.play.state.view import View

TIP_DELAY = 0.45  # seconds
DRAG_DISTANCE = 5  # a shorter move is a click


class Mouse:
    def __init__(self, view: View) -> None:
        self.view = view
        self._held: Spot | None = None
        self._held_cell: int | None = None
        self._pressed_at = view.pointer

    def handle(self, event: Pointer | Wheel, spots: Spots) -> None:
        view = self.view
        if isinstance(event, Wheel):
            if view.dialog:
                view.dialog.highlight(round(event.pixels / 20))
        elif event.phase == "cancel":
            self.let_go()
        elif event.phase == "leave":
            if view.dragged is None:
                view.pointer, view.pointed = (-1, -1), None
        else:
            view.pointer = event.at / spots.scale
            idle = event.phase == "move" and self._held is None
            view.tip_at = view.time + TIP_DELAY if idle else math.inf
            {"move": self._move, "down": self._press, "up": self._release}[event.phase](spots)

    def let_go(self) -> None:
        """End a drag without a drop."""
        self._held = self._held_cell = self.view.dragged = self.view.game.hovering = None

    def _press(self, spots: Spots) -> None:
        self.let_go()
        view = self.view
        self._held, self._pressed_at, view.focus = spots.at(view.pointer), view.pointer, None
        self._held_cell = self._held.cell_under(view.pointer) if self._held else None
        if not (self._held and self._held.name.startswith(("menu", "zone"))):
            view.select(None)
        self._move(spots)

    def _move(self, spots: Spots) -> None:
        view, held = self.view, self._held
        spot = spots.at(view.pointer)
        view.pointed = spot.cell_under(view.pointer) if spot else None
        if held and held.slide:
            held.slide(min(max((view.pointer[0] - held.box.left) / held.box.width, 0), 1))
        far = math.dist(view.pointer, self._pressed_at) > DRAG_DISTANCE
        if self._held_cell is not None and view.game.editable and (far or view.dragged is not None):
            view.dragged, zone = self._held_cell, spots.zone_at(view.pointer)
            view.game.hovering = None if zone is None else (view.dragged, zone)

    def _release(self, spots: Spots) -> None:
        self._move(spots)
        view, held, cell, dragged = self.view, self._held, self._held_cell, self.view.dragged
        self.let_go()
        if dragged is not None:
            zone, body = spots.zone_at(view.pointer), spots.named("body")
            if zone is not None or (body and body.box.contains(view.pointer)):
                view.game.label(dragged, zone)
        elif cell is not None:
            view.select(cell, view.pointer if view.game.editable else None)
        elif held and held.press and held.box.contains(view.pointer):
            held.press()
