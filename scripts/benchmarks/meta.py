"""`meta` reads 15 labels and answers for all 390 cells. The peer is a forest of 100 trees."""

from collections.abc import Callable, Iterator

import bioenv
from benchmarks.timing import Result, duration, side_by_side
from bioenv.cells import BITS, SPAWNABLE

FRAME_MILLISECONDS = 1000 / 60


def job(spec: str) -> Callable[[], object]:
    agent, labels, cells = bioenv.make_agent(spec), bioenv.draw_task(0, 2).labels, BITS[SPAWNABLE]
    return lambda: agent.fit(labels.X, labels.y).predict(cells)


def run() -> Iterator[Result]:
    ours, forest = side_by_side(job("meta"), job("sklearn.ensemble:RandomForestClassifier"))
    measured = f"{duration(ours)}; the forest {duration(forest)}"
    yield Result("meta, fit and predict", measured, forest / ours, at_least=2)
    yield Result(
        "the same, within a frame", measured, 1000 * ours, "ms", at_most=FRAME_MILLISECONDS
    )
