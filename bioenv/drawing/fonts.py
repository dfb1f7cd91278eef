"""The typeface, and fitting text into a width. A back end says how wide a text is."""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

FOLDER = Path(__file__).parent / "fonts"
HEIGHT = 1.21  # of a line, in multiples of the size
LONGEST_LINE = 300  # letters

Measure = Callable[[str, int, bool], float]  # a text, its size and whether it is bold: its width


def font_file(bold: bool) -> Path:
    return FOLDER / f"Inter-{'Bold' if bold else 'Medium'}.otf"


@lru_cache(maxsize=2048)
def fit(
    measure: Measure, text: str, size: int, bold: bool, width: int | None
) -> tuple[str, float, bool]:
    """One line that ends in an ellipsis if it is too wide; its width; and whether it was cut."""
    text = _printable(text[:LONGEST_LINE])
    whole = measure(text, size, bold)
    if width is None or whole <= width + 1:  # the box and the width are each rounded
        return text, whole, False
    room = width - measure("…", size, bold)
    text = text[: _letters_that_fit(measure, text, size, bold, room)].rstrip() + "…"
    return text, measure(text, size, bold), True


@lru_cache(maxsize=512)
def wrap(
    measure: Measure, text: str, size: int, bold: bool, width: int, most: int
) -> tuple[str, ...]:
    """At most `most` lines, broken at spaces. The last one holds whatever is left."""
    lines: list[str] = []
    rest = " ".join(_printable(text[: LONGEST_LINE * most]).split())
    while len(lines) < most - 1:
        count = _letters_that_fit(measure, rest, size, bold, width)
        if count == len(rest):
            break
        cut = max(rest.rfind(" ", 0, count + 1), 0) or max(count, 1)
        lines.append(rest[:cut])
        rest = rest[cut:].lstrip()
    return (*lines, rest)


def _printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _letters_that_fit(measure: Measure, text: str, size: int, bold: bool, width: float) -> int:
    if len(text) <= LONGEST_LINE and measure(text, size, bold) <= width:
        return len(text)
    counts = range(1, min(len(text), LONGEST_LINE) + 1)
    return bisect_right(counts, width, key=lambda count: measure(text[:count], size, bold))
