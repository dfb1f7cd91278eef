"""`bioenv handouts`."""

from pathlib import Path

import click

from bioenv.language import LANGUAGES, set_language


@click.command("handouts")
@click.option(
    "--out",
    default="handouts",
    show_default=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="It gets a folder for each language.",
)
@click.option(
    "--assignment", metavar="CODE", help="Its code, link or file. By default, all missions."
)
@click.option("--lang", type=click.Choice(list(LANGUAGES)), help="By default, every language.")
def command(out: Path, assignment: str | None, lang: str | None) -> None:
    """Write cards, a worksheet and a separate answer key, to print from a browser."""
    from bioenv.classwork.assignment import open_assignment
    from bioenv.classwork.handouts import handouts
    from bioenv.files import write_text

    assigned = None if assignment is None else open_assignment(assignment)
    for language in [lang] if lang else LANGUAGES:
        set_language(language)
        for name, page in handouts(assigned).items():
            write_text(out / language / name, page)
            click.echo(out / language / name)
