import hashlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioenv.cells import CELLS, SPAWNABLE, Cell
from bioenv.drawing.cells import cell_picture
from bioenv.drawing.colors import PLASMA
from bioenv.errors import BioenvError
from bioenv.pictures.camera import Camera

CLEAN = Camera(size=28, offset=0, noise=0)


def drawn(cell, angle):
    return cell_picture(cell, 28, angle, arrow=False).on(PLASMA).astype(int)


@given(st.integers(0, 599), st.integers(0, 2**32))
def test_frames_are_the_games_drawing_a_moment_apart(cell, seed):
    picture = CLEAN.snap(cell, np.random.default_rng(seed))
    turn = 12 if CELLS[cell].rotation == "Left" else -12
    angle = min(range(0, 360, 4), key=lambda a: abs(drawn(cell, a) - picture[..., :3]).sum())
    for frame, expected in ((picture[..., :3], angle), (picture[..., 3:], angle + turn)):
        difference = abs(drawn(cell, expected) - frame)
        # Only where the soft edges of the two shapes meet is the sum not exact.
        assert difference.max() < 40
        assert difference.mean() < 0.1


def test_one_frame_does_not_show_the_rotation():
    left, right = (
        CLEAN.snap(Cell("Simple", "None", "Red", "Black", way).id, np.random.default_rng(0))
        for way in ("Left", "Right")
    )
    assert np.array_equal(left[..., :3], right[..., :3])
    assert not np.array_equal(left[..., 3:], right[..., 3:])


def test_every_spawned_cell_looks_different():
    pictures = {CLEAN.snap(cell, np.random.default_rng(1)).tobytes() for cell in SPAWNABLE}
    assert len(pictures) == len(SPAWNABLE)


def test_angles_and_offsets_cover_their_range():
    cell = Cell("Simple", "SquareFill", "Red", "Blue", "Left").id
    rng = np.random.default_rng(0)
    assert len({p.tobytes() for p in CLEAN.photograph([cell] * 1500, rng)}) == 90
    pictures = Camera(size=28, noise=0).photograph([cell] * 400, rng).astype(int)
    blue = pictures[..., 2] - pictures[..., 0] > 150
    middles = {tuple(np.argwhere(mask).mean(axis=0) - 13.5) for mask in blue}
    assert middles == {(y, x) for y in range(-2, 3) for x in range(-2, 3)}


def test_noise_has_the_stated_spread_and_never_wraps_round():
    clean, noisy = (
        Camera(28, 0, noise).photograph(SPAWNABLE, np.random.default_rng(0)).astype(int)
        for noise in (0, 10)
    )
    unclipped = (noisy - clean)[(clean > 50) & (clean < 205)]
    assert unclipped.mean() == pytest.approx(0, abs=0.2)
    assert unclipped.std() == pytest.approx(10, abs=0.2)
    assert abs(noisy - clean).max() < 60


@pytest.mark.parametrize("option", [{"size": 8}, {"size": 28.0}, {"offset": 1}, {"noise": -1}])
def test_bad_options_are_named(option):
    with pytest.raises(BioenvError, match=next(iter(option))):
        Camera(**option)


@pytest.mark.parametrize("cells", [[600], [-1], [[1]], [0.5]])
def test_only_cell_ids_are_photographed(cells):
    with pytest.raises(BioenvError, match="ids from 0 to 599"):
        CLEAN.photograph(cells, np.random.default_rng(0))


def test_photographs_are_those_that_saved_networks_were_trained_on():
    pictures = Camera().photograph(range(600), np.random.default_rng(0))
    assert hashlib.sha256(pictures.tobytes()).hexdigest().startswith("5cc8bcd6773b7b8c")
