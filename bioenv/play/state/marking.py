"""Marking pasted results, as a job for a worker."""

from dataclasses import dataclass

from bioenv.classwork.assignment import read_assignment
from bioenv.language import set_language

RESULT_SUFFIXES = (
    ".txt",
    ".csv",
    ".tsv",
    ".rtf",
    ".html",
    ".eml",
    ".xlsx",
    ".ods",
    ".docx",
    ".odt",
    ".zip",
)


@dataclass(frozen=True, eq=False)
class Pile:
    text: str
    files: tuple[tuple[str, bytes], ...]
    assignment: str  # its code, or nothing
    language: str


@dataclass(frozen=True)
class Marked:
    summary: str
    rows: list[tuple[str, str]]  # each student's wins, and their name with any notes
    damaged: list[str]
    table: bytes
    page: bytes


def mark_pile(pile: Pile) -> Marked:
    from bioenv.classwork.collecting import papers_in_files
    from bioenv.classwork.marking import mark
    from bioenv.classwork.papers import papers_in_text

    set_language(pile.language)
    papers = papers_in_text(pile.text) if pile.text.strip() else []
    papers += papers_in_files(pile.files)
    marks = mark(papers, read_assignment(pile.assignment) if pile.assignment else None)
    rows = [
        (f"{student.wins}/{len(marks.missions)}", " · ".join([student.name, *student.notes]))
        for student in marks.students
    ]
    damaged = [f"{damage.paper.place}: {damage.reason}" for damage in marks.damaged]
    return Marked(marks.summary, rows, damaged, marks.workbook, marks.page.encode())
