"""journal.jsonl: a line for each finished trial, from which a comparison resumes."""

import io
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from operator import index
from pathlib import Path

from bioenv.errors import BioenvError
from bioenv.learning.measures import CONFIDENCE_BINS
from bioenv.scoring.feedback import body_of
from bioenv.scoring.plan import Plan, Trial
from bioenv.scoring.record import Record

JOURNAL = "journal.jsonl"

_NUMBERS = [name for name, default in Record._field_defaults.items() if isinstance(default, float)]


def read_journal(folder: Path, plan: Plan) -> dict[Trial, Record]:
    """The trials that have succeeded so far.

    Points of the curve count only once their agent has a score. So an agent that failed every task
    has left nothing, and its author may mend it and run it again.
    """
    records, scored = {}, set()
    with suppress(FileNotFoundError), (folder / JOURNAL).open("rb") as lines:
        for line in lines:
            # If a crash cut the line short, or it is damaged, its trial runs again.
            with suppress(ValueError, TypeError, RecursionError):
                if _is_sound(record := Record(**json.loads(line)), plan):
                    if record.labels == plan.n_labels:
                        scored.add(record.agent)
                    if record.agent in scored:
                        records[record.trial] = record
    return records


def _is_sound(record: Record, plan: Plan) -> bool:
    world = plan.world
    texts = record.agent, record.rule, record.error, record.warning, record.learnt or ""
    numbers = [getattr(record, name) for name in _NUMBERS]
    numbers += [*record.confusion, *record.reliability, *record.regrets]
    numbers += [number for steps, accuracy in record.progress for number in (steps, accuracy)]
    return (
        all(isinstance(text, str) for text in texts)
        and not any(abs(number) > 1e18 for number in numbers)
        and not any(share < 0 or share > 1 for share in (record.accuracy, record.survival_rate))
        and (record.labels != plan.n_labels or len(record.confusion) == world.n_kinds**2)
        and len(record.reliability) in (0, 3 * CONFIDENCE_BINS)
        and len(record.regrets) == (body_of(plan).length if plan.feedback else 0)
        and all(
            index(item) in range(world.size) and index(kind) in range(world.n_kinds)
            for item, truth, guess in record.mistakes
            for kind in (truth, guess)
        )
    )


@contextmanager
def open_journal(folder: Path) -> Iterator[Callable[[Record], None]]:
    """A function that adds a record. A failed trial is left out, and so is tried again."""
    path, defaults = folder / JOURNAL, Record._field_defaults

    def write(line: bytes) -> None:
        try:
            file.write(line + b"\n")
        except OSError as error:
            raise BioenvError(f"{path}: cannot be written: {error.strerror}") from error

    def add(record: Record) -> None:
        if not record.error:
            fields = {
                name: value
                for name, value in record._asdict().items()
                if value == value and value != defaults.get(name)  # a NaN differs from itself
            }
            write(json.dumps(fields, separators=(",", ":")).encode())

    with path.open("a+b", buffering=0) as file:
        if size := file.seek(0, io.SEEK_END):
            file.seek(size - 1)
            if file.read(1) != b"\n":
                write(b"")
        yield add
