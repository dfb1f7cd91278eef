"""Body-v0 as a vector."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from bioenv.envs.body import BodyEnv
from bioenv.envs.options import (
    LabelsOption,
    WorldOption,
    action_error,
    check_reset_options,
    choose_body,
    choose_rule,
)
from bioenv.envs.rendering import Renderer, Sight
from bioenv.envs.spec import HasSpec
from bioenv.envs.vector import kernels
from bioenv.errors import BioenvError, check_number, quote
from bioenv.rules import Rule
from bioenv.rules.conditions import Mask
from bioenv.sampling.batches import ID, new_stream, population_of
from bioenv.world import Bits, Floats, Ints

MAX_COPIES = 10_000_000

Info = dict[str, Any]
Copies = Ints | slice
ALL = slice(None)
# Looked up once: a step of 16 copies is short enough for it to show.
_SAME_STEP, _DISABLED = AutoresetMode.SAME_STEP, AutoresetMode.DISABLED
_BOOL, _INT8, _INT64 = np.dtype(bool), np.dtype(np.int8), np.dtype(np.int64)


class BodyVectorEnv(HasSpec, VectorEnv):
    """`num_envs` copies of `BodyEnv`, with its options, which share one stream of random cells.

    Each copy lives under one row of a table of rules. Here the table has a single row; the other
    bodies bring more, and move their copies among them.
    """

    metadata = {  # noqa: RUF012
        "render_modes": ["rgb_array", "ansi"],
        "render_fps": BodyEnv.metadata["render_fps"],
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        rule: str | Rule | None = None,
        labels: LabelsOption = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        *,
        world: WorldOption = None,
        dense_final_obs: bool = False,
        **body: Any,
    ) -> None:
        check_number("num_envs", num_envs, 1, MAX_COPIES, whole=True)
        self.num_envs = int(num_envs)
        self._rule = choose_rule(rule, labels, world)
        self.world = self._rule.world
        self.body = choose_body(self.world, body)
        self._length = self.body.length
        if max_episode_steps not in (None, -1):  # -1 is Gymnasium's "no limit"
            check_number("max_episode_steps", max_episode_steps, 1, whole=True)
            self._length = int(min(self._length, max_episode_steps))
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        if dense_final_obs and self.autoreset_mode is not _SAME_STEP:
            raise BioenvError("dense_final_obs needs autoreset_mode='SameStep'")
        self._dense_final_obs = dense_final_obs
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = render_mode
        self._renderer = Renderer(render_mode, self.metadata)

        self.single_observation_space = self._single_space()
        self.single_action_space = spaces.Discrete(self.world.n_kinds)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        _share_bounds(self.observation_space)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

        self._population = population_of(self.world)
        self._shape, self._bits_shape = (self.num_envs,), (self.num_envs, self.world.n_bits)
        self._kinds_by_rule = self._rule.kinds[None].copy()
        self._payoffs = np.array(self.body.payoffs)
        self._state = np.zeros((3, num_envs), ID)  # each copy's cell, rule and age
        self._energies = np.zeros(num_envs)
        self._ended = np.zeros(num_envs, bool)
        self._everyone = np.ones(num_envs, bool)
        self._draws = -1  # the kernels' place in their random stream; none before the first reset

    @property
    def _cells(self) -> Ints:
        return self._state[kernels.CELL]

    @property
    def _rules(self) -> Ints:
        return self._state[kernels.RULE]

    @property
    def _ages(self) -> Ints:
        return self._state[kernels.AGE]

    def rule_of(self, copy: int) -> Rule:
        """The rule under which one copy meets its present cell."""
        return self._rule

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """Start all copies anew, or those that `options["reset_mask"]` marks."""
        check_reset_options(options, known=["reset_mask"])
        mask = np.array((options or {}).get("reset_mask", self._everyone))
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise BioenvError(f"reset_mask must be an array of {self.num_envs} booleans")
        if self._draws < 0 and not mask.all():
            raise ResetNeeded("the first reset must be of all copies")
        super().reset(seed=seed)
        self._draws = new_stream(self.np_random)
        bits = self._population.bits_of(self._cells)
        energies = self._restart(np.flatnonzero(mask), bits, np.empty(self.num_envs, _INT8), ~mask)
        return self._observe(bits, ALL), {"energy": energies, "_energy": mask}

    def step(self, actions: ArrayLike) -> tuple[Any, Any, Any, Any, Info]:
        if self._draws < 0:
            raise ResetNeeded("call reset before the first step")
        mode = self.autoreset_mode
        if mode is _DISABLED and self._ended.any():
            raise ResetNeeded("autoreset is disabled: reset the ended copies with a reset_mask")
        # Python allocates these in half the time that Numba takes to hand them back.
        n, empty, population = self.num_envs, np.empty, self._population
        bits, kinds = empty(self._bits_shape, _INT8), empty(n, _INT8)
        rewards, energies = empty(n), empty(n)
        died, survived, met = empty(n, _BOOL), empty(n, _BOOL), empty(n, _BOOL)
        n_ended = kernels.step(
            self._as_actions(actions),
            self._state,
            self._energies,
            self._ended,
            self._draws,
            population.tickets,
            population.padded,
            self._kinds_by_rule,
            self._payoffs,
            self.body.energy,
            self._length,
            bits,
            rewards,
            died,
            survived,
            kinds,
            met,
            energies,
        )
        if n_ended < 0:
            wrong = np.extract(~np.isin(actions, range(self.world.n_kinds)), actions)[0]
            raise action_error(int(wrong), self.world)
        self._draws += n
        if population.is_wide:
            population.write_bits(self._cells, bits)
        self._after_step(bits, met)

        info = {"energy": energies, "_energy": self._everyone.copy(), "kind": kinds, "_kind": met}
        if mode is _SAME_STEP and n_ended:
            self._restart_at_once(bits, info)
        return self._observe(bits, ALL), rewards, died, survived, info

    def render(self) -> tuple[Any, ...]:
        if self._draws < 0:
            raise ResetNeeded("call reset before render")
        return tuple(self._renderer.render(self._sight(copy)) for copy in range(self.num_envs))

    def _as_actions(self, actions: ArrayLike) -> Ints:
        array = np.asarray(actions)
        if array.shape != self._shape or not (array.dtype is _INT64 or array.dtype.kind in "iu"):
            raise BioenvError(
                f"actions must be {self.num_envs} integers, "
                f"not an array of {array.dtype} with shape {array.shape}"
            )
        return np.ascontiguousarray(array, _INT64)

    def _restart(self, copies: Ints, bits: Bits, kinds: Ints, met: Mask) -> Floats:
        """Start these copies anew, and mark that in the three arrays. Returns all the energies."""
        population, energies = self._population, np.empty(self.num_envs)
        kernels.restart(
            copies,
            self._state,
            self._energies,
            self._ended,
            self._draws,
            population.tickets,
            population.padded,
            self.body.energy,
            bits,
            kinds,
            met,
            energies,
        )
        self._draws += self.num_envs
        if population.is_wide:
            bits[copies] = population.bits_of(self._cells[copies])
        self._begin(copies, bits)
        return energies

    def _restart_at_once(self, bits: Bits, info: Info) -> None:
        """Same-step autoreset: what the ended copies last saw moves into the info."""
        ended, copies = self._ended, self._ended.nonzero()[0]
        if self._dense_final_obs:
            info["final_obs"] = self._observe(bits.copy(), ALL)
        else:
            info["final_obs"] = final_obs = np.empty(self.num_envs, object)
            last_seen = self._observe_each(bits.take(copies, axis=0), copies)
            final_obs[copies] = np.fromiter(last_seen, object, len(copies))
        info["final_info"] = {
            "energy": info["energy"],
            "_energy": ended.copy(),
            "kind": info["kind"].copy(),
            "_kind": ended.copy(),
        }
        info["_final_obs"], info["_final_info"] = ended.copy(), ended.copy()
        info["energy"] = self._restart(copies, bits, info["kind"], info["_kind"])

    # The other bodies override these.

    def _single_space(self) -> spaces.Space[Any]:
        return spaces.MultiBinary(self.world.n_bits)

    def _observe(self, bits: Bits, copies: Copies) -> Any:
        """The observations of these copies, given the bits of their present cells."""
        return bits

    def _observe_each(self, bits: Bits, copies: Ints) -> Iterable[Any]:
        """The same observations, one copy at a time."""
        return bits

    def _begin(self, copies: Ints, bits: Bits) -> None:
        """These copies start an episode."""

    def _after_step(self, bits: Bits, met: Mask) -> None:
        """Every copy has met a cell or, where `met` is false, has started an episode."""

    def _sight(self, copy: int) -> Sight:
        cell, energy, age = self._cells[copy], self._energies[copy], self._ages[copy]
        return Sight(self.body, int(cell), float(energy), int(age), world=self.world)


def _share_bounds(space: spaces.Space[Any]) -> None:
    """A batched Box spends two bytes on each number to say that it is bounded. Say it once."""
    for box in space.values() if isinstance(space, spaces.Dict) else [space]:
        if isinstance(box, spaces.Box) and box.is_bounded():
            box.bounded_below = box.bounded_above = np.broadcast_to(True, box.shape)


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        names = ", ".join(known.value for known in AutoresetMode)
        raise BioenvError(f"autoreset_mode must be one of {names}, not {quote(mode)}") from None
