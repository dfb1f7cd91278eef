"""Everything that has both a key and, mostly, a button. The help and the menu list this table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bioenv.language import current_language, later, tr
from bioenv.play.dialogs.agent import AgentDialog
from bioenv.play.dialogs.menu import Help, Menu
from bioenv.play.dialogs.missions import CodeDialog, HandIn, MissionList
from bioenv.play.dialogs.rule import RuleDialog
from bioenv.play.dialogs.teacher import AssignDialog, MarkDialog
from bioenv.play.state import files
from bioenv.play.state.dialog import Dialog, Option
from bioenv.play.state.nouns import nouns
from bioenv.play.state.setup import MODES, MOST_KINDS
from bioenv.play.state.view import LAYERS, View

Action = Callable[[View], object]
KEY_NAMES = {"space": later("Space"), "escape": later("Esc")}


@dataclass(frozen=True)
class Command:
    keys: tuple[str, ...]  # the first is the one that the player is told
    help: str
    action: Action
    allowed: Action = lambda view: True

    @property
    def key(self) -> str:
        return tr(KEY_NAMES[self.keys[0]]) if self.keys[0] in KEY_NAMES else self.keys[0].title()

    def in_words(self, view: View) -> str:
        return tr(self.help, **nouns(view.game.world))

    def __call__(self, view: View) -> None:
        if self.allowed(view):
            self.action(view)


def option(view: View, name: str, label: str = "", on: bool = False) -> Option:
    """The command as a button."""
    command = COMMANDS[name]
    pick = partial(command, view) if command.allowed(view) else None
    return Option(name, label or command.in_words(view), pick, on)


def _opens(dialog: Callable[[View], Dialog]) -> Action:
    return lambda view: view.show(dialog(view))


def _help(view: View) -> None:
    keys = [(c.key, c.in_words(view)) for c in COMMANDS.values() if c.keys and c.help]
    view.show(Help(view, keys))


def _in_sandbox(view: View) -> bool:
    return view.mission is None


def _can_pace(view: View) -> bool:
    return not view.game.duel


def _shows_network(view: View) -> bool:
    return _in_sandbox(view) and view.pupil.network is not None


def _next_layer(view: View) -> None:
    if "map" not in view.open_panels:
        view.toggle("map")
    elif view.game.truth:
        view.layer = LAYERS[(LAYERS.index(view.layer) + 1) % len(LAYERS)]


def _replay(view: View) -> None:
    if "inside" not in view.open_panels:
        view.toggle("inside")
    view.pupil.toggle_replay()


def _deal(view: View) -> None:
    view.select(None)
    if view.mission is None:
        view.sandbox.deal()
    elif view.mission.challenge:
        view.draw_challenge(view.mission.challenge.difficulty)
    else:
        view.mission.start_over()


def _ask(view: View) -> None:
    if view.mission:
        view.ask_lab(view.for_the_lab)
    else:
        view.select(view.offer)


def _can_ask(view: View) -> bool:
    return view.mission.can_ask_lab(view.for_the_lab) if view.mission else view.offer is not None


def _switch_language(view: View) -> None:
    view.speak("en" if current_language() == "es" else "es")
    view.course.remember("language", current_language())


def _switch_colours(view: View) -> None:
    view.color_blind = not view.color_blind
    view.course.remember("color_blind", view.color_blind)


# fmt: off
COMMANDS = {
    **{
        f"kind {kind}": Command((str(kind + 1),), "", partial(View.choose, kind=kind))
        for kind in range(MOST_KINDS)
    },
    "unlabel": Command(
        ("0", "delete", "backspace"), later("Take the label away"), lambda v: v.choose(None)),
    "ask": Command(
        ("a",), later("Ask the lab, or select the {cell} that the game asks about"),
        _ask, _can_ask),
    "undo": Command(
        ("ctrl+z", "z"), later("Undo"), lambda v: v.game.history.undo(), lambda v: v.game.can_undo),
    "redo": Command(
        ("ctrl+y", "ctrl+shift+z", "y"), later("Redo"), lambda v: v.game.history.redo(),
        lambda v: v.game.history.future and not (v.mission and v.game.running)),
    "deal": Command(("n",), later("New {cells}, a new challenge, or a mission afresh"), _deal),
    "rule": Command(("e",), later("State the body's rule"), _opens(RuleDialog), _in_sandbox),
    "open": Command(("ctrl+o", "o"), later("Open a file"), files.pick_file),
    "save": Command(
        ("ctrl+s",), later("Save labels"), files.save_labels, lambda v: v.game.board.labels),
    "resume": Command(
        ("u",), later("Bring back the labels from last time"), files.resume, lambda v: v.earlier),

    "play": Command(
        ("space", "enter"), later("Start or pause"), lambda v: v.play(),
        lambda v: v.game.can_start),
    "step": Command(
        ("s", "."), later("Act on one {cell}"),
        lambda v: v.game.single_step(), lambda v: _can_pace(v) and v.game.can_start),
    "skip": Command(
        ("k", "end"), later("Skip to the end of the run"), lambda v: v.game.skip(),
        lambda v: v.game.running and not v.game.waits_for_person),
    "restart": Command(
        ("r",), later("Run again, on the same {cells}"),
        lambda v: v.game.start(), lambda v: v.game.run and v.game.can_start),
    "stop": Command(
        ("l",), later("End the run, and go back to labelling"), lambda v: v.game.stop()),
    "faster": Command(("+", "="), later("Faster"), lambda v: v.game.change_speed(1), _can_pace),
    "slower": Command(("-",), later("Slower"), lambda v: v.game.change_speed(-1), _can_pace),

    "menu": Command(
        ("escape",), later("Close, select nothing, or open the menu"),
        lambda v: v.show(Menu(v, partial(option, v)))),
    "missions": Command(("q",), later("Choose a mission"), _opens(MissionList)),
    "mode": Command(
        ("m",), later("Next way to play"),
        lambda v: v.switch(MODES[(MODES.index(v.mode) + 1) % len(MODES)])),
    "code": Command(("j",), later("Enter a code"), _opens(CodeDialog)),
    "hand in": Command((), later("Hand in my result"), _opens(HandIn)),
    "assign": Command((), later("Make an assignment"), _opens(AssignDialog)),
    "mark": Command((), later("Mark results"), _opens(MarkDialog)),
    "drift": Command(
        ("d",), later("Let the rule change during a run"),
        lambda v: v.sandbox.toggle_drift(), _in_sandbox),
    "relearn": Command(
        ("f",), later("Under drift, relearn or stay frozen"),
        lambda v: setattr(v.pupil, "relearns", not v.pupil.relearns), lambda v: v.game.drifting),

    "agent": Command(("g",), later("Choose the learner"), _opens(AgentDialog), _in_sandbox),
    "watch": Command(
        ("w",), later("Watch the other virus"),
        lambda v: setattr(v, "player", 1 - v.shown), lambda v: len(v.game.players) > 1),
    "show map": Command(("v",), later("Show or hide the map"), lambda v: v.toggle("map")),
    "show inside": Command(
        ("i",), later("Show or hide the inside of the learner"), lambda v: v.toggle("inside")),
    "layer": Command(("t",), later("Map: guesses, truth or mistakes"), _next_layer),
    "replay": Command(("p",), later("Replay the training, or stop"), _replay, _shows_network),
    "earlier": Command(
        ("[",), later("One round of training back"),
        lambda v: v.pupil.step_epoch(-1), _shows_network),
    "later": Command(
        ("]",), later("One round of training on"), lambda v: v.pupil.step_epoch(1), _shows_network),
    "recipe": Command(
        ("b",), later("Back to the usual settings"), lambda v: v.pupil.back_to_recipe(),
        lambda v: _in_sandbox(v) and (v.pupil.agent.startswith("mlp(") or v.pupil.knobs)),
    "colours": Command(("c",), later("Colour-blind mode"), _switch_colours),
    "language": Command(("x",), later("English or Spanish"), _switch_language),
    "full screen": Command(("f11",), later("Full screen"), lambda v: v.host.toggle_full_screen()),
    "help": Command(("h", "f1", "?"), later("How to play"), _help),
}
# fmt: on
BY_KEY = {key: command for command in COMMANDS.values() for key in command.keys}
