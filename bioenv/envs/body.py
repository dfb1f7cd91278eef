"""Body-v0: a virus meets one cell after another, and lives on what its actions earn."""

import operator
from typing import Any, SupportsIndex

import gymnasium
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from bioenv.body import meet
from bioenv.envs.options import (
    LabelsOption,
    WorldOption,
    action_error,
    check_reset_options,
    choose_body,
    choose_rule,
    rule_for,
)
from bioenv.envs.rendering import Renderer, Sight
from bioenv.envs.rows import rows_of
from bioenv.envs.spec import HasSpec
from bioenv.rules import Rule

SPAWNS_AT_ONCE = 512  # one call to the generator costs as much as several steps


class BodyEnv(HasSpec, gymnasium.Env[Any, SupportsIndex]):
    """Each step shows one cell, whose kind the rule decides, and the virus acts on it.

    The payoff for that kind and action is the reward, and is added to the energy. The episode
    terminates when the energy is gone, and is truncated after `length` cells. The options
    `payoffs`, `energy` and `length` are those of `Body`. In another `world`, a cell is a row.
    """

    metadata = {"render_modes": ["human", "rgb_array", "ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        rule: str | Rule | None = None,
        labels: LabelsOption = None,
        render_mode: str | None = None,
        *,
        world: WorldOption = None,
        **body: Any,
    ) -> None:
        truth = choose_rule(rule, labels, world)
        self.world = truth.world
        self.rule = truth
        self.body = choose_body(self.world, body)
        self._length = self.body.length
        self.observation_space = spaces.MultiBinary(self.world.n_bits)
        self.action_space = spaces.Discrete(self.world.n_kinds)
        self.render_mode = render_mode
        self._renderer = Renderer(render_mode, self.metadata)
        self._bits, self._n_actions = rows_of(self.world), self.world.n_kinds

        self.cell = -1  # the id of the cell that the virus faces; none before the first reset
        self.energy = self.body.energy
        self.age = 0  # cells met in this life
        self._living = False
        self._last_meeting: tuple[int, int, int] | None = None
        self._coming: list[int] = []  # the next cells, last first
        self._coming_from: object = None

    @property
    def rule(self) -> Rule:
        """The truth about cells. It may be set at any time, and holds from the next step."""
        return self._rule

    @rule.setter
    def rule(self, rule: str | Rule) -> None:
        self._rule = rule_for(self.world, rule)
        self._kinds = self._rule.kinds.tobytes()  # by id; far quicker to index than an array

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        if options:
            check_reset_options(options)
        if seed is not None:
            super().reset(seed=seed)
        if self._coming_from is not self.np_random:
            self._coming, self._coming_from = [], self.np_random
            self.seeded()
        self.energy, self.age, self._living = self.body.energy, 0, True
        self._last_meeting = None
        self.begin()
        self.cell = self.next_cell()
        if self.render_mode == "human":
            self.render()
        return self.observe(), {"energy": self.energy}

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """The virus acts on the cell in front of it, is paid, and swims on to the next cell."""
        body, action = self.body, self._checked(action)

        # The rule decides what the cell is. That and the action decide the reward.
        kind = self._kinds[self.cell]
        reward = body.payoffs[kind][action]

        # The reward feeds or drains the virus, which may die or reach the end of its life.
        self.energy, self.age, died, survived = meet(
            self.energy, self.age, reward, body.energy, body.length
        )
        self._living = not (died or survived)
        self._last_meeting = self.cell, kind, action

        # The next cell does not depend on what the virus did.
        self.cell = self.next_cell()
        if self.render_mode == "human":
            self.render()
        return self.observe(), reward, died, survived, {"energy": self.energy, "kind": kind}

    def _checked(self, action: SupportsIndex) -> int:
        """The action as an int, if one is due. NumPy's integers pass; 1.0 and -1 do not."""
        if not self._living:
            raise ResetNeeded("call reset before the first step, and after an episode ends")
        try:
            index = operator.index(action)
        except TypeError:
            index = -1
        if not 0 <= index < self._n_actions:
            raise action_error(action, self.world)
        return index

    def next_cell(self) -> int:
        while not self._coming:
            self._coming = self.spawn()[::-1]
        return self._coming.pop()

    def spawn(self) -> list[int]:
        """Many cells at once, in the order in which they will be met."""
        return self.world.spawn(self.np_random, SPAWNS_AT_ONCE).tolist()

    def observe(self) -> Any:
        """What the virus senses, as a fresh object. Other bodies override this and the next two."""
        return self._bits[self.cell].copy()

    def seeded(self) -> None:
        """Called when `np_random` is new, before any cell is drawn from it."""

    def begin(self) -> None:
        """Called at the start of each episode."""

    def render(self) -> Any:
        if self.cell < 0:
            raise ResetNeeded("call reset before render")
        return self._renderer.render(self.sight())

    def sight(self) -> Sight:
        return Sight(
            self.body, self.cell, self.energy, self.age, self._last_meeting, world=self.world
        )

    def close(self) -> None:
        self._renderer.close()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_bits": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _bits=rows_of(state["world"]))
