"""The row of buttons under the body. It shows only what can be done now."""

from functools import partial

from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect
from bioenv.language import tr
from bioenv.play.input.commands import option
from bioenv.play.screen.boxes import row
from bioenv.play.screen.page import Page
from bioenv.play.state.dialog import Message, Option
from bioenv.play.state.mission import MissionGame


def draw_controls(page: Page, box: Rect) -> None:
    game, mission = page.game, page.view.mission
    if game.waits_for_person:
        _draw_actions(page, box)
    elif game.running:
        _draw_row(page, box, *_while_running(page))
    elif mission and mission.finished:
        _draw_row(page, box, *_after_a_mission(page, mission))
    elif game.run:
        back = option(page.view, "stop", tr("Back to sorting"))
        _draw_row(page, box, [back], option(page.view, "restart", tr("Run again")))
    else:
        _draw_row(page, box, *_before_a_run(page))


def _draw_row(page: Page, box: Rect, others: list[Option], main: Option) -> None:
    each = min(150, (box.width - page.gap * len(others)) / (len(others) + 1.3))
    *places, rest = row(box, *[each] * len(others), 0, gap=page.gap)
    for choice, where in zip(others, places, strict=True):
        page.button(choice, where)
    where = rest.move_to(width=min(rest.width, 250), right=rest.right)
    urgent = not page.game.running and not (page.game.board.waiting and not page.game.run)
    page.button(main, where, colors.ACCENT if urgent else None, 19 if urgent else 15)


def _before_a_run(page: Page) -> tuple[list[Option], Option]:
    view, game, mission = page.view, page.game, page.view.mission
    others = [option(view, "undo")] if game.can_undo else []
    if mission and (game.board.labels or not game.board.waiting):
        hint = Message(tr("Hint"), mission.mission.hint)
        others.append(Option("hint", tr("Hint"), partial(view.show, hint)))
    if mission is None and game.board.rule and game.board.waiting:
        others.append(Option("sort", tr("Sort them for me"), view.sandbox.sort_by_rule))
    if mission is None and not game.board.labels and view.earlier:
        others.append(option(view, "resume", tr("My labels from last time")))
    if mission is None and game.board.labels and not game.board.waiting:
        others.append(option(view, "deal", tr("New {cells}", **page.nouns)))
    label = tr("Learning…") if mission and mission.judging else tr("Start")
    return others, option(view, "play", label)


def _while_running(page: Page) -> tuple[list[Option], Option]:
    view, run = page.view, page.game.run
    assert run is not None
    others = [option(view, "stop", tr("Stop"))]
    if not page.game.duel:
        others.append(option(view, "play", tr("Pause") if run.playing else tr("Go on")))
    if not page.compact and view.mission is None:
        speed = f"{page.game.speed:g}"
        others.append(option(view, "step", tr("One {cell}", **page.nouns)))
        others.append(option(view, "slower", tr("Slower")))
        others.append(option(view, "faster", tr("Faster ({speed}x)", speed=speed)))
    return others, option(view, "skip", tr("Skip to the end"))


def _after_a_mission(page: Page, game: MissionGame) -> tuple[list[Option], Option]:
    view = page.view
    hand_in = option(view, "hand in")
    back = option(view, "stop", tr("Back"))
    if game.challenge:
        others = [back, hand_in] if game.can_be_handed_in else [back]
        return others, option(view, "deal", tr("New challenge"))
    if game.won:
        following = view.course.next_mission(game.mission)
        if following is None:
            return [back, option(view, "missions", tr("Missions"))], hand_in
        return [back], Option("next", tr("Next mission"), partial(view.begin, following))
    if game.duel or game.changed_since_the_verdict:
        return [back], option(view, "play", tr("Run again"))
    if game.mission.labelling == "any" and game.run:  # its mistakes are here to be labelled
        return [back], Option("play", tr("Run again"), None)
    return [], option(view, "stop", tr("Try again"))


def _draw_actions(page: Page, box: Rect) -> None:
    """The person's moves in a duel."""
    count = page.world.n_kinds
    for kind, where in enumerate(row(box, *[0] * count, gap=page.gap)):
        words = page.action_name(kind)
        words = words[:1].upper() + words[1:]
        label = words if page.compact or page.view.host.touch else f"{words} ({kind + 1})"
        choice = Option(f"act {kind}", label, partial(page.view.choose, kind), kind=kind)
        page.button(choice, where, colors.of_kind(kind), 18)
