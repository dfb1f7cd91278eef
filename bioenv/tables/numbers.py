"""Numbers as people write them: with a decimal comma, thousands, a currency or a percent sign."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

import numpy as np

from bioenv.errors import quote
from bioenv.language import tr
from bioenv.tables.columns import MISSING_WORDS, TEXT, Column, Mask
from bioenv.world import Floats

SAMPLE = 300
# Ways to say that a number is missing, beside those that any column has.
_NO_NUMBER = re.compile(
    r"[-.?\N{EN DASH}\N{EM DASH}]+|n[./]?[ad]\.?|s/d|nan|none|null|missing|unknown|desconocid[oa]"
    r"|sin datos?|#[\w/¡¿]+[!?]|#n/d",  # the last two are a spreadsheet's errors, such as #DIV/0!
    re.IGNORECASE,
)

# Full-width digits and signs, and the typesetter's minus.
_PLAIN_SIGNS = {code + 0xFEE0: code for code in b"0123456789+-.,%"} | {0x2212: ord("-")}
_UNDECORATED = re.compile(r"-?[0-9.,]+")
_DECORATION = re.compile(r"[$€£¥%]")
_WITH_UNIT = re.compile(r"[+-]?[\d.,]+ ?((?:[^\W\d]|[°/]){1,12})")
_SPACE = r" '\u00a0\u2009\u202f\u2019"
_FORMS = {
    mark: re.compile(
        rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:[{other}{_SPACE}]\d{{3}})+|\d+)(?:\{mark}\d*)?|\{mark}\d+)"
        r"(?:[eE][+-]?\d+)?",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}
_GROUPING = {mark: re.compile(rf"[{other}{_SPACE}]") for mark, other in (".,", ",.")}


def _bare(word: str) -> str:
    """The word with plain digits and signs, and without a currency or percent sign."""
    if _UNDECORATED.fullmatch(word):
        return word
    bare = _DECORATION.sub("", word.translate(_PLAIN_SIGNS)).strip()
    if (bare.startswith("(") and bare.endswith(")")) or bare.endswith("-"):  # an accountant's minus
        return "-" + bare.removeprefix("(")[:-1]
    return bare


def number(word: str, mark: str) -> float:
    """The number that `word` shows when `mark` is the decimal mark, or NaN."""
    if not _FORMS[mark].fullmatch(bare := _bare(word)):
        return np.nan
    return float(_GROUPING[mark].sub("", bare).replace(",", "."))


@lru_cache(maxsize=2**14)
def _marks(word: str) -> str:
    """The decimal marks under which the word is a number."""
    bare = _bare(word)
    return "".join([mark for mark, form in _FORMS.items() if form.fullmatch(bare)])


def is_number(word: str) -> bool:
    return _marks(word) != ""


def are_codes(words: Iterable[str]) -> bool:
    """A zero in front, as in the postcode 02134, shows that digits are no amount."""
    return any(len(word) > 3 and word[0] == "0" and word.isdigit() for word in words)


def says_missing(word: str) -> bool:
    return word in MISSING_WORDS or _NO_NUMBER.fullmatch(word) is not None


def sample(column: Column) -> list[str]:
    """Some of the column's words that are not missing, from all along it."""
    step = 1 + len(column.words) // SAMPLE
    return [str(word) for word in column.words[::step][~column.is_missing[::step]].tolist()]


def without_unit(column: Column) -> Column:
    """12 kg as 12, if the whole column has that one unit."""
    words = sample(column) if column.words.dtype == TEXT else []
    units = (match and match[1] for match in map(_WITH_UNIT.fullmatch, words))
    if not (unit := next(units, None)) or any(other != unit for other in units):
        return column
    return Column(np.strings.rstrip(np.strings.replace(column.words, unit, "")), column.codes)


def decimal_mark(words: Iterable[str]) -> str | None:
    """The mark that most of the words need. 1,234 needs neither, since it reads both ways."""
    marks = [*map(_marks, words)]
    lead = marks.count(".") - marks.count(",")
    return None if lead == 0 else "." if lead > 0 else ","


def unclear_number(words: list[str], *, points_too: bool) -> str | None:
    """One such as 1,234, where no word settles the mark. 1.234 matters only beside 950."""
    marked = [word for word in words if ("," in word or "." in word) and is_number(word)]
    if points_too and any(word.isdigit() and len(word) > 1 for word in words):
        return next(iter(marked), None)
    return next((word for word in marked if "," in word), None)


def numbers(column: Column, mark: str) -> Floats:
    """The number that each word shows, or NaN. The column's own decimal mark overrides `mark`."""
    if column.words.dtype != TEXT:
        return column.words.astype(float)
    mark = decimal_mark(sample(column)) or mark
    found, present = np.full(len(column.words), np.nan), ~column.is_missing
    words = (column.words if present.all() else column.words[present]).tolist()
    joined = "".join(words)
    with suppress(ValueError):  # `float` is quick, but takes only plain numbers, and 1_0 for 10
        if "_" not in joined and (mark == "." or "." not in joined):
            plain = words if mark == "." else [word.replace(",", ".") for word in words]
            found[present] = np.fromiter(map(float, plain), float, len(words))
            return found
    found[present] = [number(word, mark) for word in words]
    return found


def row_numbers(column: Column, found: Floats) -> Floats:
    """The number of each row, from that of each word."""
    if column.figures is None:
        return found.take(column.codes)
    in_words = np.flatnonzero(np.isnan(column.figures))
    by_row = column.figures.copy()
    by_row[in_words] = found.take(column.codes[in_words])
    return by_row


def not_a_number(word: str) -> str:
    return tr(
        "{word} is not a number, and this is a column of numbers. Correct it, or leave it empty.",
        word=quote(word),
    )


def strays(column: Column, found: Floats) -> Mask:
    """Which words are neither numbers nor ways to say that the number is missing."""
    stray = np.isnan(found) & ~column.is_missing
    stray[stray] = [not says_missing(word) for word in column.words[stray].tolist()]
    return stray
