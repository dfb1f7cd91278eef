"""Marking pasted results, as a job for a worker."""

from collections.abc import Sequence
from dataclasses import dataclass

from bioenv.classwork.assignment import read_assignment

RESULT_SUFFIXES = (
    *(".txt", ".csv", ".tsv", ".rtf", ".html", ".eml"),
    *(".xlsx", ".ods", ".docx", ".odt", ".zip"),
)


@dataclass(frozen=True)
class Marked:
    summary: str
    rows: list[tuple[str, str]]  # each student's wins, and their name with any notes
    damaged: list[str]
    table: bytes
    page: bytes


def mark_results(text: str, files: Sequence[tuple[str, bytes]], code: str) -> Marked:
    """`code` is that of the assignment, if it is known."""
    # Imported here, so that a student's browser does not load them.
    from bioenv.classwork.collecting import papers_in_files
    from bioenv.classwork.marking import mark
    from bioenv.classwork.papers import papers_in_text

    papers = papers_in_text(text) if text.strip() else []
    marks = mark(papers + papers_in_files(files), read_assignment(code) if code else None)
    rows = [
        (f"{student.wins}/{len(marks.missions)}", " · ".join([student.name, *student.notes]))
        for student in marks.students
    ]
    damaged = [f"{damage.paper.place}: {damage.reason}" for damage in marks.damaged]
    return Marked(marks.summary, rows, damaged, marks.workbook, marks.page.encode())
