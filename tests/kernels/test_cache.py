import importlib
import sys

import pytest

KERNEL = """
import constants
from bioenv.jit import compiled
from callee import shift
from constants import TABLE

@compiled()
def answer(x):
    return shift(x) * constants.SCALE + TABLE[1]
"""
CALLEE = """
from bioenv.jit import compiled
from constants import OFFSET

@compiled()
def shift(x):
    return x + OFFSET
"""
CONSTANTS = "import numpy as np\nSCALE, OFFSET, TABLE, UNUSED = 10, 1, np.array([0, 5]), 0\n"
FILES = {"kernel": KERNEL, "callee": CALLEE, "constants": CONSTANTS}


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Import the kernel afresh, as a new process would. Gives its answer, and the cache's hits."""
    for name, code in FILES.items():
        (tmp_path / f"{name}.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("numba.config.CACHE_DIR", "")

    def run():
        importlib.import_module("bioenv.jit.fingerprint").source_hash.cache_clear()
        kernel = importlib.import_module("kernel").answer
        answer = kernel(2)
        for name in FILES:
            del sys.modules[name]
        return answer, sum(kernel.stats.cache_hits.values())

    assert run() == (35, 0)
    return run


@pytest.mark.parametrize(
    ("file", "old", "new", "outcome"),
    [
        ("constants", "= 10,", "= 20,", (65, 0)),
        ("constants", " 1,", " 2,", (45, 0)),
        ("constants", "5]", "6]", (36, 0)),
        ("callee", "x +", "x -", (15, 0)),
        ("constants", "), 0", "), 1", (35, 1)),
    ],
    ids=["an attribute", "a callee's constant", "an array", "a callee", "something else"],
)
def test_the_cache_follows_changes_in_other_files(run, tmp_path, file, old, new, outcome):
    (tmp_path / f"{file}.py").write_text(FILES[file].replace(old, new))
    assert run() == outcome


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-100], lambda data: data[:999] + bytes(99) + data[1098:]],
    ids=["empty", "cut short", "overwritten"],
)
def test_a_damaged_cache_is_mended(run, tmp_path, damage):
    for file in (tmp_path / "__pycache__").iterdir():
        file.write_bytes(damage(file.read_bytes()))
    assert [run(), run()] == [(35, 0), (35, 1)]


def test_a_cache_that_cannot_be_written_is_no_error(run, tmp_path):
    for file in list((tmp_path / "__pycache__").iterdir()):
        file.unlink()
        file.mkdir()
    assert run() == (35, 0)
