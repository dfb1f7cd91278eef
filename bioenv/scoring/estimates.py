"""Which interval suits each score of a run. Tasks are independent, but the lives in one are not."""

import math
from collections.abc import Sequence

from bioenv import intervals
from bioenv.intervals import Estimate, estimate
from bioenv.learning.measures import CONFIDENCE_BINS, calibration_error
from bioenv.scoring.plan import Plan
from bioenv.scoring.record import Record, column
from bioenv.world import Floats

# The scores that each task has, and which can therefore be paired, with their ranges.
PAIRED = {
    "accuracy": (0, 1),
    "log_loss": (0, math.inf),
    "survival_rate": (0, 1),
    "mean_return": (-math.inf, math.inf),
    "scaled_return": (-math.inf, 1),
    "regret": (0, math.inf),
    "recovery": (0, math.inf),
}


def scores_of(
    plan: Plan, records: list[Record], ideal: list[Record] | None = None
) -> dict[str, Estimate]:
    scores = {name: estimate(column(records, name), *ends) for name, ends in PAIRED.items()}
    if plan.leave_one_out:
        scores["accuracy"] = intervals.of_successes(scores["accuracy"].mean, len(records))
    rows = column(records, "rows").min()
    if rows > 0 and (_repeats_rows(plan) or not scores["accuracy"].varies):
        scores["accuracy"] = _over_rows(scores["accuracy"], int(rows))
    if plan.episodes == 1 or len(records) == 1:
        lives = plan.episodes * len(records)
        scores["survival_rate"] = intervals.of_successes(scores["survival_rate"].mean, lives)
    elif not scores["survival_rate"].varies:
        scores["survival_rate"] = intervals.of_successes(scores["survival_rate"].mean, len(records))
    if len(records) == 1:  # with no other task, its lives are all that can vary
        (only,) = records
        scores["mean_return"] = intervals.of_mean(
            only.mean_return, only.return_spread, plan.episodes
        )
        scores["regret"] = intervals.of_mean(only.regret, only.regret_spread, plan.episodes)
    sums = reliability_of(records)
    scores["calibration_error"] = Estimate(math.nan if sums is None else calibration_error(sums))
    scores["score"] = Estimate(math.nan)
    if ideal:
        floor = column(records, "random_return")
        above, span = (column(own, "mean_return") - floor for own in (records, ideal))
        if span.mean() > 0:
            scores["score"] = intervals.of_ratio(above, span)
    return {name: _unless_constant(value) for name, value in scores.items()}


def difference_of(plan: Plan, first: list[Record], second: list[Record], score: str) -> Estimate:
    if score == "accuracy" and _repeats_rows(plan):
        gap = intervals.of_difference(*(scores_of(plan, own)[score] for own in (first, second)))
    else:
        gap = estimate(column(first, score) - column(second, score))
    return _unless_constant(gap)


def reliability_of(records: Sequence[Record]) -> Floats | None:
    if not all(record.reliability for record in records):
        return None
    return column(records, "reliability").mean(axis=0).reshape(-1, CONFIDENCE_BINS)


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
