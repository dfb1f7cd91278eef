"""Cutting a box into parts. Each frame asks for the same cuts, so they are kept."""

from functools import lru_cache

from bioenv.drawing.geometry import Rect, Vec


@lru_cache(maxsize=512)
def row(box: Rect, *widths: float, gap: float = 10) -> tuple[Rect, ...]:
    """The box cut into columns. Those of width 0 share what is left."""
    spare = (box.width - sum(widths) - gap * (len(widths) - 1)) / max(widths.count(0), 1)
    boxes, left = [], box.left
    for width in widths:
        boxes.append(Rect(left, box.top, width or max(spare, 1), box.height))
        left += boxes[-1].width + gap
    return tuple(boxes)


@lru_cache(maxsize=256)
def column(box: Rect, *heights: float, gap: float = 10) -> tuple[Rect, ...]:
    turned = row(Rect(box.top, box.left, box.height, box.width), *heights, gap=gap)
    return tuple(Rect(part.top, part.left, part.height, part.width) for part in turned)


@lru_cache(maxsize=32)
def grid(box: Rect, count: int, columns: int, gap: float = 10) -> tuple[Rect, ...]:
    lines = column(box, *[0] * -(-count // columns), gap=gap)
    return tuple(part for line in lines for part in row(line, *[0] * columns, gap=gap))[:count]


def corner(box: Rect, width: float) -> Rect:
    """Room for buttons at the right of a panel's title."""
    return Rect(box.right - 8 - width, box.top + 7, width, 30)


@lru_cache(maxsize=16)
def slots(box: Rect, count: int, largest: float, smallest: float) -> tuple[tuple[Vec, ...], float]:
    """Places in rows from the top, as large as lets `count` fit, and the room of each."""
    sizes = (min(box.width / n, box.height / -(-count // n)) for n in range(1, min(count, 40) + 1))
    size = max(min(max(sizes, default=largest), largest), smallest)
    columns, rows = max(int(box.width / size + 1e-6), 1), max(int(box.height / size + 1e-6), 1)
    origin = Vec(box.centerx - (columns - 1) * size / 2, box.top + size / 2)
    places = range(min(columns * rows, count))
    return tuple(origin + Vec(place % columns, place // columns) * size for place in places), size
