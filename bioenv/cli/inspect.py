"""`bioenv inspect`."""

import click

from bioenv.cli import options


@click.command("inspect")
@click.argument("file", required=False)
@click.argument("idx_labels", required=False)
@options.world
@options.kind
@click.option("--out", metavar="F.png", help="Also save the samples and charts as a picture.")
@options.seed
def command(
    file: str | None,
    idx_labels: str | None,
    world: str | None,
    kind: str | None,
    out: str | None,
    seed: int,
) -> None:
    """Show a label file, a table, or an IDX pair such as MNIST's.

    FILE holds labelled cells, or IDX pictures whose labels are in IDX_LABELS. You get the class
    counts, sample pictures and a histogram of pixel values, and for labelled cells the attribute
    values that no label covers yet. With --world you get the kinds and each attribute's values,
    counted in the table or, if FILE is given, in those labels.
    """
    import numpy as np
    from rich.console import Console

    from bioenv.errors import BioenvError
    from bioenv.labels import read_labels
    from bioenv.pictures.idx import is_idx, read_pair
    from bioenv.pictures.survey import survey_labels, survey_pictures
    from bioenv.pictures.table_views import print_table, save_table
    from bioenv.pictures.views import print_survey, print_uncovered, save_survey

    if out is not None and not out.lower().endswith(".png"):
        raise BioenvError(f"--out {out}: the name must end in .png")
    if world is not None and idx_labels is not None:
        raise BioenvError("--world goes with one label file or none, not with a pair of IDX files")
    console, known = Console(highlight=False), options.open_world(world, kind)
    if world is not None:
        labels = None if file is None else read_labels(file, known)
        shown = known if labels is None else known.with_rows(labels.values, labels.y)
        print_table(shown, console)
        if labels is not None:
            print_uncovered(labels.uncovered(), console)
        if out is not None:
            save_table(shown, out)
        return
    if file is None:
        raise BioenvError("name a label file, a pair of IDX files, or a table as --world FILE")
    if idx_labels is not None:
        survey = survey_pictures(*read_pair(file, idx_labels))
    elif is_idx(file):
        raise BioenvError(f"{file}: IDX files come in pairs. Name the pictures and their labels.")
    else:
        survey = survey_labels(read_labels(file), np.random.default_rng(seed))
    print_survey(survey, console)
    if out is not None:
        save_survey(survey, out)
