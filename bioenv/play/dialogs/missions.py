"""A student's dialogs: the list of missions, a code from the teacher, and the result."""

from collections.abc import Iterator, Sequence
from functools import partial

from bioenv.classwork.missions import Mission
from bioenv.classwork.progress import MAX_NAME, Progress
from bioenv.classwork.results import result_code
from bioenv.language import later, tr
from bioenv.play.host import TextField
from bioenv.play.state import files
from bioenv.play.state.dialog import Buttons, Dialog, Entry, Option, Part, Tiles, Words
from bioenv.play.state.view import View

LONGEST_CODE = 200_000


class MissionList(Dialog):
    width = 960

    def __init__(self, view: View) -> None:
        self._view = view
        view.course.refresh()

    @property
    def title(self) -> str:
        return tr("Your assignment") if self._view.course.assignment else tr("Missions")

    def parts(self) -> Iterator[Part]:
        course = self._view.course
        yield Words(_wins(course.progress, course.missions), "good")
        yield Tiles([self._tile(n, mission) for n, mission in enumerate(course.missions, 1)])

    def _tile(self, number: int, mission: Mission) -> Option:
        won = self._view.course.progress.won(mission)
        begin = partial(self._view.begin, mission)
        detail = mission.learnt if won else mission.brief
        return Option(f"mission {number}", f"{number}. {mission.title}", begin, won, detail)

    def actions(self) -> list[Option]:
        view = self._view
        hand_in = Option("hand in", tr("Hand in my result"), lambda: view.show(HandIn(view)))
        if view.course.assignment:
            return [Option("leave", tr("All missions"), partial(view.course.assign, None)), hand_in]
        return [hand_in] if any(map(view.course.progress.attempts, view.course.missions)) else []


def _wins(progress: Progress, missions: Sequence[Mission]) -> str:
    won = sum(map(progress.won, missions))
    return tr("You have won {won} of {count}.", won=won, count=len(missions))


class CodeDialog(Dialog):
    heading = later("Enter a code")
    width = 520

    def __init__(self, view: View) -> None:
        self._view = view
        self._code = self.field = TextField(label=tr("Code or link"), limit=LONGEST_CODE)

    def parts(self) -> Iterator[Part]:
        yield Words(tr("Type or paste the code or link of an assignment or a challenge."))
        yield Entry("code", self._code)

    def actions(self) -> list[Option]:
        view = self._view
        return [
            Option("file", tr("Open a file"), partial(files.pick_file, view)),
            Option("accept", tr("Play"), lambda: files.open_code(view, self._code.text)),
        ]


class HandIn(Dialog):
    heading = later("Hand in my result")
    width = 560

    def __init__(self, view: View) -> None:
        self._view = view
        view.course.refresh()
        self._name = self.field = TextField(label=tr("Your name"), limit=MAX_NAME)
        self._name.set(view.course.progress.name)
        self._code = ""
        self._asks_again = False
        # A challenge that came by its code is handed in by itself.
        game = view.mission
        alone = game.mission if game and game.challenge and game.can_be_handed_in else None
        self._missions = (alone,) if alone else view.course.missions

    def parts(self) -> Iterator[Part]:
        yield Words(_wins(self._view.course.progress, self._missions))
        yield Entry("name", self._name)
        if self._code:
            yield Words(tr("Copied. Paste it where your teacher asks for it."), "good")
            yield Words(self._code, "muted")
        else:
            yield Words(tr("The result holds your name, your moves and your attempts."), "muted")
        if self._asks_again:
            yield Words(tr("Start afresh as another player? Copy your result first."), "alarm")
            yield Buttons([Option("afresh", tr("Yes, start afresh"), self._afresh)])
        else:
            ask = partial(setattr, self, "_asks_again", True)
            yield Buttons([Option("not me", tr("Someone else played here before"), ask)])

    def edited(self) -> None:
        super().edited()
        self._code = ""

    def actions(self) -> list[Option]:
        named = bool(self._name.text.strip())
        return [
            Option("save result", tr("Save as a file"), self._save if named else None),
            Option("copy result", tr("Copy my result"), self._copy if named else None),
        ]

    def _result(self) -> str:
        self._view.course.sign(self._name.text.strip())
        return result_code(self._view.course.progress, self._missions)

    def _copy(self) -> None:
        self._code = self._result()
        self._view.host.copy(self._code)

    def _save(self) -> None:
        name = "".join(letter if letter.isalnum() else "-" for letter in self._name.text.strip())
        self._view.host.save_file(f"result-{name}.txt", f"{self._result()}\n".encode())

    def _afresh(self) -> None:
        self._view.game.stop()
        self._view.course.new_player()
        self._view.switch("missions")
