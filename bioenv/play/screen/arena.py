"""The body during a run, once for each virus."""

from functools import partial

from bioenv.drawing import colors
from bioenv.drawing.cards import card_size, draw_card
from bioenv.drawing.encounter import draw_action, draw_energy, draw_facing
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.signs import verdict_sign
from bioenv.drawing.stream import CHASE, Stream
from bioenv.drawing.vessel import draw_vessel
from bioenv.drawing.virus import Mood, draw_virus
from bioenv.language import tr
from bioenv.play.screen.boxes import column, row
from bioenv.play.screen.page import RADIUS, Page
from bioenv.play.screen.zones import kind_badge
from bioenv.play.state.pupil import Pupil
from bioenv.play.state.run import Life, Run

FASTEST_WITH_EFFECTS = 4  # above this speed they would strobe
FASTEST_SPOKEN = 1.5
NEWS_CELLS = 6  # for how many cells a mutation is announced
STATUS, FOOT = 28, 44


def player_name(page: Page, place: int) -> str:
    pupil = page.game.players[place]
    return tr("You") if pupil is None else tr("The machine") if page.game.duel else pupil.name


def draw_arenas(page: Page, box: Rect) -> None:
    """A race shows both bodies where there is room. Otherwise the second virus has only a bar."""
    run = page.game.run
    assert run is not None
    everyone = list(range(len(run.lives)))
    arenas, foot = column(box, 0, FOOT, gap=page.gap)
    if len(everyone) > 1 and not (page.compact or page.game.duel):
        for place, part in enumerate(row(arenas, 0, 0)):
            _draw_arena(page, part, run, place, [place])
    else:
        alone = page.game.duel and not page.game.waits_for_person
        _draw_arena(page, arenas, run, 1 if alone else page.view.shown, everyone)
    _draw_met(page, foot, run.lives[page.view.shown])


def _draw_arena(page: Page, box: Rect, run: Run, place: int, bars: list[int]) -> None:
    life, lines = run.lives[place], len(bars) if page.compact else 1
    status = Rect(box.left + 6, box.top + 6, box.width - 12, (STATUS + 3) * lines - 3)
    stage = Rect(box.left, status.bottom + 2, box.width, box.bottom - status.bottom - 28)
    with page.within(box):
        draw_vessel(page, box, page.view.flowing)
        cell = run.cell_before(life)
        if page.game.duel and not page.world.translated and cell is not None:
            width, height = card_size(page.world)
            card, stage = row(stage.inflate(-12, 0), min(width, stage.width * 0.55), 0)
            draw_card(page, page.world, cell, card.move_to(height=min(height, card.height + 20)))
        _draw_virus_and_cells(page, stage, run, place)
    page.round_off(box, RADIUS, colors.WINDOW)
    split = column if page.compact else row
    for other, where in zip(bars, split(status, *[0] * len(bars), gap=3), strict=True):
        _draw_status(page, where, run, other)
    if news := _news(page, run, life, page.game.players[place]):
        width = min(page.width_of(news, 15, True) + 24, box.width - 12)
        where = Rect(box.centerx - width / 2, box.bottom - 30, width, 26)
        page.box(where, colors.WINDOW, 13, opacity=0.75)
        page.label(news, where.inflate(-12, 0), 15, align="center", bold=True)
        if page.game.pace <= FASTEST_SPOKEN and not run.skipping:
            page.say(f"{news} ({life.env.age})")


def _draw_virus_and_cells(page: Page, box: Rect, run: Run, place: int) -> None:
    life, stream = run.lives[place], Stream(box, page.world, colors.VIRUS[place])
    mood: Mood = "worried" if life.env.energy <= life.env.body.energy * 0.3 else "calm"
    cell = run.cell_before(life)
    if cell is None:
        draw_virus(page, box.center, stream.radius, "dead" if life.died else "happy", stream.color)
        return
    at = None
    if page.game.pace > FASTEST_WITH_EFFECTS or run.skipping or page.view.host.reduced_motion:
        draw_facing(page, stream.stage(0), cell, mood)
        at = stream.stage(0).cell
    elif run.acted is None:
        stream.draw_coming(page, run.cells, run.age, run.age + CHASE * run.swum)
        at = stream.draw_chase(page, cell, run.age, run.swum, mood)
    else:
        stream.draw_coming(page, run.cells, run.age, run.age + CHASE + (1 - CHASE) * run.acted)
        draw_action(page, stream.stage(run.age), life.meetings[-1], run.acted)
    if at and (where := Rect.around(at, stream.radius * 2.2).clip(box)).width:
        page.spot(f"met {place}", where, page.describe(cell), cell=cell)
    if page.game.waits_for_person and run.acted is None:
        number, looks = run.age + 1, page.describe(cell)
        page.say(tr("Number {number}: {looks}. Your move.", number=number, looks=looks))


def _news(page: Page, run: Run, life: Life, pupil: Pupil | None) -> str:
    if life.over and run.cell_before(life) is None:
        return life.fate
    if pupil and page.view.mission is None:
        if pupil.trouble:
            return tr("It cannot act. Stop, and see why.")
        if any(not one.ready and one.busy_seconds > 0.3 for one in page.game.pupils):
            return tr("Waiting while it learns…")
        if page.view.sandbox.starting_rule is None or (pupil.brain and not pupil.brain.decisions):
            return tr("Waiting for labels…")
    if life.mutations and life.env.age - life.mutations[-1] < NEWS_CELLS:
        return tr("The body has changed its rule!")
    if life.meetings and (run.acted is not None or not run.playing):
        hurried = page.game.pace > FASTEST_WITH_EFFECTS or run.skipping
        return "" if hurried and run.playing else life.meetings[-1].in_words(page.world)
    question = tr("Your move: what is the {cell} in the ring?", **page.nouns)
    return question if page.game.waits_for_person else ""


def _draw_status(page: Page, box: Rect, run: Run, place: int) -> None:
    env, color, several = run.lives[place].env, colors.VIRUS[place], len(run.lives) > 1
    watched = several and not page.game.duel and place == page.view.shown
    page.box(box, colors.PANEL, box.height / 2, edge=color if watched else None)
    label = player_name(page, place) if several else tr("Energy")
    if several and not page.game.duel:
        page.spot(f"arena {place}", box, label, press=partial(setattr, page.view, "player", place))
    name, bar, _, count = row(box.inflate(-24, -2), 104 if several else 70, 0, 30, 60, gap=6)
    page.label(label, name, 14, color, bold=True)
    draw_energy(page, bar.inflate(0, -15), env.energy, env.body.energy, color)
    page.text(f"{env.age}/{env.body.length}", count.midright, 13, colors.MUTED, anchor="midright")


def _draw_met(page: Page, box: Rect, life: Life) -> None:
    """The last cells, each with a tick or a cross. A duel shows their kinds, to learn from."""
    page.box(box, colors.PANEL, RADIUS)
    if not life.meetings:
        page.message(box, tr("The {cells} that it has met line up here.", **page.nouns))
    count = max(int(box.width / 46), 1)
    for place, meeting in enumerate(life.meetings[-count:]):
        at = Vec(box.left + (place + 0.45) * box.width / count, box.centery + 1)
        page.token(f"met-{place}", meeting.cell, at, 36, still=True)
        if page.game.duel and meeting.kind is not None:
            kind_badge(page, meeting.kind, at + Vec(15, -11))
        else:
            verdict_sign(
                page, None if meeting.kind is None else meeting.right, at + Vec(15, -12), 7
            )
