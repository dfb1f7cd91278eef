"""`bioenv marks`."""

from pathlib import Path

import click

from bioenv.cli.translated import TranslatedCommand, language_option
from bioenv.errors import BioenvError
from bioenv.language import tr
lazy from bioenv.classwork.assignment import open_assignment
lazy from bioenv.classwork.collecting import papers_at
lazy from bioenv.classwork.marking import mark, seal
lazy from bioenv.files import atomic_write, read_bytes

_MAX_OUTPUT = 2**28  # bytes of a file that an earlier run wrote


@click.command("marks", cls=TranslatedCommand)
@click.argument("results", nargs=-1, required=True, type=Path)
@click.option(
    "--out",
    default="marks",
    type=Path,
    metavar="DIR",
    help="The folder to write to. By default, marks.",
)
@click.option(
    "--assignment",
    metavar="CODE",
    help="The assignment's code, link or file. Only that work is marked.",
)
@language_option
def command(results: tuple[Path, ...], out: Path, assignment: str | None) -> None:
    """Mark a class's results, and write a report and a spreadsheet.

    RESULTS are one or more files or folders: a form's answers as CSV or xlsx, text, Word or
    LibreOffice files, saved chats, mails saved as .eml, or zip files of those.
    """

    *tables, page = paths = [out.expanduser() / f"marks.{end}" for end in ("xlsx", "csv", "html")]
    seals = read_bytes(page, _MAX_OUTPUT) if page.exists() else b""
    for table in tables:
        if table.exists() and seal(read_bytes(table, _MAX_OUTPUT)).encode() not in seals:
            raise BioenvError(
                tr("{file} has been edited. Rename it, or give another --out.", file=table)
            )
    assigned = None if assignment is None else open_assignment(assignment)
    papers = papers_at(results, skipped=[*paths, Path(assignment or "")])
    if not any(paper.code for paper in papers):
        given = ", ".join(map(str, results))
        problem = tr("{file}: there is no result in it. A result starts with RESULT1-.", file=given)
        causes = dict.fromkeys(paper.trouble for paper in papers if paper.trouble)
        raise BioenvError("\n".join([problem, *causes]))

    marks = mark(papers, assigned)
    contents = marks.workbook, marks.csv.encode(), marks.page.encode()
    for path, data in zip(paths, contents, strict=True):
        with atomic_write(path) as file:
            file.write(data)
    for paper, reason in marks.damaged:
        click.echo(f"{paper.place}: {reason}", err=True)
    for note, students in marks.notes.items():
        click.echo(f"{' · '.join(student.name for student in students)}: {note}", err=True)
    click.echo("\n".join([marks.summary, *map(str, paths)]))
