"""Map the network's accuracy, epochs and divergence over learning rate, momentum and hidden size.

Every setting meets the same tasks. Accuracy and epochs are means over the runs that did not
diverge, and are left blank where most runs did.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import numpy as np
from matplotlib.figure import Figure

import bioenv
from agents.mlp import MLP
from bioenv.cells import BITS
from bioenv.cli import clear_errors
from bioenv.files import atomic_write
from bioenv.learning.insight import DivergenceError
from bioenv.tasks import Task

RATES = (0.01, 0.03, 0.1, 0.3, 1.0, 1.5, 2.0)
OPTIONS = {"momentum": (0, 0.1, 0.5, 0.9), "hidden": (3, 10, 19, 100)}
# Each map's title, its range, its colours and the format of its figures.
MAPS = (
    ("accuracy", 0.33, 1, "Greens", ".2f"),
    ("epochs", 0, 1000, "Blues", ".0f"),
    ("share diverged", 0, 1, "Reds", ".0%"),
)


def measure(tasks: list[Task], **options: Any) -> tuple[float, float, float]:
    """A figure for each of the `MAPS`."""
    finished = []
    for seed, task in enumerate(tasks):
        with suppress(DivergenceError):
            agent = MLP(seed=seed, **options).fit(task.labels.X, task.labels.y)
            finished.append((bioenv.accuracy(agent.predict(BITS), task.rule), agent.n_iter_))
    accuracy, epochs = np.mean(finished, 0) if 2 * len(finished) > len(tasks) else (np.nan, np.nan)
    return accuracy, epochs, 1 - len(finished) / len(tasks)


@click.command(help=__doc__)
@click.option("--tasks", "n_tasks", default=300, type=click.IntRange(1, 100_000), show_default=True)
@click.option("--seed", default=0, type=click.IntRange(0), show_default=True)
@click.option("--plot", default="sweep.png", type=Path, show_default=True, help="The PNG to write.")
@clear_errors()
def main(n_tasks: int, seed: int, plot: Path) -> None:
    tasks = [bioenv.draw_task(seed, index) for index in range(n_tasks)]
    figure = Figure(figsize=(12, 4.8), layout="constrained")
    rows = figure.subplots(len(OPTIONS), len(MAPS))
    for panels, (option, values) in zip(rows, OPTIONS.items(), strict=True):
        figures = [[measure(tasks, learning_rate=r, **{option: v}) for r in RATES] for v in values]
        grids = np.array(figures).transpose(2, 0, 1)
        for panel, grid, (title, low, high, colours, form) in zip(panels, grids, MAPS, strict=True):
            panel.imshow(grid, vmin=low, vmax=high, cmap=colours, aspect="auto", alpha=0.7)
            for y, x in np.argwhere(~np.isnan(grid)):
                panel.text(x, y, format(grid[y, x], form), ha="center", va="center")
            panel.set_xticks(range(len(RATES)), [f"{rate:g}" for rate in RATES])
            panel.set_yticks(range(len(values)), map(str, values))
            panel.set(xlabel="learning rate", ylabel=option, title=title)
    with atomic_write(plot) as file:
        figure.savefig(file, format="png", dpi=75)
    print(f"Wrote {plot}")


if __name__ == "__main__":
    main()
