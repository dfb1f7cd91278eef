"""Labels, and the files that hold them."""

from __future__ import annotations

from pathlib import Path

from bioenv.cells import ATTRIBUTES, CELL_WORLD, CELLS, KINDS, name_index
from bioenv.errors import BioenvError
from bioenv.files import PathLike, write_text
from bioenv.labels.cell_table import open_cell_table
from bioenv.labels.labels import Labels
from bioenv.world import World

# `example:NAME` stands for one of these wherever a label file is asked for.
EXAMPLES = {path.stem: path for path in sorted(Path(__file__).parent.glob("examples/*.csv"))}


def label_path(source: PathLike) -> PathLike:
    """The file that `source` names: itself, or a shipped one for `example:NAME`."""
    if isinstance(source, str) and source.startswith("example:"):
        names = tuple(EXAMPLES)
        return EXAMPLES[names[name_index(source.removeprefix("example:"), names, "example")]]
    if source in EXAMPLES and not Path(source).exists():
        raise BioenvError(f"{source}: no such file. For the example, write example:{source}.")
    return source


def read_labels(source: PathLike | Labels, world: World = CELL_WORLD) -> Labels:
    """The labels in a CSV, TSV or xlsx file. A cell that stands twice counts once."""
    if isinstance(source, Labels):
        return source
    path = label_path(source)
    first_seen: dict[int, tuple[int, int]] = {}
    for number, cell, kind, _ in open_cell_table(path, with_kind=True).rows():
        assert kind is not None
        first_number, first_kind = first_seen.setdefault(cell, (number, kind))
        if first_kind != kind:
            raise BioenvError(
                f"{path}: the cell {CELLS[cell]} is {KINDS[first_kind]} in row {first_number} "
                f"but {KINDS[kind]} in row {number}"
            )
    if not first_seen:
        raise BioenvError(f"{path}: there are no labelled cells below the header")
    return Labels(tuple(first_seen), tuple(kind for _, kind in first_seen.values()))


def labels_as_csv(labels: Labels) -> str:
    rows = [(*CELLS[c], KINDS[k]) for c, k in zip(labels.cells, labels.kinds, strict=True)]
    return "".join(",".join(row) + "\n" for row in [(*ATTRIBUTES, "kind"), *rows])


def write_labels(path: PathLike, labels: Labels) -> None:
    """Save the labels as CSV, atomically."""
    write_text(path, labels_as_csv(labels))
