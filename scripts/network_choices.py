"""What each free choice in the network's recipe gives: its first weights, its split and its stop.

Every variant meets the same tasks of the test split, drawn evenly from the five families.
"""

import time
from typing import Any

import click
import numpy as np
from studies.markdown import print_header, print_row

import bioenv
from bioenv.cells import BITS, CELL_WORLD
from bioenv.tasks import Task

VARIANTS = (
    "mlp",
    "mlp(init_std=0.1)",
    "mlp(init_std=1)",
    "mlp(split='random')",
    "mlp(stop='validation')",
    "mlp(hidden=10, init_std=0.1, split='random', stop='validation')",
    "mlp(validation=0)",
    "mlp(weight_decay=0.001)",
)


def measure(spec: str, task: Task, seed: int, count: int = 15) -> tuple[float, ...]:
    """The accuracy, whether every trained cell is right, the epochs and the milliseconds."""
    X, y = task.labels.X[:count], task.labels.y[:count]
    agent: Any = bioenv.make_agent(spec, seed)
    start = time.process_time()
    agent.fit(X, y)
    milliseconds = 1000 * (time.process_time() - start)
    held_out = CELL_WORLD.ids_of(agent.explain().validation_cells)
    learnt = ((agent.predict(X) == y) | np.isin(task.labels.cells[:count], held_out)).all()
    accuracy = CELL_WORLD.share @ (agent.predict(BITS) == task.rule.kinds)
    return accuracy, learnt, agent.n_iter_, milliseconds


@click.command(help=__doc__)
@click.option("--tasks", "n_tasks", default=2000, type=click.IntRange(5), show_default=True)
def main(n_tasks: int) -> None:
    tasks = [bioenv.draw_task(0, index, split="test") for index in range(n_tasks)]
    single = np.array([task.name.startswith("single") for task in tasks])
    # The variants take turns, so that their times are measured under the same load.
    results = [[measure(spec, task, n) for spec in VARIANTS] for n, task in enumerate(tasks)]
    print_header("Agent", "Accuracy", "On `single`", "Trained cells all right", "Epochs", "Time")
    for spec, columns in zip(VARIANTS, np.transpose(results, (1, 2, 0)), strict=True):
        accuracy, learnt, epochs, milliseconds = columns
        scores = f"{accuracy.mean():.3f}", f"{accuracy[single].mean():.3f}", f"{learnt.mean():.1%}"
        costs = f"{np.median(epochs):.0f}", f"{np.median(milliseconds):.2f} ms"
        print_row(f"`{spec}`", *scores, *costs)
    few = [measure("mlp", task, n, count=2 + n % 13)[1] for n, task in enumerate(tasks)]
    print(f"\nWith 2 to 14 labels, `mlp` gets all trained cells right in {np.mean(few):.1%}.")


if __name__ == "__main__":
    main()
