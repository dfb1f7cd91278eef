"""What a player has done, as a small document. Merging two never loses anything from either."""

import json
import time
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bioenv.classwork.attempt import Attempt
from bioenv.classwork.codes import typed
from bioenv.classwork.mission import Mission
from bioenv.classwork.verdict import Verdict, judge
from bioenv.errors import BioenvError
from bioenv.language import tr

VERSION = 1
MAX_NAME = 60
MAX_TEXT = 2**22


class Dated(NamedTuple):
    """Of two, the later one holds."""

    time: int = 0  # in milliseconds
    text: str = ""


class Run(NamedTuple):
    time: int
    moves: str
    won: bool
    merit: int


@dataclass(frozen=True)
class Record:
    """The attempts at one mission."""

    times: frozenset[int] = frozenset()  # one for each attempt, so that merging counts each once
    first: Run | None = None
    best: Run | None = None
    draft: Dated = field(default_factory=Dated)  # the moves as the player left them

    def merge(self, other: Record) -> Record:
        runs = [run for run in (self.first, self.best, other.first, other.best) if run]
        return Record(
            self.times | other.times,
            min(runs, default=None),
            max(runs, key=lambda run: (run.won, run.merit, -run.time, run.moves), default=None),
            max(self.draft, other.draft),
        )


def clean_name(name: str) -> str:
    """One line of bounded length, without characters that hide or reorder text."""
    shown = (c for c in name[: 10 * MAX_NAME] if c.isspace() or unicodedata.category(c)[0] != "C")
    return unicodedata.normalize("NFC", " ".join("".join(shown).split()))[:MAX_NAME].strip()


def _now(after: int) -> int:
    """The time, but later than `after` also where a clock is coarse or has been set back."""
    return max(time.time_ns() // 10**6, after + 1)


@dataclass(frozen=True)
class Progress:
    records: Mapping[str, Record] = field(default_factory=dict)  # by the mission's id
    signature: Dated = field(default_factory=Dated)

    @property
    def name(self) -> str:
        return self.signature.text

    def named(self, name: str) -> Progress:
        return replace(self, signature=Dated(_now(self.signature.time), clean_name(name)))

    def of(self, mission: Mission) -> Record:
        return self.records.get(mission.id, Record())

    def attempts(self, mission: Mission) -> int:
        return len(self.of(mission).times)

    def won(self, mission: Mission) -> bool:
        best = self.of(mission).best
        return best is not None and best.won

    def record(self, attempt: Attempt, verdict: Verdict | None = None) -> Progress:
        """Count one attempt. The next starts from its labels and settings, and a duel afresh."""
        verdict, record = verdict or judge(attempt), self.of(attempt.mission)
        now = _now(max((record.draft.time, *record.times)))
        run = Run(now, attempt.moves, verdict.won, verdict.merit)
        draft = Dated(now, replace(attempt, actions=()).moves)
        return self.merge(Progress({attempt.mission.id: Record(frozenset({now}), run, run, draft)}))

    def keep(self, attempt: Attempt) -> Progress:
        """Remember unfinished work, without counting it."""
        draft = Dated(_now(self.of(attempt.mission).draft.time), attempt.moves)
        return self.merge(Progress({attempt.mission.id: Record(draft=draft)}))

    def resume(self, mission: Mission) -> Attempt:
        """The mission as the player left it."""
        with suppress(BioenvError):  # there is no draft, or it is of an older mission
            return Attempt.replay(mission, self.of(mission).draft.text)
        return Attempt.start(mission)

    def merge(self, other: Progress) -> Progress:
        records = dict(self.records)
        for name, record in other.records.items():
            records[name] = record.merge(records.get(name, record))
        return Progress(records, max(self.signature, other.signature))

    def dumps(self) -> str:
        missions = {
            name: {**vars(record), "times": sorted(record.times)}
            for name, record in sorted(self.records.items())
        }
        return json.dumps({"version": VERSION, "name": self.signature, "missions": missions})

    @classmethod
    def loads(cls, text: str) -> Progress:
        """The progress that `dumps` wrote. Missions that this version lacks are kept."""
        try:
            document = json.loads(text[:MAX_TEXT])
            if document["version"] == VERSION:
                records = {name: _record(**data) for name, data in document["missions"].items()}
                return cls(records, Dated(*typed(document["name"], int, str)))
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise BioenvError(tr("The saved progress is damaged.")) from error
        raise BioenvError(tr("The saved progress comes from a newer version of the game."))


def _record(times: list[int], first: Any, best: Any, draft: Any) -> Record:
    typed(times, *[int] * len(times))
    runs = [Run(*typed(run, int, str, bool, int)) if times else None for run in (first, best)]
    return Record(frozenset(times), runs[0], runs[1], Dated(*typed(draft, int, str)))
