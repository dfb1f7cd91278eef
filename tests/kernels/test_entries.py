"""The C entry points and their caller, joined on this machine rather than in a browser."""

from collections import namedtuple

import numba
import numpy as np
import pytest

from bioenv.jit import webassembly
from bioenv.web.kernels.entries import Entry
from bioenv.web.kernels.translate import translate

Table = namedtuple("Table", "rows scale")


@numba.njit
def add_rows(table, picks, totals, negate):
    for pick in picks:
        for column in range(len(totals)):
            totals[column] += table.scale * table.rows[pick, column]
    return len(picks) << 40, -totals[0] if negate else totals[0], totals[0] > 0


TABLE = Table(np.arange(6.0).reshape(3, 2), 0.5)


@pytest.fixture(scope="module")
def entry():
    add_rows(TABLE, np.array([0], np.int64), np.zeros(2), False)
    entry = Entry(add_rows, add_rows.nopython_signatures[0])
    return entry.variant("symbol"), entry.compile()


@pytest.fixture
def call(entry, monkeypatch):
    variant, function = entry
    monkeypatch.setattr(webassembly, "_manifest", lambda: {"add_rows": [variant]})
    monkeypatch.setattr(webassembly, "_function", lambda symbol: function.ctypes)
    return webassembly.stand_in("add_rows", lambda *arguments: pytest.fail("it ran as Python"))


@pytest.mark.parametrize("whole", [np.int64, np.int32])
@pytest.mark.parametrize("stride", [1, 2])
def test_arguments_and_results_pass_through(call, whole, stride):
    totals = np.zeros(2 * stride)[::stride]
    assert call(TABLE, np.array([2, 1], whole), totals, True) == (2 << 40, -3.0, True)
    assert totals.tolist() == [3.0, 4.0]


def test_arrays_of_another_type_are_refused(call):
    with pytest.raises(TypeError, match="was not compiled for"):
        call(TABLE, np.array([0]), np.zeros(2, np.float32), True)


def test_a_kernel_that_allocates_is_named():
    kernel = numba.njit(lambda size, out: out.fill(np.empty(size).sum()))
    kernel(1, np.zeros(1))
    with pytest.raises(TypeError, match="greedy needs Numba's runtime"):
        translate({"greedy": kernel})
