"""How often the eye reads all five attributes of a fresh picture rightly."""

import click
import numpy as np

from agents.vision import Eye
from bioenv.cells import BITS, CELL_WORLD

READINGS = 100_000


@click.command(help=__doc__)
@click.option("--seed", default=0, type=click.IntRange(0), show_default=True)
def main(seed: int) -> None:
    rng = np.random.default_rng(np.random.SeedSequence(seed).spawn(1)[0])  # not the eye's own
    for size in (48, 28):
        eye = Eye(size=size)
        right = [
            (eye.read(eye.camera.photograph(cells, rng)) == BITS[cells]).all(axis=1)
            for cells in CELL_WORLD.spawn(rng, (READINGS // 1000, 1000))
        ]
        share = np.mean(right)
        print(f"At {size} x {size} the eye reads {share:.3%} of {READINGS:,} pictures right.")


if __name__ == "__main__":
    main()
