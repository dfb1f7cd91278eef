"""Pointing, tapping, dragging, sliding and scrolling, by mouse or by finger."""

import math

from bioenv.drawing.geometry import Vec
from bioenv.play.host import Pointer
from bioenv.play.input.spots import Spot, Spots
from bioenv.play.state.view import NOWHERE, View

TIP_DELAY = 0.7  # seconds
DRAG_DISTANCE, FINGER_DRAG_DISTANCE = 5, 10  # a shorter move is a tap


class Hand:
    def __init__(self, view: View) -> None:
        self.view = view
        self._held: Spot | None = None
        self._held_cell: int | None = None
        self._pressed_at = NOWHERE
        self._moved = False

    def handle(self, event: Pointer, spots: Spots) -> None:
        view = self.view
        if event.phase == "cancel" or (event.phase == "leave" and self._held is None):
            self.let_go()
            view.pointer, view.pointed = NOWHERE, None
        elif event.phase != "leave":
            before, view.pointer = view.pointer, Vec.of(event.at) / spots.zoom
            idle = event.phase == "move" and self._held is None and not event.touch
            view.tip_at = view.time + TIP_DELAY if idle else math.inf
            if event.phase == "down":
                self._press(spots)
                before = view.pointer
            self._move(spots, before, FINGER_DRAG_DISTANCE if event.touch else DRAG_DISTANCE)
            if event.phase == "up":
                at = view.pointer
                if event.touch:  # a finger that has lifted points at nothing
                    view.pointer, view.pointed = NOWHERE, None
                self._release(spots, at)

    def let_go(self) -> None:
        """End a drag without a drop."""
        self._held = self._held_cell = self.view.dragged = self.view.game.hovering = None

    def _press(self, spots: Spots) -> None:
        self.let_go()
        view = self.view
        self._held, self._pressed_at, self._moved = spots.at(view.pointer), view.pointer, False
        self._held_cell = self._held.cell_under(view.pointer) if self._held else None
        view.focus = None

    def _move(self, spots: Spots, before: Vec, tap_distance: float) -> None:
        view, held, cell = self.view, self._held, self._held_cell
        spot = spots.at(view.pointer)
        view.pointed = spot.cell_under(view.pointer) if spot else None
        if held is None:
            return
        self._moved |= view.pointer.distance_to(self._pressed_at) > tap_distance
        if held.slide:
            view.moves += 1
            held.slide(min(max((view.pointer.x - held.box.left) / held.box.width, 0), 1))
        elif self._moved and cell is not None and view.game.can_label(cell):
            view.select(None)
            view.dragged, zone = cell, spots.zone_at(view.pointer)
            view.game.hovering = None if zone is None else (cell, zone)
        elif self._moved:
            for scroller in spots.scrollers(self._pressed_at):
                view.scroll(scroller.name, before.y - view.pointer.y)

    def _release(self, spots: Spots, at: Vec) -> None:
        view, held, cell, dragged = self.view, self._held, self._held_cell, self.view.dragged
        self.let_go()
        if dragged is not None:
            zone, body = spots.zone_at(at), spots.named("body")
            if zone is not None or (body and body.holds(at)):
                view.game.label(dragged, zone)
        elif held and self._moved and held.window:
            return  # it was a scroll
        elif held and held.cell_at:
            view.pick(held.cell_at(at), at)
        elif cell is not None:
            view.pick(cell, at)
        else:
            if not (held and held.name.startswith(("card", "zone", "ask"))):
                view.select(None)
            if held and held.press and held.holds(at):
                held.press()
