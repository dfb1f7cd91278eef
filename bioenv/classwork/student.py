"""One student's marks."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bioenv.classwork.mission import Mission
from bioenv.classwork.papers import Paper
from bioenv.classwork.verdict import Verdict


class Mark(NamedTuple):
    attempts: int
    first: Verdict
    best: Verdict


@dataclass
class Student:
    name: str
    began: int
    papers: list[Paper] = field(default_factory=list)
    marks: dict[Mission, Mark] = field(default_factory=dict)  # of the missions that were tried
    offered: set[str] = field(default_factory=set)  # the missions' ids, tried or not
    notes: list[str] = field(default_factory=list)

    @property
    def wins(self) -> int:
        return sum(mark.best.won for mark in self.marks.values())

    def answer(self, question: str) -> str:
        """What stands in a form's column, in each of the rows that hold this student's results."""
        answers = (paper.details[question] for paper in self.papers if question in paper.details)
        return " | ".join(dict.fromkeys(answers))

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)
