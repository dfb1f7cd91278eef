"""A dialog over the dimmed game: its title, its parts and its buttons."""

from functools import partial

from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect
from bioenv.language import tr
from bioenv.play.screen.boxes import column, row
from bioenv.play.screen.flow import Flow
from bioenv.play.screen.page import Page
from bioenv.play.state.dialog import Dialog, Option

TITLE, FOOT, GAP = 38, 42, 10


def draw_dialog(page: Page, dialog: Dialog) -> None:
    page.spots.all.clear()
    page.covered = False
    close = partial(page.view.show, None)
    margin, padding = (5, 12) if page.compact else (16, 20)
    room = page.area.inflate(-2 * margin, -2 * margin)
    width = min(dialog.width, room.width)
    page.say(dialog.title)
    flow, problem = Flow(page, width - 2 * padding), Flow(page, width - 2 * padding)
    flow.extend(dialog.parts())
    problem.words(dialog.error[:400], colors.ALARM)
    actions = dialog.actions()
    fixed = [TITLE, problem.height + 0.01, FOOT if actions else 0.01]
    height = min(flow.height + sum(fixed) + 3 * GAP + 2 * padding - 8, room.height)
    # Near the top, so that the buttons hold still when the dialog grows, and clear of a keyboard.
    top = room.top + min(room.height - height, 0 if page.compact else 20)
    box = Rect(room.centerx - width / 2, top, width, height)

    page.box(box, colors.PANEL, 16, edge=colors.LINE)
    page.spot("outside", page.area, press=None if dialog.field else close)
    page.spot("inside the dialog", box)
    inner = Rect(
        box.left + padding, top + padding - 4, width - 2 * padding, height - 2 * padding + 8
    )
    head, body, below, foot = column(inner, TITLE, 0, *fixed[1:], gap=GAP)
    title, cross = row(head, 0, 92)
    page.label(dialog.title, title, 21, bold=True)
    flow.paint("dialog", body)
    problem.paint("problem", below)
    each = min(200, (foot.width - 8 * (len(actions) - 1)) / max(len(actions), 1))
    for place, action in enumerate(actions):
        where = foot.move_to(width=each, right=foot.right - (len(actions) - 1 - place) * (each + 8))
        page.button(action, where, colors.ACCENT if action is actions[-1] else None)
    page.button(Option("close", tr("Close"), close), cross, size=14)
