"""`bioenv handouts`."""

from pathlib import Path

import click

from bioenv.cli.translated import TranslatedCommand
from bioenv.language import LANGUAGES, set_language
lazy from bioenv.classwork.assignment import open_assignment
lazy from bioenv.classwork.handouts import handouts
lazy from bioenv.files import write_text


@click.command("handouts", cls=TranslatedCommand)
@click.option(
    "--out",
    default="handouts",
    type=Path,
    metavar="DIR",
    help="The folder to write to. By default, handouts.",
)
@click.option(
    "--assignment",
    metavar="CODE",
    help="The assignment's code, link or file. By default, the pages cover all missions.",
)
@click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    help="English or Spanish. By default, the pages are written in both.",
)
def command(out: Path, assignment: str | None, lang: str | None) -> None:
    """Write cards, a worksheet and an answer key to print."""

    assigned = None if assignment is None else open_assignment(assignment)
    for language in [lang] if lang else LANGUAGES:
        set_language(language)
        for name, page in handouts(assigned).items():
            write_text(out / language / name, page)
            click.echo(out / language / name)
