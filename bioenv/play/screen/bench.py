"""The body once the cells are sorted: a mission's goals and tools, or the sandbox's rule."""

from collections.abc import Callable
from functools import partial

import numpy as np

from bioenv.classwork.challenge import DIFFICULTIES, Challenge
from bioenv.classwork.knobs import Knob
from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect
from bioenv.language import tr
from bioenv.play.input.commands import option
from bioenv.play.screen.boxes import column, row
from bioenv.play.screen.charts import add_mistakes
from bioenv.play.screen.flow import Flow
from bioenv.play.screen.page import RADIUS, Page
from bioenv.play.screen.summary import add_players, add_question, add_rule
from bioenv.play.screen.training import draw_curves, draw_slider, trouble_of
from bioenv.play.screen.tray import draw_body, draw_viruses
from bioenv.play.state.dialog import Option, Payoffs
from bioenv.play.state.mission import MissionGame

WIDEST = 640
CURVES = 150
Adder = Callable[[Flow], None]


def draw_bench(page: Page, box: Rect) -> None:
    mission = page.view.mission
    draw_body(page, box)
    room = box.inflate(-12, -12) if page.compact else box.inflate(-28, -24)
    tools = mission is None or mission.mission.knobs or mission.mission.labelling == "lab"
    if tools and not page.compact:
        places = row(room, room.width * (0.36 if mission else 0.52), 0)
    elif page.compact:
        places = (room,)
    else:
        left, room = row(room, 0, min(WIDEST, room.width - 130))
        draw_viruses(page, left)
        places = (room,)
    first: list[Adder] = [partial(_add_goals, game=mission) if mission else add_rule]
    second: list[Adder] = (
        [partial(_add_tools, game=mission)] if mission else [add_question, add_players]
    )
    contents = [first, second] if len(places) > 1 else [[second[0], *first, *second[1:]]]
    for number, (place, parts) in enumerate(zip(places, contents, strict=True)):
        _draw_panel(page, f"bench {number}", place, parts)


def _draw_panel(page: Page, name: str, place: Rect, parts: list[Adder]) -> None:
    padding = 10 if page.compact else 16

    def lay_out() -> Flow:
        flow = Flow(page, place.width - 2 * padding)
        for add in parts:
            add(flow)
        return flow

    state = None if page.view.mission else _sandbox_state(page, add_question in parts)
    content = page.measured(name, place, lambda: lay_out().height, state)
    height = min(content + 2 * padding, place.height)
    panel = place.move_to(height=height, centery=place.centery)
    if page.compact and place.height - height > 110:
        above, panel = column(place, 0, height, gap=0)
        draw_viruses(page, above)
    page.box(panel, colors.PANEL, RADIUS)
    inner = panel.inflate(-2 * padding, -2 * padding)
    page.still(name, inner.inflate(8, 6), lambda *_: lay_out().paint(name, inner), state)


def _sandbox_state(page: Page, asks: bool) -> object:
    """A drag retrains the learner over each zone, but the panels show little of that."""
    view = page.view
    return page.play_state, view.sandbox.ranked, view.offer if asks else None


def _add_goals(flow: Flow, game: MissionGame) -> None:
    if game.challenge:
        _add_code(flow, game.challenge)
    flow.words(tr("Your goal"), colors.ACCENT, bold=True)
    for goal in game.mission.goals:
        flow.check(goal, None)
    if "payoffs" in game.mission.shows:
        flow.extend([Payoffs(game.world, game.mission.body)])


def _add_code(flow: Flow, challenge: Challenge) -> None:
    view = flow.page.view
    levels = [
        Option(level, tr(name), partial(view.draw_challenge, level), level == challenge.difficulty)
        for level, name in DIFFICULTIES.items()
    ]

    def share() -> None:
        view.host.copy(view.host.link(challenge.code))
        view.tell(tr("Copied. Whoever opens it gets this same challenge."))

    flow.buttons([*levels, option(view, "code"), Option("share", tr("Share this one"), share)])


def _add_tools(flow: Flow, game: MissionGame) -> None:
    page = flow.page
    if game.mission.labelling == "lab":
        _add_lab(flow, game)
    if game.mission.labelling == "any" and game.last_life:
        add_mistakes(flow, game.last_life, to_label=True)
    for knob in game.mission.knobs:
        flow.add(50, partial(_draw_knob, page, game, knob))
    if "curves" in game.mission.shows and (network := game.pupils[0].network):
        height = CURVES * (0.8 if page.compact else 1)
        flow.add(height, lambda box: draw_curves(page, box, network))
        flow.words(trouble_of(game.pupils[0]), colors.ALARM)


def _draw_knob(page: Page, game: MissionGame, knob: Knob, box: Rect) -> None:
    value = game.attempt.setting(knob.name)
    assert value is not None
    words = knob.title, knob.say(value)
    place, choose = knob.values.index(value), lambda n: game.set_knob(knob.name, knob.values[n])
    draw_slider(page, box, knob.name, words, place, len(knob.values), choose)


def _add_lab(flow: Flow, game: MissionGame) -> None:
    """The player puts a cell together, value by value."""
    page, view, world = flow.page, flow.page.view, game.world
    cell = view.for_the_lab

    def draw(box: Rect) -> None:
        values, side = row(box, 0, min(box.width * 0.27, 150), gap=6)
        names = 60
        for attribute, line in enumerate(column(values, *[0] * len(world.attributes), gap=4)):
            one = world.attributes[attribute]
            title, *places = row(line, names, *[0] * max(world.sizes), gap=3)
            page.label(one.title, title, 12, colors.MUTED)
            for value, where in zip(range(len(one.values)), places, strict=False):
                name, words = f"ask {one.name} {value}", f"{one.title}: {one.say(value)}"
                pick = partial(_change, page, cell, attribute, value)
                on = bool(world.values[cell, attribute] == value)
                choice = Option(name, words, pick, on, value=(one.name, one.values[value]))
                page.button(choice, where, tip=words)
        picture, ask = column(side, 0, 62, gap=4)
        page.item(cell, picture.center, min(picture.size) * 0.9, still=True)
        page.say(page.describe(cell))
        if (kind := game.board.kind_of.get(cell)) is None:
            page.button(option(view, "ask", tr("Ask the lab")), ask, colors.TEXT)
        else:
            page.say(tr("The lab says: {kind}.", kind=page.kind_name(kind)))
            answer, forget = column(ask, 24, 0, gap=2)
            page.label(page.kind_name(kind), answer, 20, colors.of_kind(kind), "center", bold=True)
            page.button(
                Option("forget", tr("Remove label"), partial(game.label, cell, None)), forget
            )

    flow.add(184 if page.compact else 230, draw)


def _change(page: Page, cell: int, attribute: int, value: int) -> None:
    """To the most similar cell that has this value, since not every combination spawns."""
    world = page.world
    having = world.spawnable[world.values[world.spawnable, attribute] == value]
    shared = (world.values[having] == world.values[cell]).sum(axis=1)
    page.view.select(None)
    page.view.specimen = int(having[np.argmax(shared)])
