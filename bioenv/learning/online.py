"""Relearning during a life, from the kinds that the virus's actions reveal."""

import numpy as np

from bioenv.errors import BioenvError, check_number
from bioenv.labels import Labels
from bioenv.learning.agent import Agent
from bioenv.learning.fitting import decide
from bioenv.world import World

WINDOW = 40


def can_relearn(agent: Agent) -> bool:
    """Whether the agent learns from labels. One that is saved, or learns from reward, does not."""
    return agent.abilities.learns_from == "labels"


class Relearner:
    """Keeps an agent fitted to the cells whose kinds were revealed last.

    The window starts with `labels`, and is never narrower than they are. Ids are those of `world`,
    which is by default that of the labels.
    """

    def __init__(
        self, agent: Agent, labels: Labels, window: int = WINDOW, world: World | None = None
    ) -> None:
        check_number("window", window, 1, whole=True)
        if not can_relearn(agent):
            raise BioenvError("only an agent that learns from labels can relearn during a life")
        self.agent, self.world = agent, world or labels.world
        self.window = max(window, len(labels))
        self._first_bits = labels.X
        # Labels from another file have no id in this world, so they count up to -1.
        cells = labels.cells if labels.world == self.world else range(-len(labels), 0)
        self.kind_of = dict(zip(cells, labels.kinds, strict=True))  # oldest first

    @property
    def labels(self) -> Labels:
        """The world's cells in the window, oldest first."""
        own = {cell: kind for cell, kind in self.kind_of.items() if cell >= 0}
        return Labels(tuple(own), tuple(own.values()), self.world)

    def remember(self, cell: int, kind: int) -> None:
        """Put a cell, by id, in the window. Its new kind replaces any that it had before."""
        self.kind_of.pop(cell, None)
        self.kind_of[cell] = kind
        if len(self.kind_of) > self.window:
            del self.kind_of[next(iter(self.kind_of))]

    def relearn(self) -> None:
        """Fit the agent afresh to the window."""
        outsiders = self._first_bits[[cell for cell in self.kind_of if cell < 0]]
        self.agent.fit(np.vstack([outsiders, self.labels.X]), np.array([*self.kind_of.values()]))

    def act(self, cell: int) -> int:
        """The agent's action on a cell, by id."""
        return int(decide(self.agent, self.world, [cell]).actions[0])
