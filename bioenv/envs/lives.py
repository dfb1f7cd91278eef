"""Lives in the body: played one cell at a time, or settled many at once. NumPy is enough."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bioenv.body import Body
from bioenv.envs.body import BodyEnv
from bioenv.world import Floats, Ints

IMMORTAL = 1e15  # the energy for playing a whole life, whose real end `settle` then finds


class Life(NamedTuple):
    """What happened at each meeting."""

    cells: Ints
    kinds: Ints
    actions: Ints
    rewards: Floats


class Lives(NamedTuple):
    returns: Floats
    survived: NDArray[np.bool_]
    ages: Ints  # cells met


def live(
    env: BodyEnv,
    policy: Callable[[Any], Any],
    seed: int,
    observe: Callable[[int, int, float, int], object] | None = None,
) -> Life:
    """One episode. After each action, `observe` gets the cell's id, action, reward and kind."""
    observation, _ = env.reset(seed=seed)
    meetings, died, survived = [], False, False
    while not (died or survived):
        cell, action = env.cell, policy(observation)
        observation, reward, died, survived, info = env.step(action)
        meetings.append((cell, info["kind"], int(action), reward))
        if observe:
            observe(cell, int(action), reward, info["kind"])
    return Life(*map(np.array, zip(*meetings, strict=True)))


def settle(rewards: ArrayLike, body: Body) -> Lives:
    """How lives end, from a row of rewards for each. What follows a death does not count.

    No action changes which cell comes next, so the rewards can be known before the energy is.
    """
    earned = np.atleast_2d(rewards).cumsum(axis=1, dtype=float)
    # Energy is capped at its start, so it lacks whatever has been lost since the best moment.
    lost = np.fmax.accumulate(earned, axis=1).clip(min=0)
    lost -= earned
    dead = lost >= body.energy
    survived = np.logical_not(dead.any(axis=1))
    ages = np.where(survived, earned.shape[1], dead.argmax(axis=1) + 1)
    return Lives(earned[np.arange(len(earned)), ages - 1], survived, ages)
