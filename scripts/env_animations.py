"""Record the animations on the pages of the four environments."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import gymnasium
import numpy as np

import bioenv
from bioenv.drawing.animation import write_gif
from bioenv.learning.online import Relearner

STEPS = 14


def frames(name: str, seed: int, relearns: bool = False, **options: Any) -> Iterator[Any]:
    """The life of an `mlp` that starts with 15 labels."""
    env: Any = gymnasium.make(f"bioenv/{name}-v0", render_mode="rgb_array", **options)
    env.reset(seed=seed)
    labels = env.labels if name == "BodyFewShot" else bioenv.make_task(env.rule, seed=seed).labels
    virus = Relearner(bioenv.make_agent("mlp", seed), labels)
    virus.relearn()
    yield env.render()
    for _ in range(STEPS):
        cell = env.cell
        _, _, died, _, info = env.step(virus.act(cell))
        yield env.render()
        if died:
            return
        if relearns:
            virus.remember(cell, info["kind"])
            virus.relearn()


def photographs() -> Iterator[Any]:
    """Rows of four observations, each shown as its first frame and then its second."""
    env = gymnasium.make("bioenv/BodyPixels-v0")
    for row in range(3):
        pictures = np.hstack([env.reset(seed=4 * row + column)[0] for column in range(4)])
        enlarged = pictures.repeat(2, axis=0).repeat(2, axis=1)
        yield from (enlarged[..., :3], enlarged[..., 3:])


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    write_gif(folder / "body.gif", frames("Body", 0), fps=1)
    write_gif(folder / "body-drift.gif", frames("BodyDrift", 0, relearns=True, period=5), fps=1)
    write_gif(folder / "body-few-shot.gif", frames("BodyFewShot", 0), fps=1)
    write_gif(folder / "body-pixels.gif", photographs(), fps=1.5)


if __name__ == "__main__":
    main()
