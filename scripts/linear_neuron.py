"""One neuron, y = wx + b, learns a line by batch gradient descent.

With a FILE of two columns, x and y (CSV, TSV or xlsx), it fits those points. Without one, it runs
the lesson's three examples, and the options replace their settings.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click
import numpy as np
from agents.pybrain.datasets import SupervisedDataSet
from agents.pybrain.supervised import BackpropTrainer
from agents.pybrain.tools.shortcuts import buildNetwork
lazy from matplotlib.figure import Figure

from bioenv.cli import clear_errors
from bioenv.errors import BioenvError, check_number
from bioenv.files import atomic_write
from bioenv.learning.insight import DivergenceError
from bioenv.tables.layout import find_layout, likeliest_reading
from bioenv.tables.numbers import numbers, row_numbers
from bioenv.tables.readings import MAX_ROWS, readings
from bioenv.tables.rows import read_table
from bioenv.world import Floats

LARGEST = 1e50  # its square, and a few steps of divergence, still fit a float


@dataclass(frozen=True)
class Problem:
    title: str
    x: Floats
    y: Floats
    rate: float
    start: tuple[float, float] = (0.0, 0.0)  # w and b
    epochs: int = 100
    forecast: int = 0  # further steps of x, to add to the sum of y


@dataclass(frozen=True)
class Fit:
    w: float
    b: float
    costs: list[float]  # J, the mean squared error, before each step


LINE = np.arange(-1.0, 5.0)
DAYS = np.arange(1.0, 19.0)
# Daily COVID-19 deaths in China, from 23 January to 9 February 2020.
DEATHS = np.array([8, 16, 15, 24, 26, 26, 38, 43, 46, 45, 58, 64, 66, 73, 73, 86, 89, 97.0])
START = (0.6791074260357777, 0.8284134829000359)
LESSON = (
    Problem("y = 2x - 1", LINE, 2 * LINE - 1, 0.05, START),
    Problem("Daily deaths", DAYS, DEATHS, 0.05, START),
    Problem(
        "Daily deaths", DAYS, DEATHS, 0.0003, (0.5866170746331097, 0.29733585084941616), forecast=7
    ),
)


def read_points(path: Path) -> tuple[Floats, Floats]:
    reading = likeliest_reading(readings(path))
    layout = find_layout(reading)
    table = read_table(reading, layout.header, MAX_ROWS)
    for note in (*layout.notes, *table.notes):
        click.echo(note, err=True)
    columns = [column for column in table.columns if not column.is_empty]
    if len(columns) != 2:
        raise BioenvError(f"{path}: the table must have two columns, x and y, not {len(columns)}")
    x, y = (row_numbers(column, numbers(column, table.decimal_mark)) for column in columns)
    usable = np.maximum(abs(x), abs(y)) <= LARGEST
    if not usable.all():
        raise table.refusal(f"expected two numbers within ±{LARGEST:g}", int(usable.argmin()))
    if np.ptp(x) == 0:
        raise BioenvError(f"{path}: a line needs points at two or more different x")
    return x, y


def descend(problem: Problem) -> Fit:
    neuron = buildNetwork(1, 1, rng=np.random.default_rng(0))
    neuron.params[:] = problem.start[::-1]  # the bias comes first
    # The trainer sums the gradient over the points, and J is their mean.
    rate = problem.rate / len(problem.x)
    points = SupervisedDataSet(problem.x, problem.y)
    trainer = BackpropTrainer(
        neuron, points, rate, batchlearning=True, rng=np.random.default_rng(0)
    )
    costs = []
    try:
        for _ in range(problem.epochs):
            costs.append(2 * trainer.train())  # it gives half the squared error
    except DivergenceError:
        costs.append(float("inf"))
    b, w = neuron.params.tolist()
    return Fit(w, b, costs)


def largest_stable_rate(x: Floats) -> float:
    """2 over the cost's steepest curvature. Above it, each step overshoots more than the last."""
    curvature = np.array([[np.mean(x * x), np.mean(x)], [np.mean(x), 1]])
    return 2 / float(np.linalg.eigvalsh(curvature)[-1])


def forecast_total(problem: Problem, fit: Fit) -> float:
    """The sum of the data and of the line at the next values of x, spaced like those so far."""
    known = np.unique(problem.x)
    future = known[-1] + np.diff(known).mean() * np.arange(1, problem.forecast + 1)
    return float(problem.y.sum() + (fit.w * future + fit.b).sum())


def report(problem: Problem, fit: Fit) -> None:
    x, y, limit = problem.x, problem.y, largest_stable_rate(problem.x)
    print(f"{problem.title}: {len(x):,} points, rate {problem.rate:g}, {problem.epochs:,} epochs")
    print(f"  largest stable rate: {limit:.6g}")
    print(f"  J = {', '.join(map(str, fit.costs[:2]))}, ..., {fit.costs[-1]:.6g}")
    if problem.rate >= limit:
        print("  diverges: the learning rate is too high")
        return
    print(f"  w = {fit.w}, b = {fit.b}")
    w = np.mean((x - x.mean()) * y) / x.var()
    b = y.mean() - w * x.mean()
    least = np.mean((w * x + b - y) ** 2)
    print(f"  least squares: w = {w:.6g}, b = {b:.6g}, J = {least:.6g}")
    if fit.costs[-1] - least > 0.05 * y.var() + 1e-12:
        print("  not there yet: give more --epochs, or shift and scale x to lie around 0")
    if problem.forecast:
        total = forecast_total(problem, fit)
        print(f"  sum of the data and {problem.forecast} forecast steps: {total:.6g}")


def draw(results: list[tuple[Problem, Fit]], path: Path) -> None:
    figure = Figure(figsize=(3.4 * len(results) + 0.6, 5.2), layout="constrained")
    columns = figure.subplots(2, len(results), squeeze=False).T
    for (problem, fit), (lines, costs) in zip(results, columns, strict=True):
        ends = np.array([problem.x.min(), problem.x.max()])
        lines.plot(problem.x, problem.y, "o", color="black", markersize=3, label="data")
        lines.plot(ends, problem.start[0] * ends + problem.start[1], "--", c="grey", label="start")
        if problem.rate < largest_stable_rate(problem.x):
            lines.plot(ends, fit.w * ends + fit.b, label="learnt")
        lines.set_title(f"{problem.title}, rate {problem.rate:.3g}", parse_math=False)
        lines.set(xlabel="x", ylabel="y")
        lines.legend(loc="upper left")
        costs.semilogy(np.clip(fit.costs, 1e-30, 1e200))
        costs.set(xlabel="epoch", ylabel="J")
    with atomic_write(path) as file:
        figure.savefig(file, format="png", dpi=80)


@click.command(help=__doc__)
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--rate", type=float, help="For a FILE, half the largest stable one by default.")
@click.option("--epochs", type=click.IntRange(1, 1_000_000), help="100 by default.")
@click.option("--start", type=(float, float), metavar="W B", help="For a FILE, 0 0 by default.")
@click.option("--forecast", type=click.IntRange(0, 10_000), help="Steps of x to add up ahead.")
@click.option("--plot", type=click.Path(path_type=Path), help="Draw the lines and J to this PNG.")
@clear_errors()
def main(file: Path | None, plot: Path | None, **options: Any) -> None:
    if plot and plot.suffix.lower() != ".png":
        raise BioenvError(f"--plot must name a .png file, not {plot}")
    problems = list(LESSON)
    if file:
        x, y = read_points(file)
        problems = [Problem(file.name, x, y, largest_stable_rate(x) / 2)]
    given = {name: value for name, value in options.items() if value is not None}
    check_number("--rate", given.get("rate", 0), 0, 1_000_000)
    for value in given.get("start", ()):
        check_number("--start", value, -LARGEST, LARGEST)
    results = [(p, descend(p)) for p in (replace(problem, **given) for problem in problems)]
    for result in results:
        report(*result)
    if plot:
        draw(results, plot)


if __name__ == "__main__":
    main()
