"""The score of BodyFewShot-v0: 0 for random actions, 1 for the ideal observer."""

import functools
import hashlib
import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from bioenv.body import Body
from bioenv.envs.few_shot import BodyFewShotEnv
from bioenv.envs.lives import IMMORTAL, Life, live, settle
from bioenv.errors import BioenvError, check_number
from bioenv.intervals import of_ratio
from bioenv.labels import Labels
from bioenv.learning.abilities import Abilities
from bioenv.learning.adapter import Adapter
from bioenv.learning.fitting import decide
from bioenv.learning.lookup import make_agent
from bioenv.learning.registry import IDEAL, ideal_observer
from bioenv.world import Floats

# What the ideal observer earns in the default episodes. scripts/ideal_returns.py works it out.
IDEAL_RETURNS = Path(__file__).with_name("ideal_returns.json")


@dataclass(frozen=True)
class FewShotScore:
    score: float
    margin: float  # half the width of the score's 95% interval
    mean_return: float
    survival_rate: float
    random_return: float
    ideal_return: float
    returns: tuple[float, ...] = field(repr=False)  # by episode, to pair with another player's


@functools.cache
def known_ideal_returns() -> dict[str, float]:
    """By a digest of all that decides the return. Each new episode is added."""
    return json.loads(IDEAL_RETURNS.read_bytes())


def few_shot_score(
    player: Any, episodes: int = 500, seed: int = 0, split: str = "test", **options: Any
) -> FewShotScore:
    """Where the player's mean return lies between that of random actions and the ideal observer's.

    All three meet the same rules, labels and cells, and none learns how an action turned out. The
    player is an agent, which is fitted to each episode's labels, or a function from an observation
    to an action. If the function has `start_life`, that is called as each episode starts. The
    options are the environment's. Outside the five families no ideal observer is known, so the
    scale there ends at perfect play.
    """
    check_number("episodes", episodes, 2, whole=True)
    check_number("seed", seed, 0, whole=True)
    energy = options.pop("energy", Body.energy)
    env = BodyFewShotEnv(split, energy=IMMORTAL, **options)
    body = replace(env.body, energy=energy)
    knowledge = ideal_observer(split, options.get("noise", 0))
    ideal = make_agent(IDEAL, world=env.world, payoffs=body.payoffs, **knowledge)
    if isinstance(player, str | type):
        player = ideal if player == IDEAL else make_agent(player, seed, env.world)
    abilities = player.abilities if isinstance(player, Adapter) else Abilities.of(player)
    is_policy = abilities.learns_from != "labels"
    if is_policy and not callable(player):
        raise BioenvError("the player must learn from labels, or be a function of the observation")

    known, guesser = known_ideal_returns(), np.random.default_rng([seed, 1])
    payoffs, rewards, guessed, ideal_returns = np.array(body.payoffs), [], [], []
    for episode_seed in np.random.default_rng(seed).integers(2**63, size=episodes).tolist():
        if is_policy and abilities.restarts:
            player.start_life()
        life = live(env, player if is_policy else lambda observation: 0, episode_seed)
        rewards.append(life.rewards if is_policy else _rewards(player, env.labels, life, body))
        guessed.append(payoffs[life.kinds, guesser.integers(len(payoffs), size=len(life.kinds))])
        if split == "outside":
            ideal_returns.append(settle(payoffs.max(axis=1)[life.kinds], body).returns.item())
            continue
        key = _digest(env.labels, life, body, knowledge)
        if key not in known:
            known[key] = settle(_rewards(ideal, env.labels, life, body), body).returns.item()
        ideal_returns.append(known[key])

    lives, floor = settle(rewards, body), settle(guessed, body).returns
    ceiling = np.array(ideal_returns)
    if (ceiling - floor).mean() <= 0:
        raise BioenvError(
            "there is no scale: the ideal observer earned no more than random actions"
        )
    score = of_ratio(lives.returns - floor, ceiling - floor)
    return FewShotScore(
        score=score.mean,
        margin=score.high - score.mean,
        mean_return=float(lives.returns.mean()),
        survival_rate=float(lives.survived.mean()),
        random_return=float(floor.mean()),
        ideal_return=float(ceiling.mean()),
        returns=tuple(lives.returns.tolist()),
    )


def _rewards(agent: Any, labels: Labels, life: Life, body: Body) -> Floats:
    agent.fit(labels.X, labels.y)
    return np.array(body.payoffs)[life.kinds, decide(agent, labels.world, life.cells).actions]


def _digest(labels: Labels, life: Life, body: Body, knowledge: dict[str, Any]) -> str:
    met = life.cells.tolist(), life.kinds.tolist()
    episode = labels.world.fingerprint, labels.cells, labels.kinds, met, vars(body), knowledge
    return hashlib.sha256(json.dumps(episode).encode()).hexdigest()[:16]
