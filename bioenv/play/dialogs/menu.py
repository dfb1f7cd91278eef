"""The menu and the help."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from bioenv.body import Body
from bioenv.language import current_language, later, tr
from bioenv.play.state import files
from bioenv.play.state.dialog import Buttons, Dialog, Option, Pairs, Part, Payoffs, Tiles, Words
from bioenv.play.state.nouns import nouns
from bioenv.play.state.setup import Mode
from bioenv.play.state.view import View

MODE_WORDS: dict[Mode, tuple[str, str]] = {
    "missions": (later("Missions"), later("Short puzzles, each with one idea and a goal.")),
    "sandbox": (later("Sandbox"), later("Make up a rule of your own, and teach it.")),
    "challenge": (later("Challenge"), later("Work out a secret rule, and beat the machine.")),
    "race": (later("Race"), later("Two learners get your labels. Which one lives longer?")),
}
STORY = later(
    "A virus meets one cell after another. It must attack Targets, defend against "
    "Enemies and eat Food, and it knows them only from the few that you label."
)
STORY_OF_A_TABLE = later(
    "A virus meets one row of the table after another, and must say which kind it is. "
    "It knows the kinds only from the few rows that you label."
)


def other_language() -> str:
    """In that language, so that whoever needs it can read it."""
    return "English" if current_language() == "es" else "Español"


class Menu(Dialog):
    heading = later("Menu")

    def __init__(self, view: View, command: Callable[..., Option]) -> None:
        self._view, self._command = view, command

    def parts(self) -> Iterator[Part]:
        view, command, leave = self._view, self._command, self._leaving
        modes = [
            Option(mode, tr(name), partial(view.switch, mode), detail=tr(detail))
            for mode, (name, detail) in MODE_WORDS.items()
        ]
        yield Tiles([replace(modes[0], pick=command("missions").pick), *modes[1:]])
        if view.mission is None:
            sandbox = [
                leave("deal", tr("New {cells}", **nouns(view.game.world))),
                command("rule"),
                command("agent"),
                command("drift", on=view.game.drifting),
                leave("redo"),
            ]
            yield Buttons(sandbox, tr("Sandbox"))
        yield Buttons([command("code"), command("hand in")], tr("For students"))
        yield Buttons([command("assign"), command("mark")], tr("For teachers"))
        earlier = Option("earlier", tr("Examples and earlier labels"), self._browse)
        yield Buttons([leave("open"), leave("save"), earlier], tr("Labels and tables"))
        settings = [
            command("language", other_language()),
            command("colours", on=view.color_blind),
            leave("full screen"),
            command("help"),
        ]
        yield Buttons(settings, tr("Settings"))

    def _browse(self) -> None:
        self._view.show(Library(self._view))

    def _leaving(self, name: str, label: str = "") -> Option:
        """A command that closes the menu."""
        option: Option = self._command(name, label)

        def pick() -> None:
            self._view.show(None)
            assert option.pick is not None
            option.pick()

        return replace(option, pick=pick) if option.pick else option


class Library(Dialog):
    heading = later("Examples and earlier labels")

    def __init__(self, view: View) -> None:
        self._view = view
        self._saves = view.autosave.listing(view.sandbox.world)

    def parts(self) -> Iterator[Part]:
        view = self._view
        yield Buttons(
            [
                Option(f"example {name}", tr(words), partial(files.open_example, view, name))
                for name, words in files.LABEL_EXAMPLES.items()
            ],
            tr("Cells that are already sorted"),
        )
        yield Buttons(
            [
                Option(f"world {name}", tr(words), partial(files.open_example_world, view, name))
                for name, words in files.WORLD_EXAMPLES.items()
            ],
            tr("Other worlds"),
        )
        yield Words(tr("To play a table of your own, open it or drop it on the game."), "muted")
        if self._saves:
            yield Words(tr("Saved as you played"), "heading")
        yield Tiles(
            [
                Option(
                    f"autosave {save.key}",
                    save.when,
                    partial(files.resume, view, save.key),
                    detail=tr("Labels: {count}", count=save.size),
                )
                for save in self._saves
            ]
        )


class Help(Dialog):
    heading = later("How to play")
    width = 900

    def __init__(self, view: View, keys: Sequence[tuple[str, str]]) -> None:
        self._view, self._keys = view, keys

    def parts(self) -> Iterator[Part]:
        view, world = self._view, self._view.game.world
        words = nouns(world)
        yield Words(tr(STORY) if world.translated else tr(STORY_OF_A_TABLE))
        yield Words(
            tr("Drag a {cell} into a zone to label it, or tap it and then the zone.", **words)
        )
        yield Words(tr("Each action changes the virus's energy like this. At 0, it dies."))
        yield Payoffs(world, view.mission.mission.body if view.mission else Body.of(world))
        if current_language() != "en":
            yield Words(tr("This translation was made by a language model."), "muted")
        if view.host.touch and view.compact:
            return
        yield Words(tr("Keys"), "heading")
        yield Pairs(
            [
                (
                    f"1 - {world.n_kinds}",
                    tr("Label the {cell}, or act on it in a challenge", **words),
                ),
                ("← →", tr("Select a {cell}, or move a slider", **words)),
                (tr("Tab"), tr("Go to the next button; Enter presses it")),
                *self._keys,
            ]
        )
