"""A frame in the making: the canvas, the view that it shows, and the controls put on it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from typing import Any, Self

from bioenv.drawing import colors
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.cards import draw_item, facts_of, title_of
from bioenv.drawing.colors import Color, mix
from bioenv.drawing.geometry import Point, Rect, Vec
from bioenv.drawing.signs import kind_sign, value_sign
from bioenv.language import current_language, tr
from bioenv.play.input.commands import COMMANDS, option
from bioenv.play.input.spots import Spot, Spots
from bioenv.play.state.dialog import Option
from bioenv.play.state.nouns import nouns
from bioenv.play.state.shape import shape_of
from bioenv.play.state.view import View
from bioenv.world import World

RADIUS = 12
SMALL, SMALLEST = 12.5, 10  # the size of captions, and the least to which a label shrinks
GLIDE_RATE = 16  # the share of its way that a cell would cover in a second
ANCHORS = {"left": "midleft", "center": "center", "right": "midright"}
MOST_LABELS = 1024  # whose layout is kept

Label = tuple[float, list[tuple[str, Point]]]  # the size that fits, and each line with its place


@dataclass
class Memory:
    """What one frame leaves for the next."""

    places: dict[int, Vec] = field(default_factory=dict)
    parts: dict[str, tuple[object, list[Spot], list[str]]] = field(default_factory=dict)
    heights: dict[str, tuple[object, float]] = field(default_factory=dict)
    labels: dict[object, Label] = field(default_factory=dict)
    sensed: int = 0  # the cell that the inside of the learner shows
    time: float = 0.0


class Page(Canvas):
    def __init__(self, canvas: Canvas, view: View, memory: Memory) -> None:
        self.shape, zoom = shape_of(canvas.area.size)
        motion = 0 if view.host.reduced_motion else view.time
        super().__init__(canvas.painter, canvas.scale * zoom, motion, view.color_blind)
        self.view, self.game, self.world = view, view.game, view.game.world
        self.nouns = nouns(self.world)
        self.compact = view.compact = self.shape != "wide"
        self.gap = 6 if self.compact else 10
        self.spots = Spots(zoom, view.dialog, (view.game, self.world))
        self.window: Rect | None = None  # of the scrolling list that is being drawn
        self.on_top: list[Callable[[], None]] = []  # drawn after the panels
        self.covered = view.dialog is not None  # so that nothing under a dialog lights up
        lag = math.exp(-GLIDE_RATE * (view.time - memory.time))
        self._glide = 1 if view.host.reduced_motion else 1 - lag
        self._places, memory.time = memory.places, view.time
        self.memory = memory
        self._new_places = memory.places = {}

    def keep(self, name: str, box: Rect, depends_on: object, draw: Callable[[], None]) -> None:
        super().keep(name, box, (depends_on, current_language(), self.world), draw)

    def still(
        self, name: str, box: Rect, draw: Callable[[Self, Rect], None], depends_on: object = None
    ) -> None:
        """A part in which nothing moves. By default, any change of the state draws it again."""
        spots, pointer = self.spots, self.view.pointer
        first_spot, first_said = len(spots.all), len(spots.said)

        def draw_and_note() -> None:
            below, self.on_top, glide, self._glide = self.on_top, [], self._glide, 1
            draw(self, box)
            for on_top in self.on_top:
                on_top()
            self.on_top, self._glide = below, glide
            self.memory.parts[name] = state, spots.all[first_spot:], spots.said[first_said:]

        pointed = pointer if box.contains(pointer) and self.view.dragged is None else None
        state = (depends_on or self._state, self.covered, pointed)
        self.keep(f"still {name}", box.inflate(4, 4), state, draw_and_note)
        if (part := self.memory.parts.get(name)) and part[0] == state:  # unless it is out of sight
            _, spots.all[first_spot:], spots.said[first_said:] = part

    def measured(
        self, name: str, box: Rect, measure: Callable[[], float], depends_on: object = None
    ) -> float:
        """The height of a still part, which is measured again only when it may have changed."""
        key = depends_on or self._state, box, self.scale, current_language()
        if name not in self.memory.heights or self.memory.heights[name][0] != key:
            self.memory.heights[name] = key, measure()
        return self.memory.heights[name][1]

    @cached_property
    def play_state(self) -> object:
        """All of the state but what changes as a dragged cell passes over the zones."""
        view, game = self.view, self.game
        verdict = view.mission.verdict if view.mission else view.sandbox.guess
        playing = (game, game.history.now, game.run, game.running, game.waits_for_person, verdict)
        looking = (view.dragged, tuple(view.panels), tuple(view.scrolled.values()))
        return view.moves, playing, looking, view.pupil.trouble

    @cached_property
    def _state(self) -> object:
        return self.play_state, self.game.hovering, self.view.pupil.brain, self.view.pupil.inside

    def spot(self, name: str, box: Rect, label: str = "", **responses: Any) -> bool:
        """Make the box answer to input. Returns whether the pointer is on it."""
        spot = Spot(name, box, label, window=self.window, **responses)
        self.spots.all.append(spot)
        return not self.covered and self.view.dragged is None and spot.holds(self.view.pointer)

    def say(self, sentence: str) -> None:
        """To a screen reader, when it is new."""
        if sentence and not self.covered:
            self.spots.said.append(sentence)

    def label(
        self,
        text: str,
        box: Rect,
        size: float = 14,
        color: Color = colors.TEXT,
        align: str = "left",
        bold: bool = False,
    ) -> None:
        """Text in a fixed box. It shrinks and wraps to fit, as languages differ in length."""
        labels, key = self.memory.labels, (text, box, size, align, bold, self.scale)
        if (fitted := labels.get(key)) is None:
            if len(labels) >= MOST_LABELS:
                labels.clear()
            fitted = labels[key] = self._fit_label(text, box, size, align, bold)
        size, lines = fitted
        for line, at in lines:
            self.text(line, at, size, color, anchor=ANCHORS[align], bold=bold, width=box.width)

    def _fit_label(self, text: str, box: Rect, size: float, align: str, bold: bool) -> Label:
        lines: tuple[str, ...] = (text,)
        while size > SMALLEST and self.width_of(text, size, bold) > box.width:
            most = int(box.height / (size * 1.15))
            lines = self.wrap(text, box.width, size, bold, max(most, 1) + 1)
            if len(lines) <= most and " ".join(lines) == text:  # and no word is broken
                break
            size, lines = max(size - 1, SMALLEST), (text,)
        else:
            lines = self.wrap(text, box.width, size, bold, max(int(box.height / size / 1.15), 1))
        x = getattr(box, ANCHORS[align]).x
        return size, [
            (line, (x, box.centery + (place - (len(lines) - 1) / 2) * size * 1.15))
            for place, line in enumerate(lines)
        ]

    def panel(self, box: Rect, title: str, reserved: float = 0) -> Rect:
        """Returns the room below the title. `reserved` is kept free at the title's right."""
        self.box(box, colors.PANEL, RADIUS)
        self.label(
            title, Rect(box.left + 12, box.top + 7, box.width - 24 - reserved, 30), bold=True
        )
        return Rect(box.left + 12, box.top + 42, box.width - 24, box.height - 50)

    def button(
        self, choice: Option, box: Rect, color: Color | None = None, size: float = 15, tip: str = ""
    ) -> None:
        """Greyed where it cannot be picked, and bright where it is on or has a `color`."""
        if choice.on and color is None:
            color = colors.TEXT if choice.kind is None else colors.of_kind(choice.kind)
        spoken = tr("{name}, chosen", name=choice.label) if choice.on else choice.label
        pointed = self.spot(choice.name, box, spoken, tip=tip, press=choice.pick)
        fill, ink = (color, colors.WINDOW) if color else (colors.RAISED, colors.TEXT)
        if choice.pick is None:
            fill, ink = mix(colors.PANEL, colors.RAISED, 0.4), mix(colors.LINE, colors.MUTED, 0.4)
        if choice.value:
            self.box(box, colors.WINDOW if choice.on else fill, edge=color and colors.ACCENT)
            value_sign(self, *choice.value, box.center, min(box.size) * 0.7, colors.TEXT)
            return
        self.box(box, mix(fill, colors.WHITE, 0.16) if pointed and choice.pick else fill)
        room = box.inflate(-8, -2)
        if choice.kind is not None and box.width > 84:
            shade = ink if color else colors.of_kind(choice.kind)
            kind_sign(self, choice.kind, (box.left + 15, box.centery), 6, shade)
            room = Rect(room.left + 20, room.top, room.width - 20, room.height)
        self.label(choice.label, room, size, ink, "center", bold=True)

    def command(self, name: str, box: Rect, label: str, on: bool = False) -> None:
        tip = f"{COMMANDS[name].in_words(self.view)} ({COMMANDS[name].key})"
        size = 15 if box.height >= 34 else SMALL
        self.button(option(self.view, name, label, on), box, None, size, tip)

    def item(self, cell: int, at: Vec, size: float, still: bool = False) -> None:
        draw_item(self, self.world, cell, at, size, still)

    def describe(self, cell: int) -> str:
        return _describe(self.world, cell, current_language())

    def token(self, place: str, cell: int, at: Vec, size: float, still: bool = False) -> None:
        """A cell that can be selected and dragged."""
        self.spot(f"{place} {cell}", Rect.around(at, size), self.describe(cell), cell=cell)
        self._show_token(cell, at, size, still)

    def gliding_token(self, cell: int, home: Vec, size: float, still: bool = False) -> Vec:
        """One of the board's cells, which glides to where it belongs. Returns where it is."""
        label, kind = self.describe(cell), self.game.board.kind_of.get(cell)
        label = label if kind is None else f"{self.kind_name(kind)}: {label}"
        self.spot(f"board {cell}", Rect.around(home, size), label, cell=cell)
        if cell == self.view.dragged:
            self._new_places[cell] = self.view.pointer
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
            self.ring(at, size, 3)
        self.item(cell, at, size, still)

    def ring(self, at: Vec, size: float, width: float) -> None:
        radius = size if self.world.translated else size * 0.16
        self.outline(Rect.around(at, size + 8), colors.ACCENT, radius, width)

    def kind_name(self, kind: int) -> str:
        return self.world.say(self.world.kinds[kind])

    def action_name(self, action: int) -> str:
        return self.world.say(self.world.actions[action])

    def message(self, box: Rect, text: str, color: Color = colors.MUTED) -> None:
        """Words in the middle of a panel that has nothing else to show."""
        self.label(text, box.inflate(-12, -4), 15, color, "center")


@lru_cache(maxsize=1024)
def _describe(world: World, cell: int, language: str) -> str:
    facts = (f"{name} {value}" for name, value in facts_of(world, cell)[:30])
    return ", ".join(filter(None, (title_of(world, cell), *facts)))
