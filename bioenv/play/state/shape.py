"""The three layouts, and how large each is drawn on a screen."""

from typing import Literal

from bioenv.drawing.geometry import Point

Shape = Literal["wide", "upright", "sideways"]  # a laptop or a projector, and a phone's two ways
UNITS: dict[Shape, Point] = {"wide": (1280, 700), "upright": (380, 600), "sideways": (740, 360)}
SMALLEST_WIDE, SMALLEST, LARGEST_UPRIGHT = 0.72, 0.3, 1.5


def shape_of(size: Point) -> tuple[Shape, float]:
    """The layout, and the host's pixels to one of its units."""
    zooms = {shape: min(size[0] / w, size[1] / h) for shape, (w, h) in UNITS.items()}
    if size[0] < size[1] * 1.15:
        return "upright", min(max(zooms["upright"], SMALLEST), LARGEST_UPRIGHT)
    if zooms["wide"] >= SMALLEST_WIDE:
        return "wide", zooms["wide"]
    return "sideways", max(zooms["sideways"], SMALLEST)
