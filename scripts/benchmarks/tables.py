"""Reading a table as a world, beside `pandas.read_csv` with the same text made into categories."""

import importlib.util
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import bioenv
from benchmarks.timing import Result, Skipped, duration

WORDS = np.array(["red", "green", "blue", "yellow", "light brown", "none"], object)
DIFFERENT_ROWS = 20_000


def write_table(path: Path, rows: int, words: int, numbers: int) -> None:
    """Columns of words, then of measurements, and then a class."""
    rng, count = np.random.default_rng(0), min(rows, DIFFERENT_ROWS)
    columns = [WORDS[rng.integers(len(WORDS), size=count)] for _ in range(words)]
    columns += [rng.normal(50, 20, count).round(2).astype(str) for _ in range(numbers)]
    columns.append(WORDS[rng.integers(3, size=count)])
    lines = "".join(",".join(row) + "\n" for row in zip(*columns, strict=True))
    with path.open("w") as file:
        file.write("".join(f"a{place}," for place in range(words + numbers)) + "class\n")
        file.writelines([lines] * (rows // count))


def processor_seconds(*jobs: Callable[[], object], rounds: int) -> list[float]:
    """The least that each job took. They take turns."""
    best = [np.inf] * len(jobs)
    for _ in range(rounds):
        for place, job in enumerate(jobs):
            start = time.process_time()
            job()
            best[place] = min(best[place], time.process_time() - start)
    return best


def run() -> Iterator[Result | Skipped]:
    if importlib.util.find_spec("pandas") is None:
        yield Skipped("`read_world`", "pip install pandas")
        return
    import pandas

    sizes = [(10**4, 22, 0), (10**5, 22, 0), (10**6, 22, 0), (10**5, 200, 0), (10**6, 5, 5)]
    with tempfile.TemporaryDirectory() as folder:
        for rows, words, numbers in sizes:
            write_table(path := Path(folder, "table.csv"), rows, words, numbers)
            types = {f"a{place}": "category" for place in range(words)} | {"class": "category"}
            ours, theirs = processor_seconds(
                partial(bioenv.read_world, path),
                partial(pandas.read_csv, path, dtype=types),
                rounds=3,
            )
            name = f"`read_world`, {rows:,} rows, {words} columns of words, {numbers} of numbers"
            yield Result(name, f"{duration(ours)}; pandas {duration(theirs)}", theirs / ours)
