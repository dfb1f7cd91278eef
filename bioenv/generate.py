"""Made-up worlds of any size, whose rules come from the five families."""

import math

import numpy as np

from bioenv.errors import check_number
from bioenv.world import MAX_ATTRIBUTES, MAX_KINDS, MAX_ROWS, Attribute, World

MAX_VALUES = 100


def generate_world(
    attributes: int = 8, values: int = 4, kinds: int = 3, seed: int = 0, *, items: int = 5000
) -> World:
    """A world of every combination of values or, where there are more, of `items` random ones."""
    check_number("attributes", attributes, 1, MAX_ATTRIBUTES, whole=True)
    check_number("values", values, 2, MAX_VALUES, whole=True)
    check_number("items", items, 2, MAX_ROWS, whole=True)
    check_number("seed", seed, 0, whole=True)
    combinations = math.prod([int(values)] * attributes)
    check_number("kinds", kinds, 2, min(MAX_KINDS, combinations, items), whole=True)
    rng = np.random.default_rng(seed)
    if combinations < 2**62:
        chosen = np.sort(rng.choice(combinations, min(items, combinations), replace=False))
        rows = chosen[:, None] // values ** np.arange(attributes, dtype=np.int64)[::-1] % values
    else:
        rows = rng.integers(values, size=(items, attributes), dtype=np.int16)
    names = tuple(f"v{number + 1}" for number in range(values))
    return World(
        tuple(Attribute(f"a{number + 1}", names) for number in range(attributes)),
        tuple(f"kind{number + 1}" for number in range(kinds)),
        rows,
        name=f"generated:{attributes}x{values}x{kinds}",
    )
