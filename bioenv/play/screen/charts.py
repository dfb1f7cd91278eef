"""A run in figures: the energy over time, what the virus did to each kind, and its mistakes."""

from functools import partial

from bioenv.drawing import colors
from bioenv.drawing.colors import mix
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.outcome import deed
from bioenv.drawing.signs import verdict_sign
from bioenv.language import tr
from bioenv.play.screen.boxes import column, row
from bioenv.play.screen.flow import Flow
from bioenv.play.screen.page import SMALL, Page
from bioenv.play.screen.zones import kind_badge
from bioenv.play.state.run import Life

MOST_CELLS = 24


def add_charts(flow: Flow, lives: list[Life], matrix: bool) -> None:
    page, life = flow.page, flow.page.view.life
    flow.words(tr("Energy over time"), colors.MUTED, 0.9)
    flow.add(70, partial(_draw_energy, page, lives))
    if not (matrix and life):
        return
    flow.words(tr("What it did to each kind"), colors.MUTED, 0.9)
    flow.add(32 * (page.world.n_kinds + 1), partial(_draw_matrix, page, life))
    if page.view.square and page.view.square[0] is life:
        kind, action = page.view.square[1]
        flow.words(deed(page.world, action, kind), bold=True)
        flow.cells("square", list(dict.fromkeys(life.cells_in(kind, action))), lambda *_: None)


def _draw_energy(page: Page, lives: list[Life], box: Rect) -> None:
    body, chart = lives[0].env.body, box.inflate(-12, -12)
    page.box(box, colors.WINDOW, 8)
    for age in max((life.mutations for life in lives), key=len):
        x = chart.left + chart.width * age / body.length
        page.line((x, box.top), (x, box.bottom), colors.MUTED)
        page.text(tr("new rule"), (x + 3, chart.bottom - 4), 11, colors.MUTED)
    for place, life in enumerate(lives):
        shares = (
            (age / body.length, max(e, 0) / body.energy) for age, e in enumerate(life.energies)
        )
        points = [chart.bottomleft + Vec(chart.width * x, -chart.height * y) for x, y in shares]
        page.lines(points, colors.VIRUS[place], 1.4 if place else 2.6)


def _draw_matrix(page: Page, life: Life, box: Rect) -> None:
    kinds = range(page.world.n_kinds)
    counts = [[len(life.cells_in(kind, action)) for action in kinds] for kind in kinds]
    most = max(max(map(max, counts)), 1)
    head, *lines = (
        row(line, 0, *[0] * len(kinds), gap=4) for line in column(box, 0, *[0] * len(kinds), gap=4)
    )
    for kind, (name, *squares) in enumerate(lines):
        page.label(page.action_name(kind), head[kind + 1], SMALL, colors.MUTED, "center")
        page.label(page.kind_name(kind), name, SMALL, colors.of_kind(kind), bold=True)
        for action, where in enumerate(squares):
            count, square = counts[kind][action], (life, (kind, action))
            label = f"{deed(page.world, action, kind)}: {count}"
            show = partial(setattr, page.view, "square", square)
            pointed = page.spot(f"matrix {kind} {action}", where, label, press=show)
            color = colors.NEGATIVE if kind == action else colors.ALARM
            fill = mix(
                colors.RAISED, color, (0.2 + 0.5 * count / most) * bool(count) + 0.1 * pointed
            )
            page.box(where, fill, 6, edge=colors.WHITE if page.view.square == square else None)
            ink = colors.TEXT if count else colors.MUTED
            page.text(str(count), where.center, 15, ink, anchor="center", bold=True)


def add_mistakes(flow: Flow, life: Life, to_label: bool) -> None:
    page = flow.page
    kinds = {met.cell: met.kind for met in life.judged if not met.right}

    def badge(cell: int, at: Vec) -> None:
        """One that has been given its true kind keeps its place, so that the others keep theirs."""
        if to_label and page.game.board.kind_of.get(cell) == kinds[cell]:
            verdict_sign(page, True, at, 9)
        else:
            kind_badge(page, kinds[cell] or 0, at)

    if kinds:
        flow.words(tr("These went wrong. The sign shows each one's true kind."), bold=True)
        if to_label:
            flow.words(tr("Pick some and label them, and then run again."), colors.MUTED)
        flow.cells("wrong", list(kinds)[:MOST_CELLS], badge)
