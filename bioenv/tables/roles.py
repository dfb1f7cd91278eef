"""What each column of a table is for: the class, an attribute, or neither."""

import re
from collections.abc import Sequence

import numpy as np

from bioenv.errors import BioenvError, quote, suggest
from bioenv.language import tr
from bioenv.tables.attributes import tidy
from bioenv.tables.columns import Column
from bioenv.tables.table import column_name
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
_NOTES_TITLE = re.compile(r"(?i)notes?|comments?|remarks?|notas?|comentarios?|observaciones")


def is_identifier(title: str, column: Column, found: Floats | None) -> bool:
    """Whether a column names its rows or remarks on them. `found` has its numbers, if any."""
    n_words, n_rows = int((~column.is_missing).sum()), column.n_present
    if _ID_TITLE.fullmatch(title) and 2 * n_words > n_rows:
        return True
    if found is None:
        all_differ = n_words >= FEW_ROWS and n_words > 0.8 * n_rows
        many_differ = n_words > MAX_VALUES or n_words > max(30, n_rows / 2)
        return all_differ or many_differ or bool(_NOTES_TITLE.fullmatch(title))
    if n_words < len(column) or not np.isfinite(found).all() or (found != found.round()).any():
        return False
    counts_rows = found.min() in (0, 1) and found.max() - found.min() == len(column) - 1
    is_serial = _SERIAL_TITLE.fullmatch(title) and (np.diff(found[column.codes]) > 0).all()
    is_padded = any(re.match(r"0\d", word) for word in column.texts[:FEW_ROWS].tolist())
    return not title or (bool(counts_rows or is_serial or is_padded) and len(column) >= FEW_ROWS)


def row_names(aside: Sequence[tuple[str, Column]]) -> tuple[str, ...]:
    """What a card calls each row, from a column that was set aside and holds plain names."""
    for title, column in aside:
        if len(column) > NAMED_ROWS or _NOTES_TITLE.fullmatch(title) or column.is_missing.any():
            continue
        words = [tidy(word) for word in column.texts.tolist()]
        if all(word[:1].isalpha() and "@" not in word and len(word) <= 40 for word in words):
            return tuple(words[code] for code in column.codes.tolist())
    return ()


def named_column(word: str, names: Sequence[str]) -> int:
    """The column that `--kind` names, or numbers from 1."""
    for key in (str, str.casefold, plain):
        if key(word) in (keys := [*map(key, names)]):
            return keys.index(key(word))
    by_number = [column_name(place).removeprefix("column_") for place in range(len(names))]
    if word in by_number:
        return by_number.index(word)
    raise BioenvError(
        tr("no column is named {name}.", name=quote(word)) + " " + suggest(word, names[:40])
    )


def likeliest_kind(names: Sequence[str], usable: Sequence[int]) -> int:
    """A column called something like `class`, or else the last one that could be an attribute."""
    keys = [plain(name) for name in names]
    called = [keys.index(title) for title in KIND_TITLES if title in keys]
    return usable[-1] if usable[-1] in called or not called else called[0]
