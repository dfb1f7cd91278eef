"""A field to type in. The host does the editing."""

from functools import partial

from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect
from bioenv.play.host import TextField
from bioenv.play.screen.page import SMALL, Page
from bioenv.play.state.dialog import Entry

SIZE, LINE, LINES = 16, 20, 4
IN_SIGHT = 160  # letters to each side of the caret


def entry_height(entry: Entry) -> float:
    return 20 + (LINES * LINE + 14 if entry.field.multiline else 40)


def draw_entry(page: Page, entry: Entry, box: Rect) -> None:
    field, dialog = entry.field, page.view.dialog
    assert dialog is not None
    page.label(field.label, box.move_to(height=16), SMALL, colors.MUTED)
    frame = Rect(box.left, box.top + 20, box.width, box.height - 20)
    page.spot(entry.name, frame, field.label, press=partial(_activate, page, field))
    if page.view.focus == entry.name:
        dialog.field = field
    # A phone's keyboard would cover the dialog, so there it waits for a tap.
    wanted = dialog.tapped or not page.view.host.touch
    active = dialog.field is field and wanted and page.view.focus in (None, entry.name)
    if active:
        page.spots.typing = field, frame
    page.box(frame, colors.WINDOW, 8, edge=colors.ACCENT if active else colors.LINE)
    inner = frame.inflate(-20, -12)
    with page.within(inner):
        start = field.text.rfind("\n", 0, field.caret) + 1
        above = field.text[max(start - 2000, 0) : start].splitlines()[1 - LINES :]
        for place, line in enumerate(above):
            page.text(line, (inner.left, inner.top + LINE * (place + 0.5)), SIZE)
        height = LINE if field.multiline else inner.height
        _draw_line(
            page, field, start, inner.move_to(height=height).move(0, LINE * len(above)), active
        )


def _activate(page: Page, field: TextField) -> None:
    dialog = page.view.dialog
    assert dialog is not None
    dialog.field, dialog.tapped, page.view.focus = field, True, None


def _draw_line(page: Page, field: TextField, start: int, box: Rect, active: bool) -> None:
    """The line scrolls so that the caret stays in sight."""
    text, caret = field.text, field.caret
    start = max(start, caret - IN_SIGHT)
    before, after = text[start:caret], text[caret : caret + IN_SIGHT].partition("\n")[0]
    x = box.left + min(page.width_of(before, SIZE), box.width - (90 if after else 4))
    first, last = field.selection
    if active and first < last:
        left = x - page.width_of(text[max(first, start) : caret], SIZE)
        right = x + page.width_of(after[: last - caret], SIZE)
        page.box(Rect(left, box.top + 2, right - left, box.height - 4), colors.LINE, 3)
    page.text(before, (x, box.centery), SIZE, anchor="midright")
    page.text(after, (x, box.centery), SIZE)
    if active and page.time % 1 < 0.65:
        page.box(Rect(x, box.centery - 9, 2, 18), colors.ACCENT, 0)
