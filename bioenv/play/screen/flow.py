"""Parts laid out one below another, each as tall as its text needs, in a box that scrolls."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from bioenv.drawing import colors
from bioenv.drawing.canvas import LINE_SPACING
from bioenv.drawing.colors import Color, mix
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.rules import draw_rule, rule_height
from bioenv.drawing.signs import verdict_sign
from bioenv.play.screen.boxes import row
from bioenv.play.screen.entry import draw_entry, entry_height
from bioenv.play.screen.page import SMALL, Page
from bioenv.play.screen.payoffs import draw_payoffs
from bioenv.play.state import dialog as parts
from bioenv.play.state.dialog import Option, Part

TONES = {"muted": colors.MUTED, "alarm": colors.ALARM, "good": colors.ACCENT}
BUTTON, SPACE, CAPTION = 38, 8, 104
Draw = Callable[[Rect], object]


class Flow:
    def __init__(self, page: Page, width: float) -> None:
        self.page, self.width = page, max(width - 8, 40)  # the rest is for the scroll bar
        self.size = 14.5 if page.compact else 16
        self._rows: list[tuple[float, Draw]] = []

    @property
    def height(self) -> float:
        return max(sum(height + SPACE for height, _ in self._rows) - SPACE, 0)

    def add(self, height: float, draw: Draw) -> None:
        self._rows.append((height, draw))

    def extend(self, content: Iterable[Part]) -> None:
        page = self.page
        for part in content:
            match part:
                case parts.Words(text, tone):
                    heading = tone == "heading"
                    self.words(text, TONES.get(tone, colors.TEXT), 1 + 0.2 * heading, heading)
                case parts.Buttons(options, caption):
                    self.buttons(options, caption)
                case parts.Tiles(options):
                    self._tiles(options)
                case parts.Pairs(rows):
                    self._pairs(rows)
                case parts.Entry():
                    self.add(entry_height(part), partial(draw_entry, page, part))
                case parts.Pictured(rule):
                    page.say(" ".join(rule.sentences()[:12]))
                    self.add(
                        rule_height(page, rule, self.width) - 4, partial(draw_rule, page, rule)
                    )
                case parts.Payoffs():
                    self.add(24 * (part.world.n_kinds + 1), partial(draw_payoffs, page, part))

    def words(
        self, text: str, color: Color = colors.TEXT, scale: float = 1, bold: bool = False
    ) -> None:
        if text:
            page, size = self.page, self.size * scale
            page.say(text)
            height = self._height(text, self.width, size, bold)
            self.add(height, lambda box: page.paragraph(text, box, size, color, bold))

    def check(self, text: str, passed: bool | None) -> None:
        """A goal with a tick or a cross, or with an empty ring before it is judged."""
        page = self.page

        def draw(box: Rect) -> None:
            at = Vec(box.left + 10, box.top + self.size * LINE_SPACING / 2)
            if passed is None:
                page.circle(at, 9, colors.MUTED, 2)
            else:
                verdict_sign(page, passed, at, 9.5)
            page.paragraph(text, box.move_to(left=box.left + 28, width=box.width - 28), self.size)

        page.say(text)
        self.add(self._height(text, self.width - 28, self.size), draw)

    def buttons(self, options: Sequence[Option], caption: str = "") -> None:
        """In as many lines as they need. A caption stands beside pictures, and above words."""
        page = self.page
        beside = bool(caption) and (self.width > 560 or all(option.value for option in options))
        indent = (CAPTION + 30 * (self.width > 560)) * beside
        if caption and not beside:
            self.add(16, lambda box: page.label(caption, box.move(0, 3), SMALL, colors.MUTED))
        room, left, top = self.width - indent, 0.0, 0.0
        picture = min(46, (room - 4 * 6) / 5)
        placed = []
        for choice in options:
            words = page.width_of(choice.label, 14, True) + 24
            words = words if choice.kind is None else max(words + 20, 86)
            width = picture if choice.value else min(max(words, 48), room)
            if left and left + width > room + 0.1:
                left, top = 0, top + BUTTON + 6
            placed.append((choice, Rect(indent + left, top, width, BUTTON)))
            left += width + 6

        def draw(box: Rect) -> None:
            if beside:
                where = Rect(box.left, box.top, indent - 6, BUTTON)
                page.label(caption, where, 13.5, colors.MUTED)
            for choice, where in placed:
                tip = choice.label if choice.value else ""
                page.button(choice, where.move(*box.topleft), size=14, tip=tip)

        self.add(top + BUTTON, draw)

    def cells(self, place: str, cells: Sequence[int], badge: Callable[[int, Vec], object]) -> None:
        step = (50 if self.page.compact else 62) if self.page.world.translated else 74
        columns = max(int(self.width / step), 1)

        def draw(line: Sequence[int], box: Rect) -> None:
            for across, cell in enumerate(line):
                at = Vec(box.left + step * (across + 0.5), box.centery)
                self.page.token(place, cell, at, step - 8, still=True)
                badge(cell, at + Vec(0.33, -0.3 if self.page.world.translated else -0.45) * step)

        for first in range(0, len(cells), columns):
            self.add(step - 6, partial(draw, cells[first : first + columns]))

    def _tiles(self, options: Sequence[Option]) -> None:
        columns = max(int(self.width / 270), 1)
        room = (self.width - SPACE * (columns - 1)) / columns - 24

        def draw(line: Sequence[Option], heading: float, box: Rect) -> None:
            for choice, where in zip(line, row(box, *[0] * columns, gap=SPACE), strict=False):
                self._tile(choice, where, heading)

        for first in range(0, len(options), columns):
            line = options[first : first + columns]
            heading = max(self._height(choice.label, room - 26, 16, True) for choice in line)
            detail = max(self._height(choice.detail, room, 13) for choice in line)
            self.add(heading + detail + 20, partial(draw, line, heading))

    def _tile(self, choice: Option, box: Rect, heading: float) -> None:
        page = self.page
        spoken = f"{choice.label}{' ✓' * choice.on}. {choice.detail}"
        pointed = page.spot(choice.name, box, spoken, press=choice.pick)
        fill = mix(colors.RAISED, colors.WHITE, 0.1 * pointed)
        page.box(box, fill, 10, edge=colors.ACCENT if choice.on else None)
        inner = box.inflate(-24, -18)
        page.paragraph(choice.label, inner.move_to(width=inner.width - 26), 16, bold=True)
        page.paragraph(choice.detail, inner.move(0, heading + 2), 13, colors.MUTED)
        if choice.on:
            verdict_sign(page, True, (box.right - 20, box.top + 20), 10)

    def _pairs(self, rows: Sequence[tuple[str, str]]) -> None:
        page, columns = self.page, max(int(self.width / 400), 1)
        room = (self.width - 10 * (columns - 1)) / columns - 78

        def draw(line: Sequence[tuple[str, str]], box: Rect) -> None:
            for (key, meaning), where in zip(line, row(box, *[0] * columns), strict=False):
                cap = where.move_to(width=68, height=20)
                page.box(cap, colors.RAISED, 5)
                page.label(key, cap, SMALL, align="center", bold=True)
                page.paragraph(meaning, where.move_to(left=where.left + 78, width=room), 14)

        for first in range(0, len(rows), columns):
            line = rows[first : first + columns]
            self.add(max(self._height(text, room, 14) for _, text in line), partial(draw, line))

    def _height(self, text: str, width: float, size: float, bold: bool = False) -> float:
        lines = len(self.page.wrap(text, width, size, bold)) if text else 0
        return lines * size * LINE_SPACING + 0.01

    def paint(self, name: str, box: Rect) -> None:
        page, view = self.page, self.page.view
        spare = max(self.height - box.height, 0)
        offset = view.scrolled[name] = min(max(view.scrolled.get(name, 0), 0), spare)
        page.spot(name, box, scrolls=spare > 0.5)
        first, top, page.window = len(page.spots.all), box.top - offset, box.inflate(8, 4)
        with page.within(page.window):
            for height, draw in self._rows:
                # Tab must find the controls that are out of sight.
                if view.focus or (top + height > box.top - 90 and top < box.bottom + 90):
                    draw(Rect(box.left, top, self.width, height))
                top += height + SPACE
        page.window = None
        for spot in page.spots.all[first:]:
            if spot.name == view.focus or (spot.cell is not None and spot.cell == view.selected):
                view.scrolled[name] += spot.box.top - spot.box.clamp(box).top
        if spare > 0.5:
            length = max(box.height * box.height / self.height, 24)
            top = box.top + (box.height - length) * offset / spare
            page.box(Rect(box.right - 2, box.top, 4, box.height), colors.RAISED, 2)
            page.box(Rect(box.right - 2, top, 4, length), colors.MUTED, 2)
