"""Map the network's accuracy, epochs and divergence over learning rate, momentum and hidden size.

Every setting meets the same tasks, drawn evenly from the five families. Accuracy and epochs are
means over the runs that did not diverge, where those are the majority. The last table asks whether
lower rates help when some labels are wrong.
"""

import itertools
from dataclasses import dataclass, replace
from pathlib import Path

import click
import numpy as np
from joblib import Parallel, delayed
from studies.markdown import print_header, print_row

from agents.mlp import MLP
from bioenv.cells import BITS, CELL_WORLD, KINDS
from bioenv.cli import clear_errors
from bioenv.files import atomic_write
from bioenv.learning.insight import DivergenceError
from bioenv.tasks import draw_task
from bioenv.world import Floats

RATES = (0.01, 0.03, 0.1, 0.3, 1.0, 1.5, 2.0)
MEASURES = ("accuracy", "epochs", "share diverged")


@dataclass(frozen=True)
class Setting:
    rate: float = 0.3
    momentum: float = 0.1
    hidden: int = 19
    labels: int = 15
    wrong: int = 0


RECIPE = Setting()
# Each table's rows, which all run at every rate.
TABLES = {
    "Momentum": {f"{m:g}": replace(RECIPE, momentum=m) for m in (0, 0.1, 0.5, 0.9)},
    "Hidden units": {str(h): replace(RECIPE, hidden=h) for h in (3, 10, 19, 100)},
    "Wrong labels": {
        f"{wrong} of {labels}": replace(RECIPE, labels=labels, wrong=wrong)
        for labels, wrong in ((15, 0), (15, 3), (100, 0), (100, 20))
    },
}
SETTINGS = list(
    dict.fromkeys(
        replace(row, rate=rate)
        for rows in TABLES.values()
        for row in rows.values()
        for rate in RATES
    )
)


def run_task(seed: int, index: int) -> Floats:
    """For each setting, the accuracy and the epochs on one task, or NaN where it diverged."""
    tasks = {count: draw_task(seed, index, count=count) for count in {s.labels for s in SETTINGS}}
    results = np.full((len(SETTINGS), 2), np.nan)
    for result, setting in zip(results, SETTINGS, strict=True):
        task, rng = tasks[setting.labels], np.random.default_rng([seed, index])
        kinds = np.array(task.labels.y)
        wrong = rng.choice(len(kinds), setting.wrong, replace=False)
        kinds[wrong] = (kinds[wrong] + rng.integers(1, len(KINDS), len(wrong))) % len(KINDS)
        agent = MLP(
            seed=index, learning_rate=setting.rate, momentum=setting.momentum, hidden=setting.hidden
        )
        try:
            agent.fit(task.labels.X, kinds)
        except DivergenceError:
            continue
        result[:] = CELL_WORLD.share @ (agent.predict(BITS) == task.rule.kinds), agent.n_iter_
    return results


def summarise(runs: Floats) -> tuple[float, float, float]:
    """The `MEASURES` of one setting's (tasks, 2) results."""
    finished = runs[~np.isnan(runs[:, 0])]
    accuracy, epochs = finished.mean(axis=0) if 2 * len(finished) > len(runs) else (np.nan, np.nan)
    return accuracy, epochs, 1 - len(finished) / len(runs)


def gain(runs: Floats, baseline: Floats) -> str:
    """The paired difference in accuracy, with its 95% interval."""
    differences = (runs - baseline)[:, 0]
    differences = differences[~np.isnan(differences)]
    if len(differences) <= max(1, len(runs) / 2):
        return "too few runs"
    margin = 1.96 * differences.std(ddof=1) / np.sqrt(len(differences))
    return f"{differences.mean():+.3f} ± {margin:.3f}"


def print_table(title: str, rows: dict[str, Setting], runs: dict[Setting, Floats]) -> None:
    print_header(title, *(f"{rate:g}" for rate in RATES), "Rate 0.03 over 0.3")
    for name, row in rows.items():
        cells = []
        for rate in RATES:
            accuracy, epochs, diverged = summarise(runs[replace(row, rate=rate)])
            finished = f"{accuracy:.3f} ({epochs:.0f})" if diverged < 0.5 else ""
            cells.append(f"{finished} {f'{diverged:.0%} diverge' if diverged else ''}".strip())
        slower = gain(runs[replace(row, rate=0.03)], runs[row])
        print_row(name, *cells, slower)


def draw(runs: dict[Setting, Floats], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 7), layout="constrained")
    panels = figure.subplots(len(TABLES), len(MEASURES)).flat
    for panel, ((title, rows), column) in zip(
        panels, itertools.product(TABLES.items(), range(len(MEASURES))), strict=True
    ):
        summaries = [[summarise(runs[replace(s, rate=r)]) for r in RATES] for s in rows.values()]
        grid = np.array(summaries)[..., column]
        low, high, colours = ((0.33, 1, "Greens"), (0, 1000, "Blues"), (0, 1, "Reds"))[column]
        panel.imshow(grid, vmin=low, vmax=high, cmap=colours, aspect="auto", alpha=0.7)
        for (y, x), value in np.ndenumerate(grid):
            text = "" if np.isnan(value) else format(value, (".2f", ".0f", ".0%")[column])
            panel.text(x, y, text, ha="center", va="center")
        panel.set_xticks(range(len(RATES)), [f"{rate:g}" for rate in RATES])
        panel.set_yticks(range(len(rows)), list(rows))
        panel.set(xlabel="learning rate", ylabel=title.lower(), title=MEASURES[column])
    with atomic_write(path) as file:
        figure.savefig(file, format="png", dpi=75)


@click.command(help=__doc__)
@click.option("--tasks", default=300, type=click.IntRange(1, 100_000), show_default=True)
@click.option("--seed", default=0, type=click.IntRange(0), show_default=True)
@click.option("--jobs", default=2, type=click.IntRange(1, 256), show_default=True)
@click.option("--plot", type=click.Path(path_type=Path), help="Draw the maps to this PNG.")
@clear_errors()
def main(tasks: int, seed: int, jobs: int, plot: Path | None) -> None:
    results = Parallel(jobs)(delayed(run_task)(seed, index) for index in range(tasks))
    runs = dict(zip(SETTINGS, np.swapaxes(results, 0, 1), strict=True))
    print(f"Accuracy (epochs) at each learning rate, over {tasks:,} tasks.")
    for title, rows in TABLES.items():
        print_table(title, rows, runs)
    if plot:
        draw(runs, plot)


if __name__ == "__main__":
    main()
