"""Where each part of the screen goes, on a laptop or a projector and on a phone."""

from functools import partial

from bioenv.drawing import colors
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.geometry import Rect
from bioenv.play.input.spots import Spots
from bioenv.play.screen.arena import draw_arenas
from bioenv.play.screen.bench import draw_bench
from bioenv.play.screen.boxes import column, row
from bioenv.play.screen.cell_map import draw_map
from bioenv.play.screen.controls import draw_controls
from bioenv.play.screen.dialog import draw_dialog
from bioenv.play.screen.header import draw_headline, draw_top_bar, headline_height
from bioenv.play.screen.inside import draw_inside
from bioenv.play.screen.overlays import draw_notice, draw_overlays
from bioenv.play.screen.page import Memory, Page
from bioenv.play.screen.report import draw_report
from bioenv.play.screen.tray import draw_tray
from bioenv.play.screen.zones import draw_zones
from bioenv.play.state.shape import UNITS
from bioenv.play.state.view import View

BAR, CONTROLS = 40, 46
PANELS = {"map": draw_map, "inside": draw_inside}


def draw_screen(canvas: Canvas, view: View, memory: Memory) -> Spots:
    page = Page(canvas, view, memory)
    if view.dialog:  # the game stands still behind it, which leaves the frame's time to the dialog
        state = (view.dialog, view.game, view.game.drifting, view.game.board)
        page.keep("behind", page.area, state, partial(_draw_dimmed, page))
        draw_dialog(page, view.dialog)
    else:
        _draw_game(page)
    draw_overlays(page)
    draw_notice(page)
    return page.spots


def _draw_dimmed(page: Page) -> None:
    _draw_game(page)
    page.fill((8, 5, 16), 0.75)


def _draw_game(page: Page) -> None:
    page.fill(colors.WINDOW)
    area = page.area.union(Rect(0, 0, *UNITS[page.shape])).inflate(-2 * page.gap, -2 * page.gap)
    {"wide": _wide, "upright": _upright, "sideways": _sideways}[page.shape](page, area)
    for draw in page.on_top:
        draw()


def _wide(page: Page, area: Rect) -> None:
    top, rest = column(area, BAR, 0)
    draw_top_bar(page, top)
    panels = [panel for panel in PANELS if panel in page.view.open_panels]
    left, *right = row(rest, 0, *[area.width * 0.385] * bool(panels))
    head = headline_height(page, left.width)
    share = 0.2 if _reports(page) or (page.game.run and not page.game.duel) else 0.26
    share = 0.36 if _zones_are_the_puzzle(page) else share * (1 if page.world.translated else 1.25)
    headline, body, controls, zones = column(left, head, 0, CONTROLS, left.height * share)
    draw_headline(page, headline)
    _draw_body(page, body)
    page.still("controls", controls, draw_controls)
    _draw_zones(page, zones, page.world.n_kinds)
    if panels:
        heights = (right[0].height * 0.41, 0) if len(panels) > 1 else (0,)
        for panel, box in zip(panels, column(right[0], *heights), strict=True):
            PANELS[panel](page, box)


def _upright(page: Page, area: Rect) -> None:
    head, gap = headline_height(page, area.width), page.gap
    top, headline, rest, controls = column(area, BAR, head, 0, CONTROLS, gap=gap)
    draw_top_bar(page, top)
    draw_headline(page, headline)
    if _fills_the_screen(page):
        _draw_body(page, rest)
    else:
        body, zones = column(rest, 0, rest.height * _upright_share(page), gap=gap)
        _draw_body(page, body)
        _draw_zones(page, zones, 3 if page.world.translated else 2)
    page.still("controls", controls, draw_controls)


def _upright_share(page: Page) -> float:
    """Of the height, for the zones."""
    game, mission = page.game, page.view.mission
    if _zones_are_the_puzzle(page):
        return 0.5
    if mission and mission.mission.knobs:
        return 0.28
    if len(game.board.labels) > 18 or not page.world.translated:
        return 0.44
    return 0.37 if game.board.waiting or game.duel else 0.32


def _sideways(page: Page, area: Rect) -> None:
    left, right = row(area, 0, area.width * 0.43, gap=page.gap)
    top, zones, controls = column(right, BAR, 0, CONTROLS, gap=page.gap)
    draw_top_bar(page, top)
    if _fills_the_screen(page):
        _draw_body(page, left)
    else:
        headline, body = column(left, headline_height(page, left.width), 0, gap=page.gap)
        draw_headline(page, headline)
        _draw_body(page, body)
    _draw_zones(page, zones, 3 if page.world.translated else 1 + (page.world.n_kinds > 2))
    page.still("controls", controls, draw_controls)


def _draw_zones(page: Page, box: Rect, columns: int) -> None:
    """Their cells hold still while the body is busy, which leaves the frame's time to it."""
    if page.game.run or not page.world.translated:
        page.still("zones", box, partial(draw_zones, columns=columns))
    else:
        draw_zones(page, box, columns)


def _zones_are_the_puzzle(page: Page) -> bool:
    game = page.view.mission
    if game is None or game.run or game.finished or (page.compact and page.view.open_panels):
        return False
    return bool(game.mission.given) and not (game.mission.knobs or game.last_life or game.challenge)


def _reports(page: Page) -> bool:
    mission, run = page.view.mission, page.game.run
    return mission.finished if mission else run is not None and run.over


def _fills_the_screen(page: Page) -> bool:
    panels = page.view.open_panels
    return "inside" in panels or (_reports(page) and not panels)


def _draw_body(page: Page, box: Rect) -> None:
    if page.compact and page.view.open_panels:
        PANELS[page.view.open_panels[0]](page, box)
    elif _reports(page):
        page.still("report", box, draw_report)
    elif page.game.run:
        draw_arenas(page, box)
    elif page.game.board.waiting:
        draw_tray(page, box)
    else:
        draw_bench(page, box)
