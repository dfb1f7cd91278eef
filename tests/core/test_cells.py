import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioenv import BioenvError, Cell
from bioenv.cells import BITS, CELL_WORLD, CELLS, SPAWNABLE, cell_ids


def test_the_worked_example_encodes():
    bits = Cell("DoubleSquare", "SquareFill", "Green", "Red", "Left").bits
    assert "".join(map(str, bits)) == "00001 00001 010 1000 10".replace(" ", "")


@given(st.lists(st.integers(0, 599)))
def test_bits_decode_to_their_cells(ids):
    assert cell_ids(BITS[ids]).tolist() == ids == [CELLS[i].id for i in ids]


@given(st.integers(0, 599), st.integers(0, 18))
def test_a_flipped_bit_is_no_cell(cell, bit):
    bits = BITS[cell].copy()
    bits[bit] ^= 1
    with pytest.raises(BioenvError, match="row 0 is no cell"):
        cell_ids(bits)


@pytest.mark.parametrize("rows", [[[1] * 18], [[0.5] * 19], [[np.nan] * 19], "cell", [[1], [1, 0]]])
def test_other_arrays_are_refused(rows):
    with pytest.raises(BioenvError, match="bits"):
        cell_ids(rows)


def test_a_cell_takes_loose_spelling_and_names_a_wrong_value():
    assert Cell("simple", "none", "RED", "red", "left").id == 0
    with pytest.raises(BioenvError, match="Did you mean green"):
        _ = Cell("Simple", "None", "Gren", "Red", "Left").bits


def test_only_cells_that_can_be_told_apart_spawn():
    assert len(SPAWNABLE) == 390
    for cell, share in zip(CELLS, CELL_WORLD.share, strict=True):
        assert (share > 0) == ((cell.inner_shape == "None") == (cell.inner_color == "Black"))


def test_attributes_spawn_uniformly():
    drawn = CELL_WORLD.values[CELL_WORLD.spawn(np.random.default_rng(0), 100_000)]
    expected = [[1 / 5] * 5, [1 / 5] * 5, [1 / 3] * 3, [4 / 15] * 3 + [1 / 5], [1 / 2] * 2]
    for axis, shares in enumerate(expected):
        assert np.bincount(CELL_WORLD.values[:, axis], CELL_WORLD.share) == pytest.approx(shares)
        assert np.bincount(drawn[:, axis]) / len(drawn) == pytest.approx(shares, abs=0.01)
