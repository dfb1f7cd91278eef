import io
import itertools

import numpy as np
import pygame
import pytest
from PIL import Image

import bioenv
from bioenv import BioenvError, Body
from bioenv.cells import CELL_WORLD, CELLS, SPAWNABLE, Cell
from bioenv.drawing import colors, fonts
from bioenv.drawing.animation import write_gif
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.cells import cell_picture, spin
from bioenv.drawing.encounter import draw_action
from bioenv.drawing.geometry import Rect
from bioenv.drawing.outcome import Outcome
from bioenv.drawing.pictures import item_png, rule_png
from bioenv.drawing.raster import Raster
from bioenv.drawing.scene import draw_scene
from bioenv.drawing.stream import Stream


def pixels(sprite):
    return sprite.on((0, 0, 0)).astype(np.float32)


def test_all_600_cells_draw_with_clear_corners():
    for cell in range(len(CELLS)):
        sprite = cell_picture(cell, 32, cell)
        assert sprite.size == (32, 32)
        assert (sprite.pixels[0, 0, 3], sprite.pixels[16, 16, 3]) == (0, 255)


@pytest.mark.parametrize("size", [20, 48])
@pytest.mark.parametrize("color_blind", [False, True])
def test_the_390_differ_clearly_in_a_still_picture(size, color_blind):
    flat = np.array(
        [pixels(cell_picture(c, size, 20, color_blind=color_blind)).ravel() for c in SPAWNABLE],
        dtype=float,
    )
    lengths = (flat**2).sum(axis=1)
    squared = lengths[:, None] + lengths - 2 * flat @ flat.T + np.diag(np.full(len(flat), np.inf))
    assert squared.min() > 100**2


def test_without_the_arrow_only_motion_shows_the_rotation():
    left = Cell("Simple", "None", "Red", "Black", "Left").id
    right = CELLS[left]._replace(rotation="Right").id
    assert (spin(left), spin(right)) == (1, -1)
    assert (
        pixels(cell_picture(left, 40, arrow=False)) == pixels(cell_picture(right, 40, arrow=False))
    ).all()
    # The ring's gap starts at the top, and a quarter turn anticlockwise takes it to the left.
    turned = cell_picture(left, 100, 90)
    assert tuple(turned.pixels[21, 50, :3]) == colors.CELL["Red"]
    assert tuple(turned.pixels[50, 21, :3]) == colors.CYTOPLASM


def test_colour_blind_red_and_green_differ_in_lightness():
    red, green = (np.dot(colors.COLOR_BLIND_CELL[c], (0.3, 0.6, 0.1)) for c in ("Red", "Green"))
    assert green > 2.5 * red


@pytest.mark.parametrize(("cell", "size"), [(-1, 32), (600, 32), (0, 0), (0, 10**6)])
def test_a_bad_cell_or_size_is_refused(cell, size):
    with pytest.raises(BioenvError):
        cell_picture(cell, size)


def test_each_action_and_its_mistake_looks_different():
    pictures = set()
    for action in range(3):
        for kind in (action, (action + 1) % 3):
            canvas = Canvas(Raster((400, 240)))
            draw_action(
                canvas,
                Stream(canvas.area, CELL_WORLD, colors.ACCENT).stage(0),
                Outcome(6, action, kind, 1),
                0.5,
            )
            pictures.add(canvas.painter.pixels().tobytes())
    assert len(pictures) == 6


def test_the_scene_depends_on_the_state_alone_and_outlives_pygame_quit():
    first = draw_scene(6, 50, 3, Body(), Outcome(7, 0, 1, -16))
    pygame.quit()
    assert (first.shape, first.dtype) == ((320, 480, 3), np.uint8)
    assert (draw_scene(6, 50, 3, Body(), Outcome(7, 0, 1, -16)) == first).all()
    assert (draw_scene(6, 49, 3, Body(), Outcome(7, 0, 1, -16)) != first).any()


@pytest.mark.parametrize("text", ["word " * 200, "x" * 5000, "nul\0 and \udc80 and\nbreak " * 20])
def test_a_paragraph_stays_in_its_box(text):
    canvas, box = Canvas(Raster((300, 200))), Rect(50, 50, 150, 60)
    canvas.paragraph(text, box)
    rows, columns = canvas.painter.pixels().any(axis=2).nonzero()
    inked = Rect(columns.min(), rows.min(), np.ptp(columns), np.ptp(rows))
    assert inked.height > 40
    assert box.inflate(2, 2).clip(inked) == inked


def test_the_fonts_come_with_their_licence():
    assert "Open Font License" in (fonts.FOLDER / "OFL.txt").read_text()


def test_a_gif_holds_its_frames(tmp_path):
    frames = [np.full((8, 12, 3), shade, np.uint8) for shade in (0, 128, 255)]
    write_gif(tmp_path / "a.gif", frames, fps=5)
    with Image.open(tmp_path / "a.gif") as gif:
        assert (gif.n_frames, gif.size, gif.info["duration"]) == (3, (12, 8), 200)
        gif.seek(1)
        assert gif.convert("RGB").getpixel((0, 0)) == (128, 128, 128)
    with pytest.raises(BioenvError, match="no frames"):
        write_gif(tmp_path / "a.gif", [])


def test_cells_cards_and_rules_become_png_files():
    potions = bioenv.read_world("example:potions")
    rules = [bioenv.parse_rule(f"{family}:1") for family in ("list", "xor", "prototype")]
    rules.append(bioenv.parse_rule("if colour is pink then frog, otherwise fly", potions))
    files = [item_png(world, item) for world in (CELL_WORLD, potions) for item in (6, 7)]
    files += map(rule_png, rules)
    assert len(set(files)) == len(files)
    assert all(len(Image.open(io.BytesIO(file)).getcolors(10**6)) > 20 for file in files)


def test_the_cells_that_drift_in_do_not_cover_each_other():
    for size in ((378, 170), (1260, 280)):
        stream = Stream(Rect(0, 0, *size), CELL_WORLD, colors.ACCENT)
        for age in range(35):
            places = [stream.cell_at(later, age + 0.5, 0) for later in range(age, age + 5)]
            gaps = [one.distance_to(other) for one, other in itertools.combinations(places, 2)]
            assert min(gaps) > stream.radius * 1.6
