"""What a student hands in: their name, and their moves and number of attempts in each mission."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bioenv.classwork.codes import DASH, pack, typed, unpack
from bioenv.classwork.mission import Mission
from bioenv.classwork.progress import Progress, clean_name
from bioenv.errors import BioenvError
from bioenv.language import tr

VERSION = 1
START = re.compile(rf"RESULT([0-9]{{1,3}}){DASH}", re.IGNORECASE)
MAX_ENTRIES = 30


class Entry(NamedTuple):
    mission: str
    attempts: int
    claims_win: bool  # only ever compared with the replay
    first: str  # moves
    best: str


class Result(NamedTuple):
    name: str
    began: int  # the time of the saved game's first attempt, which tells two saved games apart
    entries: tuple[Entry, ...]

    @property
    def code(self) -> str:
        return f"RESULT{VERSION}-{pack(self)}"


def result_code(progress: Progress, missions: Iterable[Mission]) -> str:
    """One line for the student to paste into a form. It lists the missions not yet tried, too."""
    if not progress.name:
        raise BioenvError(tr("Type your name first."))
    entries = []
    for mission in list(missions)[:MAX_ENTRIES]:
        record = progress.of(mission)
        first, best = (run.moves if run else "" for run in (record.first, record.best))
        entries.append(Entry(mission.id, len(record.times), progress.won(mission), first, best))
    began = min((min(r.times) for r in progress.records.values() if r.times), default=0)
    return Result(progress.name, began, tuple(entries)).code


def read_result(code: str) -> Result:
    """The result at the start of `code`."""
    start = START.match(code)
    if start is None:
        raise BioenvError(tr("No result was found here. A result starts with RESULT1-."))
    if int(start[1]) != VERSION:
        raise BioenvError(tr("This result comes from a newer version of the game."))
    try:
        name, began, listed = typed(unpack(code[start.end() :]), str, int, list)
        entries = tuple(Entry(*typed(entry, str, int, bool, str, str)) for entry in listed)
        counts_fit = all(0 <= entry.attempts < 10**6 for entry in entries)
        if len(entries) > MAX_ENTRIES or not counts_fit or not clean_name(name):
            raise ValueError("the game writes no such result")
    except ValueError as error:
        raise BioenvError(tr("This result was cut short or changed. Ask for it again.")) from error
    return Result(clean_name(name), began, entries)
