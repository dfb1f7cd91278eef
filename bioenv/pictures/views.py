"""A survey in the terminal, and as a PNG."""

import numpy as np
from PIL import Image, ImageOps
from rich.columns import Columns
from rich.console import Console
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text
lazy from matplotlib.figure import Figure
lazy from matplotlib.ticker import MaxNLocator

from bioenv.files import PathLike, atomic_write
from bioenv.pictures.survey import Survey

SHADES = " .:-=+*#%@"
BIN_WIDTH = 32


def print_survey(survey: Survey, console: Console) -> None:
    console.print(survey.headline, style="bold")
    console.print("\nClasses", bars(survey.counts), sep="\n")

    console.print("\nOne sample of each class" if len(survey.counts) > 1 else "\nA sample")
    side = 24 if len(survey.samples) <= 3 else 14  # to fit 80 columns
    in_colour = console.color_system is not None and not console.options.ascii_only
    draw = _half_blocks if in_colour and not console.no_color else _shades
    thumbnails = [
        Text(f"{name}\n") + draw(ImageOps.pad(Image.fromarray(pictures[0]), (side, side)))
        for name, pictures in survey.samples.items()
    ]
    console.print(Columns(thumbnails))

    bins = survey.histogram.reshape(-1, BIN_WIDTH).sum(axis=1).tolist()
    names = [f"{low}-{low + BIN_WIDTH - 1}" for low in range(0, 256, BIN_WIDTH)]
    console.print("\nPixel values", bars(dict(zip(names, bins, strict=True))), sep="\n")

    if survey.uncovered is not None:
        print_uncovered(survey.uncovered, console)


def print_uncovered(uncovered: dict[str, list[str]], console: Console) -> None:
    if uncovered:
        console.print("\nNot yet covered by any label")
        for attribute, values in uncovered.items():
            console.print(Text(f"  {attribute}: {', '.join(values)}"))
    else:
        console.print("\nThe labels cover every value of every attribute.")


def save_survey(survey: Survey, path: PathLike) -> None:
    rows, columns = len(survey.samples), max(map(len, survey.samples.values()))
    figure = Figure(figsize=(11, max(4.0, 0.55 * rows)), layout="constrained")
    figure.suptitle(survey.headline)
    left, right = figure.subfigures(1, 2, squeeze=False)[0]

    grid = left.subplots(rows, columns, squeeze=False)
    for axes in grid.flat:
        axes.set(xticks=[], yticks=[], frame_on=False)
    for row, (name, pictures) in zip(grid, survey.samples.items(), strict=True):
        row[0].set_ylabel(name, rotation=0, ha="right", va="center")
        for axes, picture in zip(row, pictures, strict=False):
            axes.imshow(picture)

    classes, values = right.subplots(2)
    classes.bar(list(survey.counts), list(survey.counts.values()))
    classes.set(xlabel="Class", ylabel="Pictures")
    classes.xaxis.set_major_locator(MaxNLocator(12, integer=True))
    classes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    values.stairs(survey.histogram, np.arange(257), fill=True)
    values.set(xlabel="Pixel value", ylabel="Count", yscale="log")
    with atomic_write(path) as file:
        figure.savefig(file, format="png")


def bars(counts: dict[str, int]) -> Table:
    table = Table("", "", "", "", box=None, show_header=False)
    for column in table.columns[1:3]:
        column.justify = "right"
    total, most = sum(counts.values()), max(counts.values())
    for name, count in counts.items():
        bar = ProgressBar(most, count, 30, complete_style="cyan", finished_style="cyan")
        table.add_row(Text(name), f"{count:,}", f"{count / total:.1%}", bar)
    return table


def _half_blocks(image: Image.Image) -> Text:
    """Two pixels to a character: the upper one is its ink, and the lower its background."""
    colours = [[f"#{bytes(pixel).hex()}" for pixel in row] for row in np.asarray(image)]
    return Text("\n").join(
        Text.assemble(*(("▀", f"{top} on {bottom}") for top, bottom in zip(*pair, strict=True)))
        for pair in zip(colours[::2], colours[1::2], strict=True)
    )


def _shades(image: Image.Image) -> Text:
    """For output without colour: the brighter two pixels are, the denser their character."""
    brightness = np.asarray(image.convert("L").reduce((1, 2)), dtype=int)
    levels = (brightness - brightness.min()) * len(SHADES) // (np.ptp(brightness) + 1)
    return Text("\n".join("".join(SHADES[level] for level in row) for row in levels))
