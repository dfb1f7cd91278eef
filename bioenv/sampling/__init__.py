"""Few-shot tasks as arrays, for training learners that read their labels in context."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, check_number
from bioenv.files import PathLike
from bioenv.sampling.source import TaskSource
from bioenv.sampling.symmetries import shuffled_rules
from bioenv.tables import read_world
from bioenv.tasks import mislabel
from bioenv.world import Bits, Ints, World

MAX_BYTES = 2**33
_BYTES_AT_ONCE = 2**21


class TaskArrays(NamedTuple):
    labelled_cells: Bits  # (tasks, labels, bits)
    labelled_kinds: Ints  # (tasks, labels)
    query_cells: Bits  # (tasks, queries, bits)
    query_kinds: Ints  # (tasks, queries)


def sample_tasks(
    n_tasks: int,
    labels: int | None = None,
    queries: int = 24,
    split: str | None = "train",
    seed: int | None = None,
    *,
    families: str | Sequence[str] | None = None,
    noise: float = 0.0,
    world: World | PathLike = CELL_WORLD,
    n_rules: int | None = None,
) -> TaskArrays:
    """Tasks like those of `draw_task`, each with queries that spawn as a body's cells do.

    There are 15 labels by default. `noise` is the chance that a label is wrong; the kinds of the
    queries are always true. On a table, no query is a labelled row. Without a `seed`, every call
    gives new tasks.
    """
    from bioenv.sampling import kernels  # only now, because it loads Numba
    from bioenv.sampling.batches import ID, new_stream, population_of

    check_number("the number of tasks", n_tasks, 0, whole=True)
    check_number("queries", queries, 0, whole=True)
    if seed is not None:
        check_number("seed", seed, 0, whole=True)
    source = TaskSource.of(split, n_rules, families, read_world(world), labels, noise)
    tasks = _allocate(int(n_tasks), source.n_labels, int(queries), source.world.n_bits)
    rules, population = shuffled_rules(source.pool), population_of(source.world)
    tickets, taken = population.tickets, np.zeros(source.world.size, bool)

    rng = np.random.default_rng(seed)
    step = 1 + _BYTES_AT_ONCE // ((source.n_labels + queries) * source.world.n_bits)
    for start in range(0, n_tasks, step):
        part = TaskArrays._make(array[start : start + step] for array in tasks)
        chosen = rng.integers(len(rules.kinds), size=len(part.query_kinds), dtype=ID)
        labelled = np.empty(part.labelled_kinds.shape, ID)
        kernels.draw_labelled_rows(
            chosen, rules.kinds, source.kinds_to_show, tickets, new_stream(rng), taken, labelled
        )
        kernels.look_up(rules.kinds, chosen, labelled, part.labelled_kinds)
        if noise:
            part.labelled_kinds[:] = mislabel(part.labelled_kinds, source.world.n_kinds, noise, rng)

        asked = np.empty(part.query_kinds.shape, ID)
        kernels.spawn(tickets, new_stream(rng), asked.ravel())
        if source.on_a_table:
            kernels.avoid(labelled, tickets, new_stream(rng), asked)
        kernels.look_up(rules.kinds, chosen, asked, part.query_kinds)

        shuffles = rules.allowed[chosen, rng.integers(rules.n_allowed[chosen])]
        for cells, bits in (labelled, part.labelled_cells), (asked, part.query_cells):
            kernels.look_up(rules.shuffles, shuffles, cells, cells)
            population.write_bits(cells, bits)
    return tasks


def _allocate(n_tasks: int, labels: int, queries: int, n_bits: int) -> TaskArrays:
    size = n_tasks * (labels + queries) * (n_bits + 8)
    if size > MAX_BYTES:
        raise BioenvError(
            f"{n_tasks:,} tasks would take {size / 2**30:,.0f} GB, and the most is "
            f"{MAX_BYTES // 2**30} GB. Draw them in batches."
        )
    return TaskArrays(
        np.empty((n_tasks, labels, n_bits), np.int8),
        np.empty((n_tasks, labels), np.int64),
        np.empty((n_tasks, queries, n_bits), np.int8),
        np.empty((n_tasks, queries), np.int64),
    )
