"""The end of a run: the figure that matters, why, and the cells that went wrong."""

from functools import partial

from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.virus import draw_virus
from bioenv.language import tr, trn
from bioenv.play.input.commands import option
from bioenv.play.screen.arena import player_name
from bioenv.play.screen.boxes import column, row
from bioenv.play.screen.charts import MOST_CELLS, add_charts, add_mistakes
from bioenv.play.screen.flow import Flow
from bioenv.play.screen.page import RADIUS, Page
from bioenv.play.screen.zones import kind_badge
from bioenv.play.state.coach import no_pattern, unranked
from bioenv.play.state.dialog import Option, Pictured
from bioenv.play.state.mission import MissionGame
from bioenv.play.state.run import Life

LOW_ENERGY = 70  # a chart that never falls below this tells nothing


def draw_report(page: Page, box: Rect) -> None:
    page.box(box, colors.PANEL, RADIUS)
    page.spot("body", box)
    inner = box.inflate(-24, -20) if page.compact else box.inflate(-40, -28)
    places = [inner] if page.compact else row(inner, 0, 0, gap=24)
    flows = [Flow(page, place.width) for place in places]
    if page.view.mission:
        _add_verdict(flows[0], flows[-1], page.view.mission)
    else:
        _add_result(flows[0], flows[-1])
    for number, (flow, place) in enumerate(zip(flows, places, strict=True)):
        flow.paint(f"report {number}", place)


def _add_figure(flow: Flow, heading: str, figure: str, caption: str, good: bool) -> None:
    page, color = flow.page, colors.ACCENT if good else colors.ALARM
    page.say(f"{heading} {figure}")
    page.say(caption)

    def draw(box: Rect) -> None:
        face, words = row(box, box.height, 0, gap=12)
        draw_virus(page, face.center, face.height * 0.33, "happy" if good else "hurt")
        top, bottom = column(words, box.height * 0.33, 0, gap=0)
        page.label(heading, top, box.height * 0.26, color, bold=True)
        page.label(figure, bottom, box.height * 0.6, bold=True)
        if beside:
            left = bottom.left + wide + 10
            page.label(caption, Rect(left, bottom.top, box.right - left, bottom.height), 15)

    height = 84 if page.compact else 100
    wide = page.width_of(figure, height * 0.6, True)
    beside = flow.width - height - 22 - wide > 110
    flow.add(height, draw)
    flow.words("" if beside else caption)


def _add_verdict(flow: Flow, side: Flow, game: MissionGame) -> None:
    verdict, life = game.verdict, game.run.lives[0] if game.run else None
    assert verdict is not None
    heading = tr("You won!") if verdict.won else tr("Not yet")
    _add_figure(flow, heading, verdict.figure if life else "?", verdict.caption, verdict.won)
    for check in verdict.checks:
        flow.check(check.text, check.passed)
    if verdict.won:
        flow.words(
            game.mission.learnt, colors.ACCENT, 1.08 if flow.page.compact else 1.25, bold=True
        )
    else:
        flow.words(verdict.advice, bold=True)
    if game.truth and game.truth.clauses:  # a table's class column has none
        side.words(
            tr("The first rule was:") if game.mission.period else tr("The rule was:"), bold=True
        )
        side.extend([Pictured(game.truth)])
    elif life and not game.mission.period:
        add_mistakes(side, life, game.mission.labelling == "any")
    if game.run and min(min(life.energies) for life in game.run.lives) < LOW_ENERGY:
        add_charts(side, game.run.lives, matrix=False)


def _add_result(flow: Flow, side: Flow) -> None:
    page, view, game = flow.page, flow.page.view, flow.page.view.sandbox
    life, guess = view.life, game.guess
    assert life is not None
    assert game.run is not None
    state = option(view, "rule", tr("State my rule"))
    if guess and guess.found.pattern != "rule":
        _add_figure(flow, tr("No score"), "?", tr("The body cannot judge this run."), False)
        flow.words(no_pattern(guess))
        flow.buttons([state])
        return
    figure = f"{life.right}/{len(life.judged)}"
    caption = tr("right, of those that your labels settle") if guess else tr("right actions")
    share = game.accuracy_of(view.pupil)
    if share is not None and game.world.truth is not None:
        figure, caption = f"{int(share * 100)}%", tr("right, of the rows that it was not shown")
    elif share is not None:
        figure, caption = f"{int(share * 100)}%", tr("of all cells right")
    mostly_judged = 2 * len(life.judged) >= len(life.meetings)
    heading = life.fate if mostly_judged else tr("Too little to go on")
    _add_figure(flow, heading, figure, caption, life.survived and mostly_judged)
    if game.race:
        _add_race(flow, game.run.lives)
    else:
        flow.words(life.tally, colors.MUTED)
    if life.died and life.score > 0:
        flow.words(
            tr("Energy cannot be saved up, so a few mistakes in a row can kill."), colors.MUTED
        )
    open_ones = dict.fromkeys(met.cell for met in life.meetings if met.kind is None)
    if count := len(life.meetings) - len(life.judged):
        words = trn(
            "{n} cell was not judged: the rules that fit your labels disagree about it.",
            "{n} cells were not judged: the rules that fit your labels disagree about them.",
            count,
        )
        flow.words(words)
        flow.cells("open", list(open_ones)[:MOST_CELLS], partial(_show_label, page))
    if guess:
        flow.buttons([state])
    if view.square is None or view.square[0] is not life:
        add_mistakes(side, life, True)
    add_charts(side, game.run.lives, matrix=True)


def _show_label(page: Page, cell: int, at: Vec) -> None:
    if (kind := page.game.board.kind_of.get(cell)) is not None:
        kind_badge(page, kind, at)


def _add_race(flow: Flow, lives: list[Life]) -> None:
    page = flow.page
    names = [player_name(page, place) for place in range(len(lives))]
    best = max(range(len(lives)), key=lambda place: lives[place].standing)
    if not page.view.sandbox.ranked:
        flow.words(unranked(), bold=True)
    elif lives[0].standing == lives[1].standing:
        flow.words(tr("A draw."), scale=1.2, bold=True)
    else:
        flow.words(tr("The winner: {name}", name=names[best]), colors.VIRUS[best], 1.2, bold=True)
    for place, life in enumerate(lives if page.view.sandbox.ranked else ()):
        flow.words(f"{names[place]}: {life.fate} {life.tally}", colors.VIRUS[place])
    flow.buttons(
        [
            Option(
                f"result {n}", name, partial(setattr, page.view, "player", n), n == page.view.shown
            )
            for n, name in enumerate(names)
        ]
    )
