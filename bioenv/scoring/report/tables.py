"""A comparison's tables as text, for the terminal and the report alike."""

import html
import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from bioenv.cells import CELL_WORLD
from bioenv.intervals import Estimate
from bioenv.learning.registry import IDEAL
from bioenv.rules import ClassColumn
from bioenv.scoring.plan import ASKING, DRIFT, Plan
from bioenv.scoring.summary import OVERALL, Summary, standing

_MOST_COLUMNS = 6  # of families, for the table to fit a terminal

# For each score: its title, and the format of its numbers.
SCORES = {
    "accuracy": ("Accuracy", ".3f"),
    "leave_one_out": ("Leave-one-out accuracy", ".3f"),
    "survival_rate": ("Survival", ".0%"),
    "mean_return": ("Return", "z.1f"),
    "scaled_return": ("Scaled return", "z.2f"),
    "score": ("Score", "z.2f"),
    "regret": ("Regret", "z.0f"),
    "recovery": ("Cells to recover", ".1f"),
    "log_loss": ("Log-loss", ".3f"),
    "calibration_error": ("Calibration error", ".3f"),
}


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]


def as_html(table: Table, *paragraphs: str) -> str:
    """For a notebook."""

    def wrap(tag: str, texts: Iterable[str]) -> str:
        return "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts)

    rows = [wrap("th", table.header), *(wrap("td", row) for row in table.rows)]
    return f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>{wrap('p', paragraphs)}"


def remarks(summary: Summary) -> list[str]:
    return summary.notes + [f"{name} failed {cause}" for name, cause in summary.failures.items()]


def describe(plan: Plan) -> str:
    """The run in a few sentences."""
    if plan.leave_one_out:
        return (
            f"Leave-one-out on {plan.tasks} labels: each agent learns from the others, and is "
            "right or wrong about the one held out. That is the accuracy that ranks them. Survival "
            "and return are under a rule inferred from the labels, which flatters a rule learner."
        )
    tasks = f"{plan.tasks:,} task{'s' * (plan.tasks > 1)}"
    lives = f"{plan.episodes:,} lives" if plan.episodes > 1 else "one life"
    where = "" if plan.world == CELL_WORLD else f" in {plan.world.name}"
    return " ".join(
        [
            f"{tasks}{where}, with {lives}{' in each' * (plan.tasks > 1)}.",
            *_protocol(plan),
            _truth(plan),
        ]
    )


def _protocol(plan: Plan) -> list[str]:
    sentences = []
    if plan.protocol == ASKING:
        sentences.append(f"The agent picks the {plan.n_labels} cells that are labelled.")
    if plan.feedback:
        told = "the cell's kind" if plan.feedback == "kind" else "only its reward"
        sentences.append(f"After each action, the agent is told {told}.")
    if plan.protocol == DRIFT:
        sentences.append("The rule mutates during each life.")
    if plan.noise:
        sentences.append(f"Each label is wrong with probability {plan.noise:g}.")
    return sentences


def _truth(plan: Plan) -> str:
    unseen = " Scores come only from rows that the agent was not given."
    if plan.inferred:
        return "The rule is inferred from the labels, which flatters a rule learner."
    if plan.rule is not None and not isinstance(plan.rule, ClassColumn):
        return f"The rule is: {plan.rule}" + f".{unseen}" * (plan.world.truth is not None)
    if plan.world.truth is not None:
        return f"The truth is the column {plan.world.kind_column}.{unseen}"
    if plan.split == "outside":
        return "The rules come from outside the five families."
    return f"The rules come from the five families{f', {plan.split} split' * bool(plan.split)}."


def legend(summary: Summary) -> list[str]:
    """What the figures in the leaderboard mean."""
    plan, lines = summary.plan, ["Ranges are 95% intervals."]
    if plan.feedback:
        lines.append(
            "Regret is the payoff lost to wrong actions in a whole life, so less is better. "
            "Accuracy is measured when the life is over."
        )
    elif _has_ideal(summary):
        lines.append("The score is the return, from random actions (0) to the ideal observer (1).")
    else:
        lines.append("Scaled return runs from random actions (0) to the oracle (1).")
    if len(summary.ranked) < len(summary.entrants):
        lines.append("A reference is not ranked: it knows what no learner may know.")
    if IDEAL in summary.records and not plan.suits_ideal:
        lines.append(f"{IDEAL} expects other rules than these, so here it is no ceiling.")
    if any(entrant.pretrained for entrant in summary.entrants):
        lines.append("A pretrained agent was trained before it met these tasks.")
    return lines


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def title(plan: Plan, score: str) -> str:
    is_held_out = plan.leave_one_out and score == "accuracy"
    return SCORES["leave_one_out" if is_held_out else score][0]


def _text(value: Estimate, score: str) -> str:
    return "" if math.isnan(value.mean) else format(value, SCORES[score][1])


def _is_measured(summary: Summary, score: str) -> bool:
    return not all(math.isnan(summary.scores(name)[score].mean) for name in summary.records)


def _has_ideal(summary: Summary) -> bool:
    return _is_measured(summary, "score")


def split_off_remark(text: str) -> tuple[str, str]:
    """A figure and its interval, or a name and its marks, so that they can take a line each."""
    found = re.fullmatch(r"(.*) \((\S+ to \S+|reference|pretrained|reference, pretrained)\)", text)
    return (found[1], found[2]) if found else (text, "")


def leaderboard(summary: Summary, group: str = OVERALL) -> Table:
    plan, scores = summary.plan, {name: summary.scores(name, group) for name in summary.records}
    shown = ["accuracy", "survival_rate", "score" if _has_ideal(summary) else "scaled_return"]
    if plan.feedback:
        shown = ["regret", "recovery", "survival_rate", "accuracy"]
    shown = [score for score in shown if _is_measured(summary, score)]
    places = {
        name: standing(plan, scores[name][plan.ranking_score].mean) for name in summary.ranked
    }
    seconds = summary.train_seconds
    rows = [
        [
            str(1 + sum(p < places[one.name] for p in places.values())) if one.ranked else "",
            one.title,
            one.given,
            *(_text(scores[one.name][score], score) for score in shown),
            duration(seconds[one.name]),
        ]
        for one in summary.entrants
    ]
    time = "Time for a life" if plan.feedback else "Training"
    return Table(["#", "Agent", "Given", *(title(plan, score) for score in shown), time], rows)


def probabilities(summary: Summary) -> Table:
    """For the agents that have probabilities."""
    shown = ("log_loss", "calibration_error")
    rows = [
        [one.title, *(_text(summary.scores(one.name)[score], score) for score in shown)]
        for one in summary.entrants
    ]
    return Table(["Agent", *(SCORES[score][0] for score in shown)], [r for r in rows if r[1]])


def by_family(summary: Summary) -> Table:
    """Whichever are more, the agents or the families, take the rows."""
    score, families = summary.plan.ranking_score, summary.families
    name, style = SCORES[score]
    header = [f"{name} by family", *families]
    rows = [
        [one.title, *(format(summary.scores(one.name, f)[score].mean, style) for f in families)]
        for one in summary.entrants
    ]
    if len(families) > max(len(rows), _MOST_COLUMNS):
        header, *rows = map(list, zip(header, *rows, strict=True))
    return Table(header, rows if families else [])


def differences(summary: Summary, group: str = OVERALL, *, best_only: bool = False) -> Table:
    name, style = SCORES[summary.plan.ranking_score]
    rows = []
    for better, other in summary.pairs[: len(summary.ranked) - 1 if best_only else None]:
        gap = summary.difference(better, other, family=group)
        is_clear = "yes" if gap.low > 0 or gap.high < 0 else "no"
        if gap.mean and not gap.interval:
            is_clear = "cannot tell"
        rows.append([f"{better} minus {other}", format(gap, f"+z{style.lstrip('z')}"), is_clear])
    return Table(["Difference on the same tasks", name, "Clear difference"], rows)
