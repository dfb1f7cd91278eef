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
        self._beliefs = beliefs(attempt, attempt.labels)
        self.kinds: Ints = self._beliefs.argmax(axis=1)  # as it starts its life

    def __call__(self, cell: int, met: Sequence[Meeting]) -> int:
        memory, caution = self._attempt.setting("memory"), self._attempt.setting("caution")
        if memory and met and not met[-1].right:
            self._relearn(met, int(memory))
        if caution is not None and self._beliefs[cell, ENEMY] >= caution:
            return DEFEND
        return int(self._beliefs[cell].argmax())

    def _relearn(self, met: Sequence[Meeting], memory: int) -> None:
        seen = [*self._attempt.kind_of.items(), *((meeting.cell, meeting.kind) for meeting in met)]
        kind_of = dict(seen[-memory:])
        labels = Labels(tuple(kind_of), tuple(kind_of.values()), self._attempt.mission.world)
        self._beliefs = beliefs(self._attempt, labels)


def person(actions: Sequence[int]) -> Pilot:
    return lambda cell, met: actions[len(met)] if len(met) < len(actions) else None
