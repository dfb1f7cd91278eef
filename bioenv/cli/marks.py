"""`bioenv marks`."""

from pathlib import Path

import click

from bioenv.errors import BioenvError
from bioenv.language import LANGUAGES, set_language, system_language


@click.command("marks")
@click.argument("results", type=click.Path(path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where to write marks.csv and marks.html.",
)
@click.option(
    "--assignment", metavar="CODE", help="Its code, link or file. Only that work is marked."
)
@click.option(
    "--lang", type=click.Choice(list(LANGUAGES)), help="By default, the system's language."
)
def command(results: Path, out: Path, assignment: str | None, lang: str | None) -> None:
    """Replay a class's results, and write a table and a page of marks.

    RESULTS is a form's answers as CSV or xlsx, a text or Word file, or a folder or zip of those.
    """
    from bioenv.classwork import collecting, marking
    from bioenv.classwork.assignment import open_assignment
    from bioenv.classwork.papers import MAX_BYTES
    from bioenv.files import read_bytes, write_text

    set_language(lang or system_language())
    results, out = results.expanduser(), out.expanduser()
    table, page = out / "marks.csv", out / "marks.html"
    if table.exists():
        seal = marking.seal(read_bytes(table, 2**28)).encode()
        if not page.exists() or seal not in read_bytes(page, 2**28):
            raise BioenvError(f"{table}: it has been edited. Rename it, or give another --out.")
    assigned = None if assignment is None else open_assignment(assignment)
    if results.is_dir():
        papers = collecting.papers_in_folder(results, {table.resolve(), page.resolve()})
    else:
        contents = read_bytes(results, MAX_BYTES)
        papers = collecting.papers_in_file(collecting.printable(results.name), contents)
    if not any(paper.code for paper in papers):
        raise BioenvError(f"{results}: there is no result in it. A result starts with RESULT1-.")

    marks = marking.mark(papers, assigned)
    texts = {table: marks.csv, page: marks.page}
    for path, text in texts.items():
        write_text(path, text)
    for paper, reason in marks.damaged:
        click.echo(f"{paper.place}: {reason}", err=True)
    for student in marks.students:
        for note in student.notes:
            click.echo(f"{student.name}: {note}", err=True)
    click.echo("\n".join([marks.summary, *map(str, texts)]))
