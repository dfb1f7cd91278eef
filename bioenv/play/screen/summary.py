"""What the sandbox's body judges by, and how sure it can be of that."""

from functools import partial

from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect
from bioenv.language import tr
from bioenv.play.dialogs.rule import dead_lines
from bioenv.play.input.commands import COMMANDS, option
from bioenv.play.screen.boxes import column, row
from bioenv.play.screen.flow import Flow
from bioenv.play.screen.page import Page
from bioenv.play.screen.training import trouble_of
from bioenv.play.state.coach import how_settled, no_pattern, unranked, what_is_missing
from bioenv.play.state.dialog import Option, Pictured
from bioenv.play.state.guess import Guess
from bioenv.rules import ClassColumn


def add_rule(flow: Flow) -> None:
    view, game = flow.page.view, flow.page.view.sandbox
    flow.words(trouble_of(view.pupil), colors.ALARM)
    rule, state = game.board.rule, option(view, "rule", tr("State my rule"))
    if isinstance(rule, ClassColumn):
        column_name = game.world.kind_column
        flow.words(tr("The body judges by the table's column “{name}”.", name=column_name))
        flow.words(what_is_missing(game.board.labels), colors.MUTED)
    elif rule:
        flow.words(tr("The body judges by this rule."), bold=True)
        flow.extend([Pictured(rule)])
        for sentence in dead_lines(rule):
            flow.words(sentence, colors.ALARM)
        flow.buttons([option(view, "rule", tr("Change the rule"))])
        flow.words(what_is_missing(game.board.labels), colors.MUTED)
    elif game.guess and game.guess.found.pattern == "rule":
        _add_guess(flow, game.guess, state)
    elif game.guess:
        flow.words(no_pattern(game.guess), colors.ALARM, bold=True)
        flow.words(tr("So the body judges only the cells that you labelled."))
        flow.buttons([state])
    else:
        flow.words(tr("Looking for your rule…"), colors.MUTED)


def _add_guess(flow: Flow, guess: Guess, state: Option) -> None:
    rule = guess.found.rule
    flow.words(tr("Is this your rule?"), bold=True)
    flow.extend([Pictured(rule)])
    confirm = partial(flow.page.view.sandbox.set_rule, rule)
    flow.buttons([Option("confirm", tr("Yes, that is it"), confirm), state])


def add_question(flow: Flow) -> None:
    """About a label that looks like a slip, or else about a cell that the labels leave open."""
    page, game = flow.page, flow.page.view.sandbox
    found, cell = game.guess.found if game.guess else None, page.view.offer
    if found and found.slip:
        kind = page.kind_name(found.slip.kind)
        words = tr("A slip? Your other labels suggest that this one is {kind}.", kind=kind)
        _add_question(flow, "slip", found.slip.cell, words)
    elif found and found.pattern == "rule" and found.question is not None and cell is not None:
        _add_question(flow, "offer", cell, tr("Several rules fit your labels. What is this one?"))
    elif game.board.rule and cell is not None and page.world.translated and not page.compact:
        _add_question(flow, "offer", cell, tr("The learner would like a label for this one."))
    if found and found.pattern == "rule" and found.judged < 1 and not page.compact:
        flow.words(how_settled(found.judged), colors.MUTED)


def _add_question(flow: Flow, name: str, cell: int, words: str) -> None:
    page = flow.page
    page.say(words)

    def draw(box: Rect) -> None:
        picture, rest = row(box, 64, 0, gap=8)
        page.token(name, cell, picture.center, 60, still=True)
        question, answers = column(rest, 0, 34, gap=2)
        page.label(words, question, 14, colors.ALARM if name == "slip" else colors.TEXT, bold=True)
        for kind, where in enumerate(row(answers, *[0] * page.world.n_kinds, gap=4)):
            pick = partial(page.game.label, cell, kind)
            choice = Option(f"answer {kind}", page.kind_name(kind), pick, kind=kind)
            page.button(choice, where, size=14)

    flow.add(72, draw)


def add_players(flow: Flow) -> None:
    page, game = flow.page, flow.page.view.sandbox
    if game.race and not game.ranked:
        flow.words(unranked(), colors.MUTED)
    players = [
        Option(f"player {place}", pupil.name, partial(_choose, page, place))
        for place, pupil in enumerate(game.pupils)
    ]
    flow.buttons(players, tr("Who learns"))
    flow.buttons([option(page.view, "drift", on=game.drifting)])


def _choose(page: Page, place: int) -> None:
    page.view.player = place
    COMMANDS["agent"](page.view)
