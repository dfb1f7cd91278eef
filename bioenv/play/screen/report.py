"""The end of a run: the energy over time, the confusion matrix, and the cells of one square."""

from functools import partial
from itertools import product

from bioenv.cells import ACTIONS, KINDS
from bioenv.drawing import colors
from bioenv.drawing.colors import mix
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.virus import draw_virus
from bioenv.play.screen.arena import player_name
from bioenv.play.screen.page import RADIUS, SMALL, Page, column, row
from bioenv.play.state.run import Life

SQUARES = list(product(range(len(KINDS)), range(len(ACTIONS))))


def draw_report(page: Page, box: Rect) -> None:
    life, run = page.view.life, page.game.run
    assert life is not None
    assert run is not None
    page.box(box, colors.PANEL, RADIUS)
    head, rest = column(box.inflate(-28, -20), 56, 0, gap=8)
    for place, where in enumerate(row(head, *[0] * len(run.lives))):
        _draw_result(page, where, run.lives, place)
    chart, matrix, cells = row(rest, 0, 218, 0, gap=20)
    ends = tuple(run.lives)
    page.keep("energy", chart, ends, partial(_draw_energy, page, chart, run.lives))
    worst = max(
        SQUARES, key=lambda s: (len(life.cells_in(*s)) * (s[0] != s[1]), len(life.cells_in(*s)))
    )
    chosen = page.view.square[1] if page.view.square and page.view.square[0] is life else worst
    _draw_matrix(page, matrix, life, chosen)
    _draw_cells(page, cells, life, chosen)


def _draw_result(page: Page, box: Rect, lives: list[Life], place: int) -> None:
    life, color = lives[place], colors.VIRUS[place]
    heading, words = f"The virus {life.fate}", f"{life.tally}. Restart brings the same cells again."
    if len(lives) > 1:
        own, other = life.standing, lives[1 - place].standing
        result = "winner" if own > other else "a draw" if own == other else "second"
        heading, words = f"{player_name(page, place)}: {result}", str(life).capitalize()
        look = partial(setattr, page.view, "player", place)
        page.spot(f"result {place}", box, "Show this one's matrix (W)", press=look)
        page.box(box, colors.WINDOW, 10, edge=color if place == page.view.shown else None)
    ink = colors.ALARM if life.died and len(lives) == 1 else color
    at = Vec(box.left + 32, box.centery)
    draw_virus(page, at, 17, "dead" if life.died else "happy", color)
    page.text(heading, at + Vec(32, -10), 19, ink, bold=True, width=box.width - 72)
    page.text(words, at + Vec(32, 13), 13, width=box.width - 72)


def _draw_energy(page: Page, box: Rect, lives: list[Life]) -> None:
    body = lives[0].env.body
    page.text("Energy over time", (box.left, box.top + 9), 14, bold=True)
    chart = Rect(box.left + 28, box.top + 28, box.width - 30, box.height - 48)
    page.box(chart.inflate(4, 8), colors.WINDOW, 6)
    for energy, y in ((body.energy, chart.top + 2), (0, chart.bottom - 2)):
        page.text(f"{energy:g}", (chart.left - 6, y), 12, colors.MUTED, anchor="midright")
    page.text("0", (chart.left, box.bottom - 7), 12, colors.MUTED)
    end = (chart.right, box.bottom - 7)
    page.text(f"{body.length} cells", end, 12, colors.MUTED, anchor="midright")
    for age in max((life.mutations for life in lives), key=len):
        x = chart.left + chart.width * age / body.length
        page.line((x, chart.top), (x, chart.bottom), colors.MUTED)
        page.text("new rule", (x + 3, chart.bottom - 8), 11, colors.MUTED)
    for place, life in enumerate(lives):
        points = [
            chart.bottomleft
            + Vec(chart.width * age / body.length, -chart.height * max(e, 0) / body.energy)
            for age, e in enumerate(life.energies)
        ]
        page.lines(points, colors.VIRUS[place], 1.4 if place else 2.6)


def _draw_matrix(page: Page, box: Rect, life: Life, chosen: tuple[int, int]) -> None:
    page.text("What it did to each kind", (box.left, box.top + 9), 14, bold=True)
    grid = Rect(box.left + 50, box.top + 42, box.width - 50, box.height - 42)
    most = max(len(life.cells_in(*square)) for square in SQUARES)
    for kind, line in enumerate(column(grid, 0, 0, 0, gap=4)):
        page.text(KINDS[kind], (box.left, line.centery), SMALL, colors.KIND[kind], bold=True)
        for action, where in enumerate(row(line, 0, 0, 0, gap=4)):
            if kind == 0:
                above = (where.centerx, grid.top - 11)
                page.text(ACTIONS[action], above, SMALL, colors.MUTED, anchor="center")
            count = len(life.cells_in(kind, action))
            show = partial(setattr, page.view, "square", (life, (kind, action)))
            pointed = page.spot(f"square {kind} {action}", where, "Show these cells", press=show)
            color = colors.NEGATIVE if kind == action else colors.ALARM
            fill = mix(
                colors.RAISED, color, (0.2 + 0.5 * count / most) * bool(count) + 0.1 * pointed
            )
            page.box(where, fill, 6, edge=colors.WHITE if (kind, action) == chosen else None)
            ink = colors.TEXT if count else colors.MUTED
            page.text(str(count), where.center, 17, ink, anchor="center", bold=True)


def _draw_cells(page: Page, box: Rect, life: Life, chosen: tuple[int, int]) -> None:
    kind, action = chosen
    done = ("attacked", "defended against", "ate")[action]
    title = f"{('Targets', 'Enemies', 'Food')[kind]} that it {done}"
    page.text(title, (box.left, box.top + 9), 14, bold=True, width=box.width)
    cells = list(dict.fromkeys(life.cells_in(kind, action)))
    hint = "Click one to give its right kind" if page.game.editable else ""
    page.text(hint if cells else "None", (box.left, box.top + 30), SMALL, colors.MUTED)
    area = Rect(box.left, box.top + 42, box.width, box.height - 42)
    for cell, at, size in page.paged("report", cells, area, 54):
        page.token("report", cell, at, size, still=True)
