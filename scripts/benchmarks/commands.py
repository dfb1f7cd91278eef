"""Whole commands in fresh processes, by the clock.

Warm figures are medians after a first run. Cold ones start from an empty Numba cache.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import bioenv
from benchmarks.timing import Result, duration, side_by_side
from bioenv.cells import ATTRIBUTES, CELL_WORLD, CELLS, KINDS

FOUR_AGENTS = "mlp,id3,svm,bayes"


def python(folder: str, *arguments: str, **variables: str) -> Callable[[], object]:
    command, environment = [sys.executable, *arguments], {**os.environ, **variables}
    return lambda: subprocess.run(
        command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True
    )


def once(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def write_cells(path: Path, count: int) -> None:
    kinds = bioenv.parse_rule("conjunction:1").kinds
    lines = np.array(
        [f"{','.join(c)},{KINDS[k]}\n" for c, k in zip(CELLS, kinds, strict=True)], object
    )
    rows = lines[CELL_WORLD.spawn(np.random.default_rng(0), count)]
    path.write_text(",".join(ATTRIBUTES) + ",kind\n" + "".join(rows))


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:

        def command(line: str, **variables: str) -> Callable[[], object]:
            return python(folder, "-m", "bioenv", *line.split(), **variables)

        imports = (python(folder, "-c", f"import {name}") for name in ("bioenv", "gymnasium"))
        ours, theirs = side_by_side(*imports, rounds=15)
        measured = f"{duration(ours)}; Gymnasium {duration(theirs)}"
        yield Result("`import bioenv`", measured, ours / theirs)

        write_cells(Path(folder, "10000.csv"), 10_000)
        write_cells(Path(folder, "1000000.csv"), 1_000_000)
        for line in (
            "--help",
            "evaluate",
            "evaluate --episodes 1000",
            "evaluate --agent bayes",
            "evaluate --agent ridge --protocol online",
            "evaluate --agent ridge --protocol drift",
            "evaluate --protocol asking",
            "evaluate --world example:dragons",
            "evaluate --labels example:spin",
            "evaluate --labels 10000.csv",
            "train --labels example:spin --out agent.json",
            "predict example:spin --agent agent.json",
            "predict 1000000.csv --labels example:spin",
            "inspect 10000.csv",
        ):
            (seconds,) = side_by_side(command(line), rounds=3)
            yield Result(f"`bioenv {line}`", "warm", seconds, "s")

        for place, line in enumerate(("evaluate", "evaluate --agent bayes")):
            cold = command(line, NUMBA_CACHE_DIR=f"{folder}/cache{place}")
            yield Result(f"`bioenv {line}`", "cold", once(cold), "s")

        first_score = python(folder, "-c", "import bioenv; bioenv.few_shot_score('id3')")
        yield Result("the first `few_shot_score` of a process", "warm", once(first_score), "s")

        for tasks in (1000, 10_000):
            line = f"compare --agents {FOUR_AGENTS} --tasks {tasks} --jobs 2"
            seconds = once(command(f"{line} --out run{tasks}"))
            yield Result(f"`bioenv {line}`", "warm", seconds, "s")
