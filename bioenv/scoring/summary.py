"""A run's records, and the means, intervals and paired differences that they give."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from bioenv.errors import BioenvError, quote, suggest
from bioenv.intervals import Estimate
from bioenv.learning.registry import IDEAL
from bioenv.scoring.entrant import Entrant
from bioenv.scoring.estimates import PAIRED, difference_of, scores_of
from bioenv.scoring.plan import ASKING, Plan
from bioenv.scoring.record import Record, column
from bioenv.world import Floats

OVERALL = "overall"
MAX_FOR_ALL_PAIRS = 6  # agents


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    plan: Plan
    entrants: list[Entrant]  # those that finished: the ranked, best first, then the references
    failures: dict[str, str]  # why each of the others did not
    notes: list[str]
    records: dict[str, list[Record]]  # by agent, and then by task
    points: list[tuple[str, int, int, str, float]]  # as in curve.csv
    _scores: dict[tuple[str, str], dict[str, Estimate]] = field(default_factory=dict)

    @property
    def ranked(self) -> list[str]:
        return [entrant.name for entrant in self.entrants if entrant.ranked]

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """The ranked agents in twos, the better first. Of many agents, each meets only the next."""
        names = self.ranked
        many = len(names) > MAX_FOR_ALL_PAIRS
        return list(itertools.pairwise(names) if many else itertools.combinations(names, 2))

    @property
    def families(self) -> list[str]:
        records = next(iter(self.records.values()), [])
        return list(dict.fromkeys(record.family for record in records if record.family))

    def scores(self, agent: str, family: str = OVERALL) -> dict[str, Estimate]:
        """Each of the agent's mean scores, with its interval. One that was not measured is NaN."""
        if (agent, family) not in self._scores:
            has_ceiling = IDEAL in self.records and self.plan.suits_ideal
            ideal = self._records(IDEAL, family) if has_ceiling else None
            self._scores[agent, family] = scores_of(self.plan, self._records(agent, family), ideal)
        return self._scores[agent, family]

    def difference(
        self, first: str, second: str, score: str | None = None, family: str = OVERALL
    ) -> Estimate:
        """The first agent's score minus the second's, by default in the score that ranks them."""
        score = score or self.plan.ranking_score
        if score not in PAIRED:
            raise BioenvError(f"unknown score {quote(score)}. {suggest(score, PAIRED)}")
        records = self._records(first, family), self._records(second, family)
        return difference_of(self.plan, *records, score)

    def _records(self, agent: str, family: str) -> list[Record]:
        if agent not in self.records:
            raise BioenvError(f"{quote(agent)} has no results. {suggest(agent, self.records)}")
        own = self.records[agent]
        if family != OVERALL:
            own = [record for record in own if record.family == family]
        if not own:
            raise BioenvError(f"no task is of the family {quote(family)}")
        return own

    @property
    def train_seconds(self) -> dict[str, float]:
        """The median, which leaves out loading and compiling."""
        return {
            n: float(np.median(column(own, "train_seconds"))) for n, own in self.records.items()
        }

    @property
    def confusions(self) -> dict[str, Floats]:
        shape = (self.plan.world.n_kinds, -1)
        return {
            n: column(own, "confusion").mean(0).reshape(shape) for n, own in self.records.items()
        }

    def __repr__(self) -> str:
        return f"<Summary of {', '.join(self.plan.agents)} on {self.plan.tasks:,} tasks>"


def standing(plan: Plan, mean: float) -> float:
    """The ranking score, turned so that less is better."""
    return round(mean if plan.feedback else -mean, 9)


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
        mean = column(main[entrant.name], plan.ranking_score).mean()
        return not entrant.ranked, standing(plan, float(mean))

    finished = sorted((one for one in entrants if one.name not in failures), key=place)
    by_agent = {entrant.name: main[entrant.name] for entrant in finished}
    remarks = [remark for name in by_agent for remark in _remarks(name, main[name], curve[name])]
    remarks += _rows_scored(plan, by_agent)
    points = list(curve_points(plan, finished, records))
    return Summary(plan, finished, failures, [*notes, *remarks], by_agent, points)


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


def _rows_scored(plan: Plan, by_agent: dict[str, list[Record]]) -> list[str]:
    counts = {round(r.rows) for own in by_agent.values() for r in own if not math.isnan(r.rows)}
    if not counts:
        return []
    span = " to ".join(f"{count:,}" for count in sorted({min(counts), max(counts)}))
    each = " in each task" * (plan.tasks > 1)
    return [f"Accuracy is measured on {span} of the table's {plan.world.size:,} rows{each}."]
