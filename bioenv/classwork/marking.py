"""Marking a class: every result is played again from its moves, so no score is taken on trust."""

import csv
import hashlib
import io
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from bioenv.classwork.assignment import Assignment, find_mission
from bioenv.classwork.attempt import Attempt
from bioenv.classwork.mission import Mission
from bioenv.classwork.missions import MISSIONS
from bioenv.classwork.pages import Rows, as_xlsx, render
from bioenv.classwork.papers import Paper
from bioenv.classwork.results import Entry, Result, read_result
from bioenv.classwork.review import review
from bioenv.classwork.student import Mark, Student
from bioenv.classwork.verdict import Verdict, judge
from bioenv.errors import BioenvError
from bioenv.language import tr
from bioenv.tables.export import as_text
from bioenv.words import plain

MAX_MISSIONS = 100  # that results may name, where no assignment is given
MAX_QUESTIONS = 50  # of all the forms together, that get a column


class Damage(NamedTuple):
    paper: Paper
    reason: str


@dataclass(frozen=True)
class Marks:
    missions: tuple[Mission, ...]
    students: tuple[Student, ...]
    damaged: tuple[Damage, ...]

    @property
    def summary(self) -> str:
        return tr(
            "Students marked: {students}. Results that could not be read: {damaged}.",
            students=len(self.students),
            damaged=len(self.damaged),
        )

    @property
    def notes(self) -> dict[str, list[Student]]:
        """Each note, with the students that it is about."""
        about: dict[str, list[Student]] = {}
        for student in self.students:
            for note in student.notes:
                about.setdefault(note, []).append(student)
        return about

    @cached_property
    def rows(self) -> Rows:
        """The header, and a row for each student."""
        questions = _questions(paper for student in self.students for paper in student.papers)
        header = [tr("Name"), tr("Missions won")]
        header += [title for mission in self.missions for title in _titles(mission)]
        header += [tr("Notes"), tr("Found in")]
        header += [tr("{title} (in the form)", title=q) if q in header else q for q in questions]
        rows: Rows = [[*header]]
        for student in self.students:
            row: list[str | int] = [student.name, student.wins]
            for mission in self.missions:
                row += _fields(mission, student.marks.get(mission))
            row += [" ".join(student.notes), "; ".join(paper.place for paper in student.papers)]
            rows.append([*row, *map(student.answer, questions)])
        return rows

    @cached_property
    def csv(self) -> str:
        """It starts with the byte order mark, by which Excel knows UTF-8."""
        text = io.StringIO()
        csv.writer(text).writerows([as_text(str(value)) for value in row] for row in self.rows)
        return "\ufeff" + text.getvalue()

    @cached_property
    def workbook(self) -> bytes:
        """The same table as xlsx. In much of the world, Excel shows a CSV file as one column."""
        sheets = {tr("Marks"): self.rows}
        if self.damaged:  # or their senders would seem to have handed in nothing
            questions = _questions(paper for paper, _ in self.damaged)
            rows: Rows = [[tr("Found in"), tr("Notes"), *questions]]
            for paper, reason in self.damaged:
                rows.append([paper.place, reason, *(paper.details.get(q, "") for q in questions)])
            sheets[tr("Could not be read")] = rows
        return as_xlsx(sheets)

    @cached_property
    def page(self) -> str:
        """One HTML page, which needs no other file."""
        reviews = [review(mission, self.students) for mission in self.missions]
        seals = [seal(self.csv.encode()), seal(self.workbook)]
        return render("marks.html", marks=self, reviews=reviews, seals=seals)


def seal(table: bytes) -> str:
    """A checksum. The page holds those of its tables, to tell later whether one was edited."""
    return hashlib.sha256(table).hexdigest()


def mark(papers: Iterable[Paper], assignment: Assignment | None = None) -> Marks:
    """Without an assignment, every mission that a result names is marked."""
    named: dict[str, Mission | str] = {m.id: m for m in assignment.missions} if assignment else {}
    students: dict[tuple[str, int], Student] = {}
    damaged = []
    for paper in papers:
        try:
            result = _read(paper)
        except BioenvError as error:
            damaged.append(Damage(paper, str(error)))
            continue
        # Someone who hands in twice from one saved game gets one row.
        key = result.name.casefold(), result.began
        student = students.setdefault(key, Student(result.name, result.began))
        student.papers.append(paper)
        student.offered.update(entry.mission for entry in result.entries)
        for entry in result.entries:
            if not (assignment or entry.mission in named or len(named) >= MAX_MISSIONS):
                named[entry.mission] = _mission_or_trouble(entry.mission)
            if entry.attempts:
                _mark_entry(student, entry, named.get(entry.mission))
    _note_lookalikes(list(students.values()))
    if assignment and assignment.challenge:
        _note_other_assignments(students.values(), assignment.challenge.mission)
    order = {name: place for place, name in enumerate(MISSIONS)}
    missions = [mission for mission in named.values() if isinstance(mission, Mission)]
    return Marks(
        tuple(sorted(missions, key=lambda mission: order.get(mission.id, len(order)))),
        tuple(sorted(students.values(), key=lambda student: (plain(student.name), student.began))),
        tuple(damaged),
    )


def _questions(papers: Iterable[Paper]) -> list[str]:
    titles = dict.fromkeys(title for paper in papers for title in paper.details)
    return list(titles)[:MAX_QUESTIONS]


def _titles(mission: Mission) -> list[str]:
    """Those of a mission's columns, which `_fields` fills."""
    total = mission.body.length
    unit = tr("% right") if mission.goal.accuracy else tr("right of {total}", total=total)
    titles = [tr("won"), tr("won at the first attempt"), tr("attempts")]
    titles += [f"{tr('first attempt')} ({unit})", f"{tr('best attempt')} ({unit})"]
    if mission.goal.labels:
        titles.append(tr("labels in the best attempt"))
    return [f"{mission.title}: {title}" for title in titles]


def _fields(mission: Mission, mark: Mark | None) -> list[str | int]:
    """Numbers wherever there is one, so that a teacher's formula can use them."""
    fields: list[str | int] = [0, 0, 0, "", ""]
    if mark:
        points = (v.points if v.life else v.caption for v in (mark.first, mark.best))
        fields = [int(mark.best.won), int(mark.first.won), mark.attempts, *points]
    if mission.goal.labels:
        fields.append(len(mark.best.attempt.labels) if mark else "")
    return fields


def _read(paper: Paper) -> Result:
    if paper.trouble:
        raise BioenvError(paper.trouble)
    return read_result(paper.code)


@lru_cache(maxsize=1024)  # much of a class makes the same moves
def _replay(mission: Mission, moves: str) -> Verdict:
    return judge(Attempt.replay(mission, moves))


def _mission_or_trouble(name: str) -> Mission | str:
    try:
        return find_mission(name)
    except BioenvError as error:
        return str(error)


def _mark_entry(student: Student, entry: Entry, mission: Mission | str | None) -> None:
    if not isinstance(mission, Mission):
        student.note(mission or tr("Work that was not assigned is left out."))
        return
    try:
        first, best = _replay(mission, entry.first), _replay(mission, entry.best)
    except BioenvError as error:
        student.note(str(error))
        return
    if best.won != entry.claims_win:
        student.note(
            tr(
                "In “{mission}”, the replay does not end as the result says. "
                "It was edited, or made with another version of the game.",
                mission=mission.title,
            )
        )
    earlier = student.marks.get(mission)
    if earlier is None or entry.attempts > earlier.attempts:
        student.marks[mission] = Mark(entry.attempts, first, best)


def _note_lookalikes(students: list[Student]) -> None:
    names = Counter(student.name.casefold() for student in students)
    saved_games = Counter(student.began for student in students if student.began)
    for student in students:
        if len(student.papers) > 1:
            student.note(tr("This came more than once. Check that one student sent them all."))
        if names[student.name.casefold()] > 1:
            student.note(tr("Another row has this name, but comes from another saved game."))
        if saved_games[student.began] > 1:
            student.note(tr("Another name was handed in from the same saved game."))


def _note_other_assignments(students: Iterable[Student], challenge: Mission) -> None:
    for student in students:
        if challenge.id not in student.offered:
            student.note(
                tr(
                    "The challenge is missing from this result. The student opened another "
                    "assignment, or none."
                )
            )
