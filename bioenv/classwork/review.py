"""Where a class went wrong in one mission, from its students' first attempts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from bioenv.classwork.knobs import Knob
from bioenv.classwork.mission import Mission
from bioenv.classwork.student import Student
from bioenv.classwork.verdict import Verdict

SLIPS_SHOWN = 6


class Slip(NamedTuple):
    """A cell that students labelled wrongly, or acted on wrongly."""

    cell: int
    taken_for: int
    students: int


class Choice(NamedTuple):
    setting: str
    students: int
    won: bool


@dataclass(frozen=True)
class Review:
    mission: Mission
    tried: int
    won: int
    won_at_once: int
    usual_attempts: float
    stuck: list[str]  # the names of those who tried and never won
    unmet_goals: list[tuple[str, int]]
    slips: list[Slip]
    choices: list[tuple[Knob, list[Choice]]]


def review(mission: Mission, students: Sequence[Student]) -> Review:
    marks = [(s.name, s.marks[mission]) for s in students if mission in s.marks]
    firsts = [mark.first for _, mark in marks]
    lost = [first for first in firsts if not first.won]
    unmet = Counter(check.goal for first in lost for check in first.checks if not check.passed)
    slips = Counter(slip for first in firsts for slip in sorted(_slips(first)))
    return Review(
        mission,
        tried=len(marks),
        won=sum(mark.best.won for _, mark in marks),
        won_at_once=sum(first.won for first in firsts),
        usual_attempts=median([mark.attempts for _, mark in marks] or [0]),
        stuck=[name for name, mark in marks if not mark.best.won],
        unmet_goals=unmet.most_common(),
        slips=[Slip(*slip, count) for slip, count in slips.most_common(SLIPS_SHOWN)],
        choices=[(knob, _choices(knob, firsts)) for knob in mission.knobs],
    )


def _slips(verdict: Verdict) -> set[tuple[int, int]]:
    attempt = verdict.attempt
    if attempt.mission.duel and verdict.life:
        return {(met.cell, met.action) for met in verdict.life.meetings if not met.right}
    return set(attempt.wrong_labels.items()) if attempt.mission.labelling != "none" else set()


def _choices(knob: Knob, firsts: list[Verdict]) -> list[Choice]:
    chose = {v: [f for f in firsts if f.attempt.setting(knob.name) == v] for v in knob.values}
    return [Choice(knob.say(v), len(some), some[0].won) for v, some in chose.items() if some]
