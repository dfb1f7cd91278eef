"""`bioenv inspect`."""

import click
lazy import numpy as np
lazy from rich.console import Console

from bioenv.cli import options
from bioenv.errors import BioenvError
lazy from bioenv.labels import OtherTableError, read_labels
lazy from bioenv.pictures.idx import is_idx, read_pair
lazy from bioenv.pictures.survey import Survey, survey_labels, survey_pictures
lazy from bioenv.pictures.table_views import print_table, save_table
lazy from bioenv.pictures.views import print_survey, print_uncovered, save_survey
lazy from bioenv.tables import EXAMPLES
lazy from bioenv.world import World


@click.command("inspect")
@click.argument("file", required=False)
@click.argument("idx_labels", required=False)
@options.world
@options.kind
@options.ignore
@click.option("--out", metavar="F.png", help="Also save the samples and charts as a picture.")
@options.seed
def command(
    file: str | None,
    idx_labels: str | None,
    world: str | None,
    kind: str | None,
    ignore: str | None,
    out: str | None,
    seed: int,
) -> None:
    """Show a table, a label file, or a pair of IDX files such as MNIST's.

    For a table, you get its kinds and the values of each attribute, with their numbers of rows.
    With --world as well as FILE, the rows of FILE are counted, in the values of that world.

    For labelled cells, or for IDX pictures whose labels are in IDX_LABELS, you get the size of each
    class, sample pictures and a histogram of pixel values. For cells, you also get the values that
    no label covers yet.
    """
    if out is not None and not out.lower().endswith(".png"):
        raise BioenvError(f"--out {out}: the name must end in .png")
    if idx_labels is not None and (world or kind or ignore):
        raise BioenvError("--world, --kind and --ignore are for a table, not a pair of IDX files")
    console = Console(highlight=False)
    if world is not None:
        _show_table(options.open_world(world, kind, file, ignore), file, console, out)
    elif file is None:
        raise BioenvError("name a table, a label file or a pair of IDX files")
    elif not (kind or ignore) and (survey := _survey(file, idx_labels, seed)):
        print_survey(survey, console)
        if out is not None:
            save_survey(survey, out)
    else:
        _show_table(options.open_world(file, kind, None, ignore), None, console, out)


def _survey(file: str, idx_labels: str | None, seed: int) -> Survey | None:
    """None if the file is about something other than cells or pictures."""

    if idx_labels is not None:
        return survey_pictures(*read_pair(file, idx_labels))
    if is_idx(file):
        raise BioenvError(f"{file}: IDX files come in pairs. Name the pictures and their labels.")
    if file.startswith("generated:") or file in [f"example:{name}" for name in EXAMPLES]:
        return None
    try:
        return survey_labels(read_labels(file), np.random.default_rng(seed))
    except OtherTableError:
        return None


def _show_table(world: World, file: str | None, console: Console, out: str | None) -> None:
    labels = None if file is None else read_labels(file, world)
    shown = world if labels is None else world.with_rows(labels.values, labels.y)
    print_table(shown, console)
    if labels is not None:
        print_uncovered(labels.uncovered(), console)
    if out is not None:
        save_table(shown, out)
