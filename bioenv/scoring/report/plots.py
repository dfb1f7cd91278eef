"""A comparison's figures. Each is None where the run has nothing to show in it."""

from collections import defaultdict
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

from bioenv.envs.drift import PERIOD
from bioenv.intervals import estimate
from bioenv.scoring.estimates import reliability_of
from bioenv.scoring.plan import ASKING, DRIFT
from bioenv.scoring.report.tables import title
from bioenv.scoring.summary import OVERALL, Summary

MAX_DRAWN = 10  # ranked agents: more colours than this cannot be told apart
_LEAST_SHARE = 0.002  # of the answers, for a bin of confidence to be drawn


class _Plot:
    def __init__(self, summary: Summary, xlabel: str = "", ylabel: str | None = None) -> None:
        self.figure = Figure(figsize=(9, 4), layout="constrained")
        self.axes: Axes = self.figure.subplots()
        self.axes.spines[["top", "right"]].set_visible(False)
        self.axes.grid(axis="y", alpha=0.25)
        score = title(summary.plan, summary.plan.ranking_score)
        self.axes.set(xlabel=xlabel, ylabel=ylabel or score)
        references = [one.name for one in summary.entrants if not one.ranked][:MAX_DRAWN]
        self.colors: dict[str, Any] = dict(
            zip(summary.ranked, colormaps["tab10"](range(MAX_DRAWN)), strict=False)
        )
        self.colors |= {name: f"{0.1 + 0.45 * (n % 2)}" for n, name in enumerate(references)}
        self.handles: dict[str, Any] = {}
        self._summary = summary

    def band(self, name: str, xs: Any, rows: Any, style: str = "-", most: float = np.inf) -> None:
        """A line through the mean of each row, with its interval."""
        mean, low, high = np.transpose([estimate(row, 0, most) for row in rows])
        (self.handles[name],) = self.axes.plot(xs, mean, style, color=self.colors[name], ms=4)
        self.axes.fill_between(xs, low, high, color=self.colors[name], alpha=0.12, linewidth=0)

    def points(self, name: str, xs: Any, estimates: Any, marker: str = "o") -> None:
        mean, low, high = np.transpose(estimates)
        spread = np.abs([mean - low, high - mean])
        color = self.colors[name]
        self.handles[name] = self.axes.errorbar(xs, mean, spread, fmt=marker, color=color, ms=5)

    def log_axis(self) -> None:
        self.axes.set_xscale("log")
        self.axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
        self.axes.xaxis.set_minor_formatter(NullFormatter())

    def finish(self) -> Figure | None:
        if not self.handles:
            return None
        titles = {one.name: one.title for one in self._summary.entrants}
        labels = [
            t if len(t) <= 40 else f"{t[:19]}…{t[-20:]}"
            for t in map(titles.__getitem__, self.handles)
        ]
        heading = f"The best {MAX_DRAWN}" if len(self._summary.ranked) > MAX_DRAWN else None
        legend = self.figure.legend(
            self.handles.values(), labels, loc="outside right upper", frameon=False, title=heading
        )
        for text in legend.get_texts():
            text.set_parse_math(False)  # a name is text, whatever dollar signs it holds
        return self.figure


def by_family(summary: Summary) -> Figure | None:
    plot, score, count = _Plot(summary), summary.plan.ranking_score, 1 + len(summary.families)
    groups = [OVERALL, *summary.families]
    for place, name in enumerate(plot.colors):
        offset = 0.7 * ((place + 0.5) / len(plot.colors) - 0.5)
        estimates = [summary.scores(name, group)[score] for group in groups]
        plot.points(
            name, np.arange(count) + offset, estimates, "o" if name in summary.ranked else "D"
        )
    for edge in np.arange(1, count) - 0.5:
        plot.axes.axvline(edge, color="0.85", linewidth=0.8)
    plot.axes.set_xticks(range(count), groups)
    if count > 7:
        plot.axes.tick_params("x", labelrotation=30, labelrotation_mode="xtick")
    plot.axes.set_xlim(-0.5, count - 0.5)
    return plot.finish()


def against_time(summary: Summary) -> Figure | None:
    what = "Time for a life" if summary.plan.feedback else "Training time"
    plot, seconds = _Plot(summary, f"{what} (ms, median)"), summary.train_seconds
    for name in summary.ranked[:MAX_DRAWN]:
        score = summary.scores(name)[summary.plan.ranking_score]
        plot.points(name, [max(1000 * seconds[name], 1e-3)], [score])
    plot.log_axis()
    times = np.log10(plot.axes.get_xlim())
    plot.axes.set_xlim(10 ** np.floor(times[0]), 10 ** np.ceil(times[1]))
    return plot.finish()


def against_experience(summary: Summary) -> Figure | None:
    """One axis for both sorts of learner: a label and a step of reward are each one cell met."""
    accuracies: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    units = {}
    for agent, _, experience, unit, accuracy in summary.points:
        accuracies[agent][experience].append(accuracy)
        units[agent] = unit
    has_steps = "steps" in units.values()
    label = "Cells met: labels (solid) or steps of reward (dashed)" if has_steps else "Labels"
    plot, ticks = _Plot(summary, label), set()
    for name in plot.colors:
        # A point that some tasks lack would not compare with its neighbours.
        whole = {x: ys for x, ys in accuracies[name].items() if len(ys) == summary.plan.curve_tasks}
        if xs := sorted(whole):
            plot.band(
                name, xs, [whole[x] for x in xs], "o-" if units[name] == "labels" else "s--", 1
            )
            ticks.update(xs)
    if has_steps or summary.plan.protocol != ASKING:
        plot.log_axis()
    if not has_steps and len(ticks) <= 20:
        plot.axes.set_xticks(sorted(ticks))
    return plot.finish()


def during_a_life(summary: Summary) -> Figure | None:
    if not summary.plan.feedback:
        return None
    plot = _Plot(summary, "Cells met", "Regret so far")
    for name in plot.colors:
        totals = np.cumsum([(0, *record.regrets) for record in summary.records[name]], axis=1)
        plot.band(name, range(totals.shape[1]), totals.T)
    if summary.plan.protocol == DRIFT:
        for mutation in range(PERIOD, totals.shape[1] - 1, PERIOD):
            plot.axes.axvline(mutation, color="0.7", linewidth=0.8, linestyle=":")
    return plot.finish()


def calibration(summary: Summary) -> Figure | None:
    plot = _Plot(summary, "The agent's probability for its likeliest kind", "Share right")
    plot.axes.plot([0, 1], [0, 1], ":", color="0.7")
    for name, color in plot.colors.items():
        if (sums := reliability_of(summary.records[name])) is not None:
            weight, confidence, right = sums[:, sums[0] >= _LEAST_SHARE]
            (plot.handles[name],) = plot.axes.plot(
                confidence / weight, right / weight, "o-", color=color, ms=4
            )
    plot.axes.set_xlim(1 / summary.plan.world.n_kinds - 0.03, 1.02)
    return plot.finish()
