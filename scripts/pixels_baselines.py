"""Baseline scores in BodyPixels-v0, from agents that act on its observations."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click
import gymnasium
import numpy as np
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize
from studies.markdown import print_header, print_row

import bioenv
from bioenv.drawing.animation import write_gif
from bioenv.envs.lives import live, settle
from bioenv.envs.options import DEFAULT_RULE

ENV = "bioenv/BodyPixels-v0"
RULES = DEFAULT_RULE, "outer_color=Red -> Enemy; inner_color=Green|Black -> Food; else Target"
EPISODES = 10
PPO_STEPS = 16_384

Policy = Callable[[np.ndarray], Any]


def at_random(env: Any, seed: int) -> Policy:
    rng = np.random.default_rng(seed)
    return lambda picture: rng.integers(3)


def knowing(env: Any, seed: int) -> Policy:
    return lambda picture: env.rule.kinds[env.cell]


def from_labels(name: str) -> Callable[[Any, int], Policy]:
    def train(env: Any, seed: int) -> Policy:
        agent: Any = bioenv.make_agent(name, seed)
        bioenv.fit_task(agent, bioenv.make_task(env.rule, seed=seed))
        return lambda picture: agent.predict_pictures(picture)[0]

    return train


def from_reward(env: Any, seed: int) -> Policy:
    copies = make_vec_env(ENV, n_envs=16, seed=seed, env_kwargs={"rule": env.rule})
    # No action changes which cell comes next, so nothing is gained by looking ahead.
    settings: dict[str, Any] = {"gamma": 0.0, "n_steps": 16, "n_epochs": 2, "ent_coef": 0.05}
    scaled_rewards = VecNormalize(copies, norm_obs=False, gamma=0.0)
    model = PPO("CnnPolicy", scaled_rewards, seed=seed, **settings).learn(PPO_STEPS)
    return lambda picture: model.predict(picture, deterministic=True)[0]


BASELINES = {
    "random actions": at_random,
    **{f"`{name}`, 15 labels": from_labels(name) for name in ("dense", "cnn", "eye")},
    "`eye(agent=bayes)`, 15 labels": from_labels("eye(agent=bayes)"),
    f"PPO with `CnnPolicy`, {PPO_STEPS:,} steps of reward": from_reward,
    "always right": knowing,
}


def score(train: Callable[[Any, int], Policy], rule: str, seeds: int) -> str:
    env: Any = gymnasium.make(ENV, rule=rule).unwrapped
    lives = []
    for seed in range(seeds):
        policy = train(env, seed)
        for episode in range(EPISODES):
            life = live(env, policy, 1000 + EPISODES * seed + episode)
            lives.append(settle(life.rewards, env.body))
    mean_return, survival, _ = np.mean(lives, axis=0).ravel()
    return f"{mean_return:.0f}, {survival:.0%}"


def animation(env: gymnasium.Env) -> Iterator[np.ndarray]:
    """Rows of four observations, each shown as its first frame and then its second."""
    for row in range(3):
        pictures = np.hstack([env.reset(seed=4 * row + column)[0] for column in range(4)])
        enlarged = pictures.repeat(2, axis=0).repeat(2, axis=1)
        yield from (enlarged[..., :3], enlarged[..., 3:])


@click.command(help=__doc__)
@click.option("--seeds", default=5, type=click.IntRange(1), show_default=True)
@click.option("--gif", type=click.Path(dir_okay=False, path_type=Path), help="Save an animation.")
def main(seeds: int, gif: Path | None) -> None:
    if gif:
        write_gif(gif, animation(gymnasium.make(ENV)), fps=1.5)
    print("Mean return, and the share of episodes survived.")
    print_header("Policy", "Default rule", "Colour rule")
    for name, train in BASELINES.items():
        print_row(name, *(score(train, rule, seeds) for rule in RULES))


if __name__ == "__main__":
    main()
