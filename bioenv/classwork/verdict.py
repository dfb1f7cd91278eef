"""Judging an attempt. The game and `bioenv marks` both call `judge`, so they always agree."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from bioenv.classwork.attempt import Attempt
from bioenv.classwork.life import Life, live
from bioenv.classwork.pilots import Machine, person
from bioenv.language import tr, trn
from bioenv.learning.insight import DivergenceError
from bioenv.world import Ints


class Check(NamedTuple):
    goal: str
    reached: str
    passed: bool

    @property
    def text(self) -> str:
        return f"{self.goal} {self.reached}".strip()


@dataclass(frozen=True, eq=False)
class Verdict:
    attempt: Attempt
    life: Life | None = None  # none where there was no network to steer the virus
    rival: Life | None = None  # the machine's, in a duel
    kinds: Ints | None = None  # what the network takes each cell for, by id
    diverged: bool = False

    @cached_property
    def accuracy(self) -> float | None:
        """The share of all spawns that the player's network gets right."""
        mission = self.attempt.mission
        if self.kinds is None or mission.duel or mission.period:
            return None
        return round(float(mission.world.share[self.kinds == mission.rule.kinds].sum()), 9)

    @property
    def finished(self) -> bool:
        return self.life is None or self.life.died or self.life.survived

    @property
    def checks(self) -> tuple[Check, ...]:
        mission = self.attempt.mission
        goals = mission.goal.in_words(mission.body)
        return tuple(Check(sentence, *self._check(part)) for part, sentence in goals.items())

    @cached_property
    def won(self) -> bool:
        return self.finished and all(check.passed for check in self.checks)

    @property
    def merit(self) -> int:
        """Of two attempts that both won or both lost, the better has more."""
        if self.life is None:
            return 0
        if self.attempt.mission.goal.labels and self.won:
            return -len(self.attempt.labels)
        return self.life.right

    @property
    def points(self) -> int:
        """The one number that matters: the percent of all cells, or else the right actions."""
        if self.attempt.mission.goal.accuracy:
            return self._percent
        return self.life.right if self.life else 0

    @property
    def figure(self) -> str:
        """The points with their unit. `caption` says what they count."""
        mission = self.attempt.mission
        return (
            f"{self.points}%" if mission.goal.accuracy else f"{self.points}/{mission.body.length}"
        )

    @property
    def caption(self) -> str:
        mission = self.attempt.mission
        if self.life is None:
            return tr("training diverged") if self.diverged else tr("no labels")
        if mission.goal.labels:
            return trn("right, from {n} label", "right, from {n} labels", len(self.attempt.labels))
        return tr("of all cells right") if mission.goal.accuracy else tr("right actions")

    @property
    def advice(self) -> str:
        if self.won or not self.finished:
            return ""
        if self.diverged:
            return tr("Training diverged: the steps were so large that the error grew.")
        if self.life is None:
            return tr("The virus has nothing to learn from. Label some cells first.")
        if set(self.attempt.wrong_labels) - set(Attempt.start(self.attempt.mission).wrong_labels):
            return tr("Some of your labels are wrong, and the virus believed them.")
        return self.attempt.mission.hint

    @property
    def _percent(self) -> int:
        """Rounded down, so that a miss never reads as the goal's own figure."""
        return int(round(100 * (self.accuracy or 0), 6))

    def _check(self, part: str) -> tuple[str, bool]:
        """What was reached, in words, and whether that is enough."""
        attempt, life = self.attempt, self.life
        wanted = getattr(attempt.mission.goal, part)
        if life is None:
            return "", False
        if part == "true_labels":
            return "", not attempt.wrong_labels
        if part == "labels":
            count = len(attempt.labels)
            return tr("You used {count}.", count=count), count <= wanted
        if part == "accuracy":
            return tr("It got {percent}%.", percent=self._percent), self._percent >= wanted
        if part == "survive":
            died = tr("It died at cell {number}.", number=len(life.meetings))
            return died if life.died else "", life.survived
        if part == "right":
            return tr("You got {count}.", count=life.right), life.right >= wanted
        theirs = self.rival.right if self.rival else 0  # its training may diverge on a table
        return tr("The machine got {count}.", count=theirs), life.right >= theirs + wanted


@lru_cache(maxsize=512)  # every attempt at a duel needs the same life of the machine
def judge(attempt: Attempt) -> Verdict:
    mission = attempt.mission
    if mission.duel and attempt.actions:
        machines = judge(Attempt.start(mission))
        return Verdict(
            attempt, live(mission, person(attempt.actions)), machines.rival, machines.kinds
        )
    if not attempt.labels:
        return Verdict(attempt)
    try:
        machine = Machine(attempt)
        life = live(mission, machine)
    except DivergenceError:
        return Verdict(attempt, diverged=True)
    if mission.duel:
        return Verdict(attempt, live(mission, person(())), life, machine.kinds)
    return Verdict(attempt, life, kinds=machine.kinds)
