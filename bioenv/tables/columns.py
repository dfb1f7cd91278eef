"""A column as its words and a code for each row, so that a word is looked at only once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, repeat
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bioenv.world import Ints

FEW_WORDS = 5000  # up to here, no word is listed twice
MISSING_WORDS = ("", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "NULL", "null")
SPACES = " \u00a0\u200b\ufeff"  # not tabs or line breaks, which give a stray quote away
TEXT = np.dtypes.StringDType()

Mask = NDArray[np.bool_]
Piece = tuple[list[str], Ints]  # words, and each row's index into them


@dataclass(frozen=True, eq=False)
class Column:
    words: NDArray[Any]  # text without surrounding space, or numbers that were never text
    codes: Ints

    @classmethod
    def of(cls, fields: ArrayLike) -> Column:
        """A column held in memory. None and NaN are missing."""
        array = np.asarray(fields, dtype=object if isinstance(fields, list | tuple) else None)
        if array.dtype.kind in "iuf":
            return cls(*np.unique(array, return_inverse=True))
        builder = ColumnBuilder()
        builder.add(piece_of(["" if field is None else str(field) for field in array.tolist()]))
        return builder.column()

    @classmethod
    def named(cls, names: Sequence[str], codes: ArrayLike) -> Column:
        return cls(np.array(names, TEXT), np.asarray(codes, np.intp))

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, row: int) -> str:
        return str(self.words[self.codes[row]])

    @cached_property
    def texts(self) -> NDArray[Any]:
        return self.words.astype(TEXT, copy=False)

    @cached_property
    def counts(self) -> Ints:
        """How many rows hold each word."""
        return np.bincount(self.codes, minlength=len(self.words))

    @cached_property
    def is_missing(self) -> Mask:
        """For each word."""
        if self.words.dtype != TEXT:
            return np.isnan(self.words)
        missing = np.strings.str_len(self.words) <= max(map(len, MISSING_WORDS))
        missing[missing] = [word in MISSING_WORDS for word in self.words[missing].tolist()]
        return missing

    @property
    def n_present(self) -> int:
        """How many rows are not missing."""
        return len(self) - int(np.count_nonzero(self.rows_with(self.is_missing)))

    @property
    def is_empty(self) -> bool:
        return bool((self.texts == "").all())

    def words_that(self, test: Callable[[str], object]) -> Mask:
        """Which words pass a test that no number passes, so a million need not be tried."""
        passed = (self.texts >= "A") | (len(self.words) <= FEW_WORDS)
        passed[passed] = [bool(test(word)) for word in self.texts[passed].tolist()]
        return passed

    def rows_with(self, chosen: Mask) -> Mask:
        """Which rows hold one of the chosen words."""
        if chosen.all() or not chosen.any():
            return np.full(len(self), chosen.any())
        return chosen.take(self.codes)

    def first_row_with(self, chosen: Mask) -> int:
        return int(self.rows_with(chosen).argmax())

    def keep(self, rows: Mask) -> Column:
        codes = self.codes[rows]
        used = np.bincount(codes, minlength=len(self.words)) > 0
        return Column(self.words[used], (used.cumsum() - 1).astype(codes.dtype).take(codes))


def piece_of(fields: Sequence[str]) -> Piece:
    index = dict(zip(dict.fromkeys(fields), count()))
    return list(index), np.fromiter(map(index.__getitem__, fields), np.intp, len(fields))


class ColumnBuilder:
    """Joins pieces. Once a column proves to have many words, it stops looking for repeats."""

    def __init__(self) -> None:
        self.index: dict[str, int] = {}
        self.later_words: list[NDArray[Any]] = []
        self.codes: list[Ints] = []
        self.n_words = 0

    def add_words(self, raw_words: list[str]) -> Ints:
        """The code of each word."""
        words = [*map(str.strip, raw_words, repeat(SPACES))]
        if self.n_words <= FEW_WORDS:
            places = np.array([self.index.setdefault(word, len(self.index)) for word in words])
            self.n_words = len(self.index)
        else:
            self.later_words.append(np.array(words, TEXT))
            places = np.arange(self.n_words, self.n_words + len(words))
            self.n_words += len(words)
        return places.astype(np.min_scalar_type(self.n_words))

    def add(self, piece: Piece) -> None:
        self.codes.append(self.add_words(piece[0]).take(piece[1]))

    def add_blanks(self, n_rows: int) -> None:
        if n_rows:
            self.add(([""], np.zeros(n_rows, np.intp)))

    def column(self) -> Column:
        words = np.concatenate([np.array([*self.index], TEXT), *self.later_words])
        return Column(words, np.concatenate([np.zeros(0, np.uint8), *self.codes]))
