"""Who steers the virus: the network as the player has set it up, or the person."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bioenv.classwork.attempt import Attempt
from bioenv.classwork.life import Meeting, Pilot
from bioenv.labels import Labels
from bioenv.learning.lookup import make_agent
from bioenv.world import Floats, Ints

ENEMY = DEFEND = 1
_DECIMALS = 6  # so that no decision hangs on the last bits, which differ between machines


def fitted_network(attempt: Attempt, labels: Labels) -> Any:
    mission = attempt.mission
    return make_agent(attempt.agent, mission.seed, world=mission.world).fit(labels.X, labels.y)


def beliefs(attempt: Attempt, labels: Labels) -> Floats:
    """For each cell, by id, how strongly the network believes in each kind."""
    network, world = fitted_network(attempt, labels), attempt.mission.world
    bits = world.bits_of(np.arange(world.size))
    if attempt.epoch is None:
        return network.predict_proba(bits).round(_DECIMALS)
    _, outputs = network.explain().activate(bits, attempt.epoch)
    return outputs.round(_DECIMALS)


class Machine:
    """Acts on the likeliest kind, unless it is cautious. With a memory, it relearns as it goes."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._memory, self._caution = attempt.setting("memory"), attempt.setting("caution")
        self.kinds: Ints = self._learn(attempt.labels)  # as it starts its life

    def __call__(self, cell: int, met: Sequence[Meeting]) -> int:
        if self._memory and met and not met[-1].right:
            self._relearn(met, int(self._memory))
        return self._actions[cell]

    def _learn(self, labels: Labels) -> Ints:
        """Choose the action for every cell, and return the likeliest kinds."""
        chances = beliefs(self._attempt, labels)
        actions = kinds = chances.argmax(axis=1)
        if self._caution is not None:
            actions = np.where(chances[:, ENEMY] >= self._caution, DEFEND, kinds)
        self._actions: list[int] = actions.tolist()
        return kinds

    def _relearn(self, met: Sequence[Meeting], memory: int) -> None:
        seen = [*self._attempt.kind_of.items(), *((meeting.cell, meeting.kind) for meeting in met)]
        kind_of = dict(seen[-memory:])
        self._learn(Labels(tuple(kind_of), tuple(kind_of.values()), self._attempt.mission.world))


def person(actions: Sequence[int]) -> Pilot:
    return lambda cell, met: actions[len(met)] if len(met) < len(actions) else None
