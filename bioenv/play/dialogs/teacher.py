"""A teacher's dialogs: making an assignment, and marking the results."""

from collections.abc import Iterator
from functools import partial

from bioenv.classwork.assignment import Assignment
from bioenv.classwork.challenge import DIFFICULTIES, Challenge
from bioenv.classwork.missions import MISSIONS
from bioenv.classwork.own import OwnChallenge, own_challenge
from bioenv.errors import BioenvError
from bioenv.language import later, tr
from bioenv.play.dialogs.rule import RuleEditor
from bioenv.play.host import TextField
from bioenv.play.state.dialog import Buttons, Dialog, Entry, Option, Pairs, Part, Words
from bioenv.play.state.marking import RESULT_SUFFIXES, Marked, mark_results
from bioenv.play.state.view import View

LONGEST_SHOWN = 400  # letters of a code or a link
MOST_PASTED = 2_000_000
MOST_LISTED = 200


class AssignDialog(Dialog):
    heading = later("Make an assignment")
    width = 760

    def __init__(self, view: View) -> None:
        self._view = view
        self._chosen = set(list(MISSIONS)[:3])
        self._challenge = "none"  # or a difficulty, "rule" or "table"
        self._drawn = {level: Challenge.draw(view.dealer, level) for level in DIFFICULTIES}
        self._editor = RuleEditor(view.sandbox.world, view.sandbox.board.rule)
        self._made: Assignment | None = None

    def parts(self) -> Iterator[Part]:
        if self._made:
            yield from self._handing_out(self._made)
            return
        missions = [
            Option(f"set {name}", mission.title, partial(self._toggle, name), name in self._chosen)
            for name, mission in MISSIONS.items()
        ]
        yield Buttons(missions, tr("Missions"))
        kinds = {"none": tr("No challenge")} | {k: tr(words) for k, words in DIFFICULTIES.items()}
        kinds["rule"] = tr("With my own rule")
        if self._view.sandbox.world.truth is not None:
            kinds["table"] = tr("With my table")
        challenges = [
            Option(f"challenge {name}", words, partial(self._pick, name), name == self._challenge)
            for name, words in kinds.items()
        ]
        yield Buttons(challenges, tr("Challenge"))
        if self._challenge == "rule":
            yield from self._editor.parts()
        elif "table" not in kinds:
            yield Words(tr("For a challenge on your own table, open the table first."), "muted")

    def _handing_out(self, assignment: Assignment) -> Iterator[Part]:
        link = self._view.host.link(assignment.code)
        yield Words(tr("Copied. Give this to your class."), "good")
        if len(link) <= LONGEST_SHOWN:
            yield Words(link, "heading" if len(link) < 40 else "plain")
        else:
            yield Words(tr("It is long, so a file may be easier to hand out."))
        yield Words(
            tr(
                "Students open it, play, and choose “Hand in my result”. Keep it too: "
                "“Mark results” checks their results against it."
            ),
            "muted",
        )

    def _toggle(self, name: str) -> None:
        self._chosen ^= {name}

    def _pick(self, challenge: str) -> None:
        self._challenge, self.error = challenge, ""
        self.field = self._editor.field if challenge == "rule" else None

    def update(self) -> None:
        self._editor.read()

    def actions(self) -> list[Option]:
        view, made = self._view, self._made
        if made is None:
            something = self._chosen or self._challenge != "none"
            return [Option("accept", tr("Make it"), self._make if something else None)]
        save = partial(view.host.save_file, "assignment.txt", made.file_text.encode())
        return [
            Option("try", tr("Try it"), partial(view.take_assignment, made)),
            Option("save assignment", tr("Save as a file"), save),
            Option("copy", tr("Copy"), partial(view.host.copy, view.host.link(made.code))),
        ]

    def _make(self) -> None:
        view, editor = self._view, self._editor
        challenge: Challenge | OwnChallenge | None = self._drawn.get(self._challenge)
        if self._challenge == "rule" and (editor.problem or editor.rule is None):
            raise BioenvError(editor.problem or tr("State the rule first."))
        if self._challenge in ("rule", "table"):
            rule = str(editor.rule) if self._challenge == "rule" else None
            challenge = own_challenge(rule, view.sandbox.world, int(view.dealer.integers(1000)))
        self._made = Assignment.of([name for name in MISSIONS if name in self._chosen], challenge)
        self.field, self.error = None, ""
        view.course.remember("assigned", self._made.code)
        view.host.copy(view.host.link(self._made.code))


class MarkDialog(Dialog):
    heading = later("Mark results")
    width = 760

    def __init__(self, view: View) -> None:
        self._view = view
        self._code = TextField(label=tr("The assignment's code or link"), limit=MOST_PASTED)
        self._code.set(str(view.course.settings.get("assigned", "")))
        self._results = TextField(label=tr("Paste the results"), limit=MOST_PASTED, multiline=True)
        self.field = self._results
        self._files: list[tuple[str, bytes]] = []
        self._marks: Marked | None = None

    def parts(self) -> Iterator[Part]:
        if marks := self._marks:
            yield Words(marks.summary, "good")
            yield Pairs(marks.rows[:MOST_LISTED])
            yield from (Words(words, "alarm") for words in marks.damaged[:MOST_LISTED])
            return
        yield Words(tr("Each result is replayed, so no score is taken on trust."), "muted")
        yield Entry("results", self._results)
        pick = partial(self._view.host.open_file, RESULT_SUFFIXES)
        yield Buttons([Option("add file", tr("Add a file of results"), pick)])
        if self._files:
            yield Words(tr("Files added: {count}.", count=len(self._files)))
        yield Entry("assignment", self._code)

    def take_file(self, name: str, data: bytes) -> bool:
        self._files.append((name, data))
        self.edited()
        return True

    def edited(self) -> None:
        super().edited()
        self._marks = None
        self._view.errand.cancel()

    def actions(self) -> list[Option]:
        marks, save = self._marks, self._view.host.save_file
        if marks is None:
            given = self._results.text.strip() or self._files
            return [Option("accept", tr("Mark"), self._mark if given else None)]
        return [
            Option("back", tr("Back"), self.edited),
            Option("save table", tr("Save the table"), partial(save, "marks.xlsx", marks.table)),
            Option("save page", tr("Save the page"), partial(save, "marks.html", marks.page)),
        ]

    def _mark(self) -> None:
        self.error = ""
        job = partial(mark_results, self._results.text, self._files, self._code.text.strip())
        self._view.errand.start(tr("Marking…"), job, partial(setattr, self, "_marks"))
