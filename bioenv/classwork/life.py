"""One life in a mission's body. The environment decides all that happens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bioenv.classwork.mission import Mission


class Meeting(NamedTuple):
    cell: int
    kind: int
    action: int
    reward: float
    energy: float  # afterwards

    @property
    def right(self) -> bool:
        return self.action == self.kind


# Given a cell and the meetings before it: the action, or None where the player has yet to choose.
Pilot = Callable[[int, Sequence[Meeting]], int | None]


@dataclass(frozen=True)
class Life:
    meetings: tuple[Meeting, ...]
    died: bool
    survived: bool
    mutations: tuple[int, ...]  # the ages at which the body changed its rule

    @property
    def score(self) -> float:
        return sum(meeting.reward for meeting in self.meetings)

    @cached_property
    def right(self) -> int:
        return sum(meeting.right for meeting in self.meetings)


def live(mission: Mission, pilot: Pilot) -> Life:
    env = mission.make_env()
    env.reset(seed=mission.seed)
    meetings: list[Meeting] = []
    mutations, died, survived = [], False, False
    while not (died or survived) and (action := pilot(env.cell, meetings)) is not None:
        cell, rule = env.cell, env.rule
        _, reward, died, survived, info = env.step(action)
        meetings.append(Meeting(cell, info["kind"], action, reward, info["energy"]))
        if env.rule is not rule:
            mutations.append(env.age)
    return Life(tuple(meetings), died, survived, tuple(mutations))


def perfect_life(mission: Mission) -> Life:
    """That of a virus which knows the rule."""
    return live(mission, lambda cell, met: int(mission.rule.kinds[cell]))
