"""The table of what each action earns."""

from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect
from bioenv.play.screen.boxes import column, row
from bioenv.play.screen.page import Page
from bioenv.play.state.dialog import Payoffs


def draw_payoffs(page: Page, table: Payoffs, box: Rect) -> None:
    world, count = table.world, table.world.n_kinds + 1
    lines = [["", *map(world.say, world.actions)]]
    for kind, payoffs in zip(world.kinds, table.body.payoffs, strict=True):
        lines.append([world.say(kind), *(f"{payoff:+g}" for payoff in payoffs)])
    box = box.move_to(width=min(box.width, 100 * count))
    page.box(box, colors.WINDOW, 8)
    for down, line in enumerate(column(box, *[0] * count, gap=0)):
        for across, where in enumerate(row(line, *[0] * count, gap=2)):
            color = colors.of_kind(down - 1) if down and across in (0, down) else colors.MUTED
            page.label(lines[down][across], where, 14, color, "center", bold=True)
