"""What `bioenv inspect` shows of a table: its kinds, and each attribute's values."""

import warnings

import numpy as np
from rich.console import Console
from rich.table import Table
from rich.text import Text
lazy import matplotlib
lazy from matplotlib.figure import Figure

from bioenv.files import PathLike, atomic_write
from bioenv.pictures.views import bars
from bioenv.tables.problems import listed, printable
from bioenv.world import Ints, World

SHOWN_VALUES = 12
DRAWN_ATTRIBUTES = 24


def _counts(world: World, place: int) -> Ints:
    """(values, kinds): how many rows have each. A world with no truth counts as one kind."""
    values, n_values = world.values[:, place].astype(np.intp), world.sizes[place]
    pairs = values * world.n_kinds + (0 if world.truth is None else world.truth)
    counts = np.bincount(pairs[values >= 0], minlength=n_values * world.n_kinds)
    return counts.reshape(n_values, world.n_kinds)


def _headline(world: World) -> str:
    counts = {"row": world.size, "attribute": len(world.attributes), "kind": world.n_kinds}
    return ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())


def print_table(world: World, console: Console) -> None:
    console.print(_headline(world), style="bold")
    if world.truth is not None:
        counts = np.bincount(world.truth, minlength=world.n_kinds).tolist()
        console.print("\nKinds", bars(dict(zip(world.kinds, counts, strict=True))), sep="\n")
    table = Table("Attribute", "Values, each with its number of rows", box=None)
    for place, attribute in enumerate(world.attributes):
        pairs = zip(attribute.values, _counts(world, place).sum(axis=1).tolist(), strict=True)
        values = listed([f"{value[:26]} ({count:,})" for value, count in pairs], SHOWN_VALUES)
        table.add_row(Text(printable(attribute.name)), Text(values))
    console.print("", table, sep="\n")


def save_table(world: World, path: PathLike) -> None:
    """A chart for each attribute, in which each value's bar is split by kind."""
    attributes = world.attributes[:DRAWN_ATTRIBUTES]
    title = _headline(world)
    if len(attributes) < len(world.attributes):
        title += f". The first {len(attributes)} attributes are shown."
    across = min(len(attributes), 3 if len(attributes) < 10 else 4)
    down = -(-len(attributes) // across)
    colours = matplotlib.color_sequences["tab10" if world.n_kinds <= 10 else "tab20"]
    # Names stay text, even with a $ in them or letters that the font lacks.
    with (
        matplotlib.rc_context({"text.parse_math": False}),
        warnings.catch_warnings(action="ignore"),
    ):
        figure = Figure(figsize=(2 + 3.2 * across, 1 + 2.4 * down), layout="constrained")
        figure.suptitle(title)
        for place, attribute in enumerate(attributes):
            axes, counts = figure.add_subplot(down, across, place + 1), _counts(world, place)
            shown = np.sort(np.argsort(-counts.sum(axis=1), kind="stable")[:SHOWN_VALUES])
            starts, heights = counts.cumsum(axis=1) - counts, np.arange(len(shown))
            stacks = [
                axes.barh(heights, counts[shown, k], left=starts[shown, k], color=colour)
                for k, colour in zip(range(world.n_kinds), 3 * colours, strict=False)
            ]
            axes.set_yticks(heights, [printable(attribute.values[value], 20) for value in shown])
            axes.set(title=printable(attribute.name, 30), xlabel="Rows")
            axes.invert_yaxis()
        if world.truth is not None:
            kinds = [*map(printable, world.kinds)]
            figure.legend([stack[0] for stack in stacks], kinds, loc="outside right center")
        with atomic_write(path) as file:
            figure.savefig(file, format="png")
