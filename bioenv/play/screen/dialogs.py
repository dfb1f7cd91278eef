"""Dialogs and the help, over a dimmed game."""

from functools import partial

from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect
from bioenv.play.input.commands import COMMANDS
from bioenv.play.screen.page import SMALL, Page, column, row
from bioenv.play.screen.payoffs import draw_payoffs
from bioenv.play.state.dialogs import Dialog, Help, Line

ROW, MOST_ROWS = 28, 10
INTRODUCTION = (
    "A virus meets one cell after another, and must attack Targets, defend against Enemies and "
    "eat Food. It knows them only by their looks, from the few that you label. Each action adds to "
    "its energy or takes from it, as the table shows, and at 0 it dies. Point at anything to learn "
    "what it is. Click or drag any cell to label it, also on the map."
)
MORE_KEYS = (
    ("Arrows", "Select a cell, or move a slider"),
    ("Tab", "Go to the next control; Enter presses it"),
    ("Esc", "Close, or select nothing"),
)


def draw_dialog(page: Page, dialog: Dialog) -> None:
    page.fill((8, 5, 16), 0.73)
    page.spots.clear()
    page.covered = False
    if isinstance(dialog, Help):
        page.spot("anywhere", page.area, press=dialog.close)
        _draw_help(page, _frame(page, dialog, 1080, 560))
        return
    rows = min(len(dialog.choices), MOST_ROWS)
    inner = _frame(page, dialog, 860, 160 + rows * ROW + (104 if dialog.line else 28))
    note, line, status, listing, buttons = column(
        inner, 38, 38 if dialog.line else 1, 56 if dialog.line else 18, 0, 34, gap=5
    )
    page.paragraph(dialog.note, note, 13.5, colors.MUTED)
    if dialog.line:
        _draw_line(page, line, dialog.line)
    color = colors.ALARM if dialog.error else colors.TEXT
    page.paragraph(dialog.error or dialog.preview, status, 13.5, color)
    _draw_choices(page, listing, dialog, rows)
    _, cancel, accept = row(buttons, 0, 100, 130)
    page.button("cancel", cancel if dialog.button else accept, "Cancel", dialog.close)
    if dialog.button:
        page.button("accept", accept, dialog.button, dialog.submit, color=colors.ACCENT)


def _frame(page: Page, dialog: Dialog, width: float, height: float) -> Rect:
    box = Rect(0, 0, width, height).move_to(center=page.area.center)
    page.box(box, colors.PANEL, 16, edge=colors.LINE)
    title, rest = column(box.inflate(-48, -36), 30, 0, gap=4)
    page.text(dialog.title, title.midleft, 21, bold=True)
    return rest


def _draw_line(page: Page, box: Rect, line: Line) -> None:
    """The text scrolls so that the cursor stays in sight."""
    page.box(box, colors.WINDOW, 8, edge=colors.ACCENT)
    inner = box.inflate(-20, -8)
    before, after = line.text[max(line.cursor - 250, 0) : line.cursor], line.text[line.cursor :]
    x = inner.left + min(page.width_of(before, 15), inner.width - (120 if after else 4))
    with page.within(inner):
        if line.marked:
            page.box(inner.move_to(width=x - inner.left), colors.LINE, 3)
        page.text(before, (x, inner.centery), 15, anchor="midright")
        page.text(after, (x, inner.centery), 15)
        if page.time % 1 < 0.65:
            page.box(Rect(x, inner.top + 5, 2, inner.height - 10), colors.ACCENT, 0)


def _draw_choices(page: Page, box: Rect, dialog: Dialog, rows: int) -> None:
    first = max(dialog.highlighted - rows + 1, 0)
    for place, choice in enumerate(dialog.choices[first : first + rows], first):
        where = Rect(box.left, box.top + (place - first) * ROW, box.width - 14, ROW - 2)
        pointed = page.spot(f"choice {choice.label}", where, press=choice.pick)
        if pointed or place == dialog.highlighted:
            page.box(where, colors.LINE if place == dialog.highlighted else colors.RAISED, 6)
        page.text(choice.label, (where.left + 10, where.centery), 14, width=where.width - 90)
        end = (where.right - 10, where.centery)
        page.text(choice.detail, end, SMALL, colors.MUTED, anchor="midright")
    if len(dialog.choices) > rows:
        track = Rect(box.right - 9, box.top, 9, rows * ROW - 2)
        page.box(track, colors.WINDOW, 4)
        height = max(track.height * rows / len(dialog.choices), 16)
        top = track.top + (track.height - height) * first / (len(dialog.choices) - rows)
        page.box(track.move_to(top=top, height=height), colors.MUTED, 4)
        page.spot("scroll", track.inflate(8, 0), press=partial(_scroll, page, dialog, track, rows))


def _scroll(page: Page, dialog: Dialog, track: Rect, rows: int) -> None:
    first = (page.view.pointer[1] - track.top) / track.height * (len(dialog.choices) - rows + 1)
    dialog.highlight(int(first) + rows - 1 - dialog.highlighted)


def _draw_help(page: Page, box: Rect) -> None:
    top, keys, foot = column(box, 124, 0, 16)
    words, table = row(top, 0, 290, gap=40)
    page.paragraph(INTRODUCTION, words.move(0, 6), 15)
    draw_payoffs(page, table)
    entries = [*MORE_KEYS, *((command.key, command.help) for command in COMMANDS.values())]
    rows = -(-len(entries) // 3)
    for place, (key, meaning) in enumerate(entries):
        x = keys.left + place // rows * keys.width / 3
        cap = Rect(x, keys.top + 6 + place % rows * keys.height / rows, 58, 22)
        page.box(cap, colors.RAISED, 5)
        page.text(key, cap.center, SMALL, anchor="center", bold=True)
        page.text(meaning, (cap.right + 10, cap.centery), 13, width=keys.width / 3 - 72)
    page.text("Click or press Esc to go back", foot.center, SMALL, colors.MUTED, anchor="center")
