"""The table of what each action earns."""

from bioenv.body import PAYOFFS
from bioenv.cells import ACTIONS, KINDS
from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect
from bioenv.play.screen.page import Page, column, row


def draw_payoffs(page: Page, box: Rect) -> None:
    lines: list[tuple[str, ...]] = [("", *ACTIONS)]
    lines += [(name, *(f"{payoff:+g}" for payoff in PAYOFFS[k])) for k, name in enumerate(KINDS)]
    for down, line in enumerate(column(box, 0, 0, 0, 0, gap=2)):
        for across, where in enumerate(row(line, 0, 0, 0, 0, gap=2)):
            color = colors.KIND[down - 1] if down and across in (0, down) else colors.MUTED
            page.text(lines[down][across], where.center, 15, color, anchor="center", bold=True)
