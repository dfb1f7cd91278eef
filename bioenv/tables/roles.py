"""What each column of a table is for: the class, an attribute, or neither."""

import re
from collections.abc import Sequence

import numpy as np

from bioenv.errors import BioenvError, quote, suggest
from bioenv.language import tr
from bioenv.tables.attributes import tidy
from bioenv.tables.columns import Column
from bioenv.tables.numbers import row_numbers
from bioenv.words import plain
from bioenv.world import Floats

MAX_VALUES = 1000
NAMED_ROWS = 10_000
FEW_ROWS = 8  # in fewer, a different value in every row may be chance

KIND_TITLES = ("kind", "class", "label", "target", "clase", "etiqueta")
_ID_TITLE = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*|#|no\.?|n[º°]|(row|serial)([ _]?(no\.?|number))?|index"
    r"|unnamed: \d+|índice|(.*[ _.-])?names?|nombre|timestamp|marca temporal)|.*[a-z]I[Dd]"
)
_SERIAL_TITLE = re.compile(r"(?i)n\.?[º°].*|n[uú]mero .*|c[oó]digo.*|.*[ _](no\.?|number|code)")
_NOTES_TITLE = re.compile(
    r"(?i)((any|other|additional|further|otr[oa]s|algún) )*"
    r"(notes?|comments?|remarks?|notas?|comentarios?|observaciones)\W*"
)
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}([ T][\d:.]+)?")


def has_id_title(title: str, column: Column) -> bool:
    n_words = int((~column.is_missing).sum())
    return bool(_ID_TITLE.fullmatch(title)) and n_words > min(MAX_VALUES, column.n_present / 2)


def is_free_text(title: str, column: Column) -> bool:
    """Whether a column of words names its rows, dates them or remarks on them."""
    words, n_rows = column.words[~column.is_missing], column.n_present
    all_differ = len(words) >= FEW_ROWS and len(words) > 0.8 * n_rows
    many_differ = len(words) > MAX_VALUES or len(words) > max(30, n_rows / 2)
    are_dates = len(words) >= FEW_ROWS and all(map(_DATE.fullmatch, words[:FEW_ROWS].tolist()))
    return all_differ or many_differ or are_dates or bool(_NOTES_TITLE.fullmatch(title))


def numbers_the_rows(title: str, column: Column, found: Floats) -> bool:
    """Whether a column gives each row a serial number. `found` has the number of each word."""
    if not np.isfinite(found).all() or (found != found.round()).any():
        return False
    if column.figures is None and len(found) < len(column):
        return False
    numbers = row_numbers(column, found)
    counts_rows = numbers.min() in (0, 1) and np.ptp(numbers) == len(column) - 1
    is_serial = _SERIAL_TITLE.fullmatch(title) and (np.diff(numbers) > 0).all()
    is_padded = any(re.match(r"0\d", column[row]) for row in range(min(FEW_ROWS, len(column))))
    is_likely = not title or ((counts_rows or is_serial or is_padded) and len(column) >= FEW_ROWS)
    return bool(is_likely) and len(np.unique(numbers)) == len(column)


def row_names(aside: Sequence[tuple[str, Column]]) -> tuple[str, ...]:
    """What a card calls each row, from a column that was set aside and holds plain names."""
    for title, column in aside:
        if len(column) > NAMED_ROWS or _NOTES_TITLE.fullmatch(title) or column.is_missing.any():
            continue
        words = [tidy(word) for word in column.texts.tolist()]
        if all(word[:1].isalpha() and "@" not in word and len(word) <= 40 for word in words):
            return tuple(words[code] for code in column.codes.tolist())
    return ()


def _find_column(word: str, names: Sequence[str]) -> int | None:
    for key in (str, str.casefold, plain, lambda name: re.sub(r"\W", "", plain(name))):
        if key(word) and key(word) in (keys := [*map(key, names)]):
            return keys.index(key(word))
    return {str(place + 1): place for place in range(len(names))}.get(word.strip())


def named_column(word: str, names: Sequence[str]) -> int:
    """The column that `--kind` or `--ignore` names, or numbers from 1."""
    if (place := _find_column(word, names)) is None:
        problem = tr("no column is named {name}.", name=quote(word))
        raise BioenvError(f"{problem} {suggest(word, names[:40])}")
    return place


def named_columns(words: str | Sequence[str], names: Sequence[str]) -> set[int]:
    """The columns in a list of names, or in a text with commas between them."""
    if not isinstance(words, str):
        return {named_column(str(word), names) for word in words}
    places = set()
    for place, name in enumerate(names):
        if "," in name and f",{name}," in f",{words},":  # a title with commas of its own
            places.add(place)
            words = f",{words},".replace(f",{name},", ",")
    return places | {named_column(word.strip(), names) for word in words.split(",") if word.strip()}


def likeliest_kind(names: Sequence[str], usable: Sequence[int], ignored: set[int]) -> int:
    """A column called something like `class`, or else the last one that could be an attribute."""
    keys = ["" if place in ignored else plain(name) for place, name in enumerate(names)]
    called = [keys.index(title) for title in KIND_TITLES if title in keys]
    return usable[-1] if usable[-1] in called or not called else called[0]
