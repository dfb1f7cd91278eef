"""Numbers into a few ordered bands, with round edges. The classes play no part in the choice."""

import math
from itertools import pairwise

import numpy as np

from bioenv.world import Floats, Ints

BANDS = 6
OWN_BANDS = 8  # up to this many different numbers, each is a band of its own
OWN_WHOLE_BANDS = 12  # the same for whole numbers, such as ratings and months


def shown(number: float) -> str:
    return repr(float(number) + 0.0).removesuffix(".0")


def choose_bands(
    numbers: Floats, counts: Ints | None = None
) -> tuple[tuple[str, ...], tuple[float, ...]]:
    """The names and edges of bands for finite `numbers`, which stand once or `counts` times."""
    if counts is None:  # several times quicker than finding each number's place
        distinct, counts = np.unique(numbers, return_counts=True)
    else:
        distinct, places = np.unique(numbers, return_inverse=True)
        counts = np.bincount(places, counts).astype(int)
    if len(distinct) <= (OWN_BANDS if (distinct[:OWN_WHOLE_BANDS] % 1).any() else OWN_WHOLE_BANDS):
        points = distinct.tolist()
        return tuple(map(shown, points)), tuple(_roundest(*gap) for gap in pairwise(points))
    edges = _even_edges(distinct, counts.cumsum(dtype=float))
    names = [*map(shown, edges)]
    between = (f"{low}\N{EN DASH}{high}" for low, high in pairwise(names))
    return (f"≤{names[0]}", *between, f">{names[-1]}"), edges


def _even_edges(distinct: Floats, rows_up_to: Floats) -> tuple[float, ...]:
    """Each band takes about its share of the rows that are left, so ties waste no band."""
    edges: list[float] = []
    start, last = 0, len(distinct) - 1
    while len(edges) < BANDS - 1 and start < last:
        done = rows_up_to[start - 1] if start else 0
        share = (rows_up_to[-1] - done) / (BANDS - len(edges))
        ends = np.searchsorted(rows_up_to, [done + 0.7 * share, done + 1.3 * share])
        low, high = ends.clip(start, last - 1).tolist()
        edges.append(_roundest(float(distinct[low]), float(distinct[max(high, low + 1)])))
        start = int(np.searchsorted(distinct, edges[-1], side="right"))
    return tuple(edges)


def _roundest(low: float, high: float) -> float:
    """A number from `low` to just under `high`, near their middle, with the fewest digits."""
    middle = low / 2 + high / 2
    coarsest = min(math.floor(math.log10(max(abs(low), abs(high)))), 306)
    for power in range(coarsest, max(coarsest - 16, -300), -1):
        for step in (5 * 10.0**power, 10.0**power):
            below = math.floor(middle / step) * step
            nearest_first = sorted((below, below + step), key=lambda x: abs(x - middle))
            for candidate in (round(x, -power) for x in nearest_first):
                if low <= candidate < high:
                    return candidate + 0.0
    return low
