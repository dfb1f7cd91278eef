"""The score of BodyFewShot-v0: 0 for random actions, 1 for the ideal observer."""

import functools
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from bioenv.body import Body
from bioenv.envs.few_shot import BodyFewShotEnv
from bioenv.errors import BioenvError, check_number
from bioenv.labels import Labels
from bioenv.learning.abilities import Abilities
from bioenv.learning.adapter import Adapter
from bioenv.learning.fitting import decide
from bioenv.learning.lookup import make_agent
from bioenv.scoring.intervals import of_ratio
from bioenv.scoring.lives import IMMORTAL, live, settle
from bioenv.scoring.plan import IDEAL
from bioenv.world import Floats


class _Episode(NamedTuple):
    """All that happens in an episode, whatever the virus does."""

    labels: Labels
    cells: tuple[int, ...]
    kinds: tuple[int, ...]


@dataclass(frozen=True)
class FewShotScore:
    score: float
    margin: float  # half the width of the score's 95% interval
    mean_return: float
    survival_rate: float
    random_return: float
    ideal_return: float


def few_shot_score(
    player: Any,
    episodes: int = 500,
    seed: int = 0,
    split: str = "test",
    **options: Any,
) -> FewShotScore:
    """Where the player's mean return lies between that of random actions and the ideal observer's.

    All three meet the same rules, labels and cells, and none learns how an action turned out. The
    player is an agent, which is fitted to each episode's labels, or a function from an observation
    to an action. If it has `start_life`, that is called as each episode starts. The options are
    the environment's.
    """
    check_number("episodes", episodes, 2, whole=True)
    check_number("seed", seed, 0, whole=True)
    energy = options.pop("energy", Body.energy)
    env = BodyFewShotEnv(split, energy=IMMORTAL, **options)
    body = replace(env.body, energy=energy)
    if isinstance(player, str | type):
        player = make_agent(player, seed, env.world)
    abilities = player.abilities if isinstance(player, Adapter) else Abilities.of(player)
    is_policy = abilities.learns_from != "labels"
    if is_policy and not callable(player):
        raise BioenvError("the player must learn from labels, or be a function of the observation")

    played, rewards = [], []
    for episode_seed in np.random.default_rng(seed).integers(2**63, size=episodes).tolist():
        if is_policy and abilities.restarts:
            player.start_life()
        life = live(env, player if is_policy else lambda observation: 0, episode_seed)
        played.append(_Episode(env.labels, tuple(life.cells.tolist()), tuple(life.kinds.tolist())))
        rewards.append(life.rewards if is_policy else _rewards(player, played[-1], body))
    lives = settle(rewards, body)
    floor, ceiling = _yardsticks(tuple(played), body, options.get("noise", 0), seed)
    if (ceiling - floor).mean() <= 0:
        raise BioenvError(
            "there is no scale: the ideal observer earned no more than random actions"
        )
    score = of_ratio(lives.returns - floor, ceiling - floor)
    means = (float(values.mean()) for values in (lives.returns, lives.survived, floor, ceiling))
    return FewShotScore(score.mean, score.high - score.mean, *means)


def _rewards(agent: Any, episode: _Episode, body: Body) -> Floats:
    labels = episode.labels
    agent.fit(labels.X, labels.y)
    actions = decide(agent, labels.world, episode.cells).actions
    return np.array(body.payoffs)[episode.kinds, actions]


@functools.lru_cache(maxsize=8)
def _yardsticks(
    episodes: tuple[_Episode, ...], body: Body, noise: float, seed: int
) -> tuple[Floats, Floats]:
    """The returns of random actions and of the ideal observer, which knows the payoffs."""
    kinds = np.array([episode.kinds for episode in episodes])
    guesses = np.random.default_rng([seed, 1]).integers(len(body.payoffs), size=kinds.shape)
    ideal = make_agent(IDEAL, world=episodes[0].labels.world, noise=noise, payoffs=body.payoffs)
    rewards = (
        np.array(body.payoffs)[kinds, guesses],
        [_rewards(ideal, one, body) for one in episodes],
    )
    floor, ceiling = (settle(one, body).returns for one in rewards)
    return floor, ceiling
