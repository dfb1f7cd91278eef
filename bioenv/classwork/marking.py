"""Marking a class: every result is replayed, and no score in it is believed."""

from __future__ import annotations

import csv
import hashlib
import io
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bioenv.classwork.assignment import Assignment, find_mission
from bioenv.classwork.attempt import Attempt
from bioenv.classwork.mission import Mission
from bioenv.classwork.missions import MISSIONS
from bioenv.classwork.pages import render
from bioenv.classwork.papers import Paper, papers_in_text
from bioenv.classwork.results import Entry, Result, read_result
from bioenv.classwork.review import review
from bioenv.classwork.student import Mark, Student
from bioenv.classwork.verdict import Verdict, judge
from bioenv.errors import BioenvError
from bioenv.language import tr
from bioenv.tables.export import as_text
from bioenv.words import plain

MAX_MISSIONS = 100  # that results may name, where no assignment is given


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

    @cached_property
    def csv(self) -> str:
        """A row for each student. It starts with the mark by which Excel knows UTF-8."""
        from_form = list(dict.fromkeys(k for s in self.students for k in s.papers[-1].details))
        header = [tr("Name"), tr("Missions won")]
        for mission in self.missions:
            header += [
                tr("{mission}: won", mission=mission.title),
                tr("{mission}: won at once", mission=mission.title),
                tr("{mission}: attempts", mission=mission.title),
                tr("{mission}: first attempt", mission=mission.title),
                tr("{mission}: best attempt", mission=mission.title),
            ]
        rows: list[list[object]] = [[*header, tr("Notes"), tr("Found in"), *from_form]]
        for student in self.students:
            row: list[object] = [student.name, student.wins]
            for mission in self.missions:
                if mark := student.marks.get(mission):
                    row += [int(mark.best.won), int(mark.first.won), mark.attempts]
                    row += [_in_short(mark.first), _in_short(mark.best)]
                else:
                    row += [0, 0, 0, "", ""]
            row += [" ".join(student.notes), "; ".join(paper.place for paper in student.papers)]
            rows.append([*row, *(student.papers[-1].details.get(key, "") for key in from_form)])
        text = io.StringIO()
        csv.writer(text).writerows([as_text(str(value)) for value in row] for row in rows)
        return "\ufeff" + text.getvalue()

    @cached_property
    def page(self) -> str:
        """One HTML page, which needs no other file."""
        reviews = [review(mission, self.students) for mission in self.missions]
        return render("marks.html", marks=self, reviews=reviews, seal=seal(self.csv.encode()))


def seal(table: bytes) -> str:
    """The page holds that of its CSV file, to tell later whether the file has been edited."""
    return hashlib.sha256(table).hexdigest()


def mark(papers: Iterable[Paper], assignment: Assignment | None = None) -> Marks:
    """Without an assignment, every mission that a result names is marked."""
    missions = {mission.id: mission for mission in assignment.missions} if assignment else {}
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
        for entry in result.entries:
            try:
                if (
                    entry.mission not in missions
                    and not assignment
                    and len(missions) < MAX_MISSIONS
                ):
                    missions[entry.mission] = find_mission(entry.mission)
                if entry.attempts:
                    _replay(student, entry, missions.get(entry.mission))
            except BioenvError as error:
                student.note(str(error))
    _note_lookalikes(list(students.values()))
    order = {name: place for place, name in enumerate(MISSIONS)}
    return Marks(
        tuple(sorted(missions.values(), key=lambda mission: order.get(mission.id, len(order)))),
        tuple(sorted(students.values(), key=lambda student: (plain(student.name), student.began))),
        tuple(damaged),
    )


def mark_text(text: str, assignment: Assignment | None = None) -> Marks:
    """Mark pasted results: a column from a spreadsheet, some mails, or a whole CSV file."""
    return mark(papers_in_text(text), assignment)


def _in_short(verdict: Verdict) -> str:
    return f"{verdict.figure} {verdict.caption}" if verdict.life else verdict.caption


def _read(paper: Paper) -> Result:
    if paper.trouble:
        raise BioenvError(paper.trouble)
    return read_result(paper.code)


def _replay(student: Student, entry: Entry, mission: Mission | None) -> None:
    if mission is None:
        raise BioenvError(tr("Work that was not assigned is left out."))
    first, best = (judge(Attempt.replay(mission, moves)) for moves in (entry.first, entry.best))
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
        if names[student.name.casefold()] > 1:
            student.note(tr("Another row has this name, but comes from another saved game."))
        if saved_games[student.began] > 1:
            student.note(tr("Another name was handed in from the same saved game."))
