import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bioenv.drawing import colors
from bioenv.drawing.cells import cell_picture
from bioenv.drawing.geometry import ANCHORS, Rect, Vec
from bioenv.drawing.sprites import png
from bioenv.play.host.headless import HeadlessHost

PLACES, SIDES = st.integers(-50, 50), st.integers(1, 50)
RECTS = st.builds(Rect, PLACES, PLACES, SIDES, SIDES)


@given(RECTS, RECTS, st.builds(Vec, PLACES, PLACES), st.sampled_from(sorted(ANCHORS)))
def test_rectangles(one, other, point, anchor):
    assert one.clip(other).contains(point) == (one.contains(point) and other.contains(point))
    both = one.union(other)
    for inside in (one, other, other.move(*point).clamp(both)):
        assert both.clip(inside) == inside
    assert getattr(one.move_to(**{anchor: point}), anchor) == point


def test_a_png_reads_back():
    pixels = cell_picture(77, 31).pixels[:20]
    for picture in (pixels, pixels[..., :3]):
        assert (np.asarray(Image.open(io.BytesIO(png(picture)))) == picture).all()


def test_a_kept_part_is_drawn_only_when_it_changes_and_keeps_its_texts():
    host, drawn, frames = HeadlessHost((80, 40), density=2), [], []
    for word in ("one", "one", "a text that is too long"):
        canvas = host.canvas()

        def draw(canvas=canvas, word=word):
            drawn.append(canvas.text(word, (4, 20), width=70))

        canvas.fill(colors.PANEL)
        canvas.keep("part", canvas.area, word, draw)
        frames.append(host.frame())
        assert [(shown.text, shown.cut) for shown in host.painter.texts] == [(word, len(word) > 3)]
    assert len(drawn) == 2
    assert frames[0].shape == (80, 160, 3)
    assert (frames[0] == frames[1]).all()
    assert (frames[0] != frames[2]).any()


def test_a_part_that_scrolls_into_sight_is_drawn_whole():
    host = HeadlessHost((40, 40))
    for seen in (10, 40):
        canvas = host.canvas()
        with canvas.within(Rect(0, 0, 40, seen)):
            canvas.keep("part", canvas.area, None, lambda canvas=canvas: canvas.fill(colors.WHITE))
    assert host.frame().min() == 255
