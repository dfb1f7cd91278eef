"""Means over tasks, with their intervals and paired differences."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bioenv.scoring import intervals
from bioenv.scoring.entrant import Entrant
from bioenv.scoring.intervals import Estimate, estimate
from bioenv.scoring.measures import CONFIDENCE_BINS, calibration_error
from bioenv.scoring.plan import ASKING, IDEAL, Plan
from bioenv.scoring.record import Record
from bioenv.world import Floats

OVERALL = "overall"
_RANGES = {
    "accuracy": (0, 1),
    "log_loss": (0, math.inf),
    "survival_rate": (0, 1),
    "mean_return": (-math.inf, math.inf),
    "scaled_return": (-math.inf, 1),
    "regret": (0, math.inf),
    "recovery": (0, math.inf),
}


@dataclass(frozen=True)
class Group:
    """The results on one family of tasks, or on all. A score that was not measured is NaN."""

    scores: dict[tuple[str, str], Estimate]  # by agent and score
    differences: dict[tuple[str, str], Estimate]  # in the score that ranks: first minus second


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    plan: Plan
    entrants: list[Entrant]  # those that finished: the ranked, best first, then the references
    failures: dict[str, str]  # why each of the others did not
    notes: list[str]
    records: dict[str, list[Record]]  # by agent, and then by task
    points: list[tuple[str, int, int, str, float]]  # as in curve.csv
    groups: dict[str, Group]

    @property
    def ranked(self) -> list[str]:
        return [entrant.name for entrant in self.entrants if entrant.ranked]

    @property
    def train_seconds(self) -> dict[str, float]:
        """The median, which leaves out loading and compiling."""
        return {
            n: float(np.median(_column(own, "train_seconds"))) for n, own in self.records.items()
        }

    @property
    def confusions(self) -> dict[str, Floats]:
        shape = (self.plan.world.n_kinds, -1)
        return {
            n: _column(own, "confusion").mean(0).reshape(shape) for n, own in self.records.items()
        }

    def __repr__(self) -> str:
        return f"<Summary of {', '.join(self.plan.agents)} on {self.plan.tasks:,} tasks>"


def ranking_score(plan: Plan) -> str:
    return "regret" if plan.feedback else "accuracy"


def standing(plan: Plan, mean: float) -> float:
    """The ranking score, turned so that less is better."""
    return round(mean if plan.feedback else -mean, 9)


def reliability_of(records: Sequence[Record]) -> Floats | None:
    if not all(record.reliability for record in records):
        return None
    return _column(records, "reliability").mean(axis=0).reshape(-1, CONFIDENCE_BINS)


def summarise(
    plan: Plan, entrants: Sequence[Entrant], records: Sequence[Record], notes: Sequence[str] = ()
) -> Summary:
    main: dict[str, list[Record]] = defaultdict(list)
    curve: dict[str, list[Record]] = defaultdict(list)
    for record in records:
        (main if record.labels == plan.n_labels else curve)[record.agent].append(record)
    failures = {
        entrant.name: f"to load: {entrant.error}" if entrant.error else _failure(main[entrant.name])
        for entrant in entrants
        if any(record.error for record in main[entrant.name])
    }

    def place(entrant: Entrant) -> tuple[bool, float]:
        mean = _column(main[entrant.name], ranking_score(plan)).mean()
        return not entrant.ranked, standing(plan, mean)

    finished = sorted((one for one in entrants if one.name not in failures), key=place)
    by_agent = {entrant.name: main[entrant.name] for entrant in finished}
    groups = {}
    if by_agent:
        groups[OVERALL] = _group(plan, by_agent)
        for family in filter(None, dict.fromkeys(r.family for r in main[finished[0].name])):
            own = {name: [r for r in main[name] if r.family == family] for name in by_agent}
            groups[family] = _group(plan, own)
    remarks = [remark for name in by_agent for remark in _remarks(name, main[name], curve[name])]
    remarks += _rows_scored(plan, by_agent)
    points = list(curve_points(plan, finished, records))
    return Summary(plan, finished, failures, [*notes, *remarks], by_agent, points, groups)


def curve_points(
    plan: Plan, entrants: Sequence[Entrant], records: Sequence[Record]
) -> Iterator[tuple[str, int, int, str, float]]:
    from_labels = {entrant.name: entrant.learns_from_labels for entrant in entrants}
    for record in records:
        if record.task < plan.curve_tasks and record.agent in from_labels and not record.error:
            unit = "labels" if from_labels[record.agent] else "steps"
            if unit == "labels" and plan.protocol != ASKING:
                yield record.agent, record.task, record.labels, unit, record.accuracy
            for experience, accuracy in record.progress:
                yield record.agent, record.task, experience, unit, accuracy


def _column(records: Sequence[Record], name: str) -> Floats:
    return np.array([getattr(record, name) for record in records], float)


def _failure(records: list[Record]) -> str:
    failed = [record for record in records if record.error]
    return f"in {len(failed)} of {len(records)} tasks. Task {failed[0].task}: {failed[0].error}"


def _remarks(name: str, main: list[Record], curve: list[Record]) -> Iterator[str]:
    for count, point in itertools.groupby(curve, key=lambda record: record.labels):
        records = list(point)
        if any(record.error for record in records):
            yield f"{name} failed at {count} labels on the curve, {_failure(records)}"
    if warning := next((record.warning for record in main if record.warning), ""):
        yield f"{name} has no log-loss or calibration: {warning}"


def _group(plan: Plan, by_agent: dict[str, list[Record]]) -> Group:
    scores = {
        (name, score): value
        for name, own in by_agent.items()
        for score, value in _estimates(plan, own, by_agent.get(IDEAL)).items()
    }
    ranking = {name: _column(own, ranking_score(plan)) for name, own in by_agent.items()}
    pairs = itertools.permutations(by_agent, 2)
    gaps = {(a, b): estimate(ranking[a] - ranking[b]) for a, b in pairs}
    if _repeats_rows(plan):
        gaps = {
            (a, b): intervals.of_difference(scores[a, "accuracy"], scores[b, "accuracy"])
            for a, b in gaps
        }
    return Group(
        {key: _unless_constant(value) for key, value in scores.items()},
        {key: _unless_constant(value) for key, value in gaps.items()},
    )


def _unless_constant(value: Estimate) -> Estimate:
    return value if value.varies else Estimate(value.mean)


def _repeats_rows(plan: Plan) -> bool:
    """Whether all tasks have the same labels and test rows, and so say nothing about others."""
    return plan.given is not None and plan.world.truth is not None and not plan.feedback


def _over_rows(over_tasks: Estimate, rows: int) -> Estimate:
    """The interval over a table's rows, widened if the agent itself varies more than that."""
    mean, low, high = intervals.of_successes(over_tasks.mean, rows)
    ends = over_tasks.interval or (low, high)
    return Estimate(mean, min(low, ends[0]), max(high, ends[1]))


def _rows_scored(plan: Plan, by_agent: dict[str, list[Record]]) -> list[str]:
    counts = {round(r.rows) for own in by_agent.values() for r in own if not math.isnan(r.rows)}
    if not counts:
        return []
    span = " to ".join(f"{count:,}" for count in sorted({min(counts), max(counts)}))
    each = " in each task" * (plan.tasks > 1)
    return [f"Accuracy is measured on {span} of the table's {plan.world.size:,} rows{each}."]


def _estimates(
    plan: Plan, records: list[Record], ideal: list[Record] | None
) -> dict[str, Estimate]:
    """Tasks are independent, and the lives in one are not, unless there is no other task."""
    scores = {name: estimate(_column(records, name), *ends) for name, ends in _RANGES.items()}
    if plan.leave_one_out:
        scores["accuracy"] = intervals.of_successes(scores["accuracy"].mean, len(records))
    rows = _column(records, "rows").min()
    if rows > 0 and (_repeats_rows(plan) or not scores["accuracy"].varies):
        scores["accuracy"] = _over_rows(scores["accuracy"], int(rows))
    if plan.episodes == 1 or len(records) == 1:
        lives = plan.episodes * len(records)
        scores["survival_rate"] = intervals.of_successes(scores["survival_rate"].mean, lives)
    elif not scores["survival_rate"].varies:
        scores["survival_rate"] = intervals.of_successes(scores["survival_rate"].mean, len(records))
    if len(records) == 1:
        (only,) = records
        scores["mean_return"] = intervals.of_mean(
            only.mean_return, only.return_spread, plan.episodes
        )
        scores["regret"] = intervals.of_mean(only.regret, only.regret_spread, plan.episodes)
    sums = reliability_of(records)
    scores["calibration_error"] = Estimate(math.nan if sums is None else calibration_error(sums))
    scores["score"] = Estimate(math.nan)
    if ideal:
        floor = _column(records, "random_return")
        above, span = (_column(own, "mean_return") - floor for own in (records, ideal))
        if span.mean() > 0:
            scores["score"] = intervals.of_ratio(above, span)
    return scores
