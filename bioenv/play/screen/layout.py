"""Where each panel goes. Sizes are in units, of which the window has at least 1280 by 720."""

from functools import partial

from bioenv.drawing import colors
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.virus import draw_virus
from bioenv.play.input.spots import Spots
from bioenv.play.screen.arena import draw_arenas
from bioenv.play.screen.cell_map import draw_map
from bioenv.play.screen.dialogs import draw_dialog
from bioenv.play.screen.inside import draw_inside
from bioenv.play.screen.labels import draw_coach, draw_rule, draw_zones
from bioenv.play.screen.overlays import draw_overlays
from bioenv.play.screen.page import GAP, Memory, Page, column, row
from bioenv.play.screen.report import draw_report
from bioenv.play.screen.transport import draw_transport
from bioenv.play.screen.tray import draw_tray
from bioenv.play.state.setup import MODES
from bioenv.play.state.view import View

UNITS = (1280, 720)
SMALLEST_SCALE = 0.4
MODE_TIPS = {
    "sandbox": "Teach the virus with labels of your own",
    "challenge": "Work out a secret rule, and play against the agent",
    "race": "Two agents learn your labels, and meet the same cells",
}


def draw_screen(canvas: Canvas, view: View, memory: Memory) -> Spots:
    scale = max(min(canvas.area.width / UNITS[0], canvas.area.height / UNITS[1]), SMALLEST_SCALE)
    page = Page(canvas, scale, view, memory)
    page.fill(colors.WINDOW)
    area = page.area.union(Rect(0, 0, *UNITS)).inflate(-2 * GAP, -2 * GAP)
    top, rest = column(area, 34, 0)
    left, right = row(rest, 0, area.width * 0.385)
    body, transport, zones, notes = column(left, 0, 42, left.height * 0.26, left.height * 0.18)
    map_box, inside = column(right, right.height * 0.385, 0)
    coach, rule = row(notes, 0, 0)

    _draw_top_bar(page, top)
    run = page.game.run
    (draw_tray if run is None else draw_report if run.over else draw_arenas)(page, body)
    draw_transport(page, transport)
    draw_zones(page, zones)
    draw_coach(page, coach)
    draw_rule(page, rule)
    draw_map(page, map_box)
    draw_inside(page, inside)
    for draw in page.on_top:
        draw()
    if view.dialog:
        draw_dialog(page, view.dialog)
    draw_overlays(page, left.right)
    return Spots(scale, view.dialog, page.spots)


def _draw_top_bar(page: Page, box: Rect) -> None:
    game, view = page.game, page.view
    name, *boxes = row(box, 112, 92, 102, 70, 10, 64, 0, 132, 64, 64, 64, 116, 62, gap=6)
    middle = Vec(name.left + 18, name.centery)
    logo = partial(draw_virus, page, middle, 12, "happy")
    page.keep("logo", name.inflate(0, 6), None, logo)
    page.text("bioenv", (name.left + 42, name.centery), 19, bold=True)
    for mode, where in zip(MODES, boxes, strict=False):
        color, tip = colors.TEXT if mode == game.mode else None, f"{MODE_TIPS[mode]} (M)"
        page.button(mode, where, mode.title(), partial(game.switch, mode), tip, color)
    _, drift, _, deal, undo, open_, save, colours, help_ = boxes[len(MODES) :]
    page.command("drift", drift, "Drift", colors.TEXT if game.drifting else None)
    page.command("deal", deal, "New cells" if game.editable else "New challenge")
    page.command("undo", undo, "Undo")
    page.command("open", open_, "Open")
    page.command("save", save, "Save")
    page.command("colours", colours, "Colour-blind", colors.TEXT if view.color_blind else None)
    page.command("help", help_, "Help")
