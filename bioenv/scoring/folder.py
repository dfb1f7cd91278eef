"""A comparison's folder: its lock, its settings and its tables."""

import csv
import io
import json
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import filelock

from bioenv.errors import BioenvError
from bioenv.files import write_text
from bioenv.labels import labels_as_csv, read_labels
from bioenv.scoring.entrant import Entrant
from bioenv.scoring.estimates import PAIRED
from bioenv.scoring.journal import JOURNAL
from bioenv.scoring.plan import Plan
from bioenv.scoring.record import Record
from bioenv.scoring.settings import ADVICE, LABELS, SETTINGS, Settings
from bioenv.scoring.summary import Summary, curve_points
from bioenv.tables.export import as_text

RESULTS, CURVE, INTERVALS, REPORT = "results.csv", "curve.csv", "intervals.csv", "report.html"

_SCORES = ("accuracy", "survival_rate", "mean_return", "scaled_return", "train_seconds", "error")
_LATER_SCORES = ("log_loss", "regret", "recovery")  # last, so that no older column moves


def check_unused(folder: Path, plan: Plan) -> None:
    """Refuse a folder with no run in it, but with a file that the run would take for its own."""
    for name in (JOURNAL, RESULTS, CURVE, REPORT, INTERVALS):
        if (folder / name).exists():
            raise BioenvError(f"{folder} already holds a {name}. {ADVICE}")
    if plan.given and (folder / LABELS).exists():
        with suppress(BioenvError):
            if read_labels(folder / LABELS, plan.world) == plan.given.labels:
                return
        raise BioenvError(f"{folder} already holds a {LABELS}. {ADVICE}")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BioenvError(f"{folder}: cannot be used as a folder: {error.strerror}") from error
    try:
        with filelock.FileLock(folder / ".lock", blocking=False):
            yield
    except filelock.Timeout:
        raise BioenvError(f"{folder}: another comparison is running in it") from None


def write_settings(folder: Path, plan: Plan, settings: Settings) -> None:
    write_text(folder / SETTINGS, json.dumps(settings, indent=2) + "\n")
    if plan.given and not (folder / LABELS).exists():  # once it is there, it is the user's
        write_text(folder / LABELS, labels_as_csv(plan.given.labels))


def write_results(
    folder: Path, plan: Plan, entrants: Sequence[Entrant], records: Sequence[Record]
) -> None:
    """`records` are in the order of the plan, so the rows never depend on the workers."""
    by_name = {entrant.name: entrant for entrant in entrants}

    def row(record: Record) -> list[Any]:
        entrant = by_name[record.agent]
        head = [record.agent, entrant.given, not entrant.ranked, record.task, record.family]
        scores = [getattr(record, score) for score in _SCORES + _LATER_SCORES]
        return [*head, record.rule, *scores, entrant.pretrained]

    header = ["agent", "given", "reference", "task", "family", "rule"]
    rows = (row(record) for record in records if record.labels == plan.n_labels)
    _write_table(folder / RESULTS, [*header, *_SCORES, *_LATER_SCORES, "pretrained"], rows)
    if plan.curve_tasks:
        header = ["agent", "task", "experience", "unit", "accuracy"]
        _write_table(folder / CURVE, header, curve_points(plan, entrants, records))


def write_intervals(folder: Path, summary: Summary) -> None:
    """Each agent's means, and then the paired differences, both ways round."""
    rows: list[list[Any]] = [
        [a, "", score, *mean] for a in summary.records for score, mean in summary.scores(a).items()
    ]
    for pair in summary.pairs:
        for a, b in (pair, pair[::-1]):
            rows += [[a, b, score, *summary.difference(a, b, score)] for score in PAIRED]
    measured = (row for row in rows if not math.isnan(row[3]))
    _write_table(folder / INTERVALS, ["agent", "minus", "score", "mean", "low", "high"], measured)


def _write_table(path: Path, header: list[str], rows: Iterable[Sequence[Any]]) -> None:
    def field(value: Any) -> Any:
        if isinstance(value, float):
            return "" if math.isnan(value) else round(value, 6)
        return as_text(value) if isinstance(value, str) else value

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(map(field, row) for row in rows)
    write_text(path, text.getvalue())
