"""A column as its words and a code for each row, so that a word is looked at only once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, repeat
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bioenv.world import Floats, Ints

FEW_WORDS = 5000  # up to here, no word is listed twice
KNOWN_WORDS = 30_011  # while a column is read, only this many words are checked for repeats
MISSING_WORDS = ("", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "NULL", "null")
SPACES = " \u00a0\u200b\ufeff"  # not tabs or line breaks, which give a stray quote away
TEXT = np.dtypes.StringDType()

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Column:
    words: NDArray[Any]  # text without surrounding space, or numbers that were never text
    codes: Ints
    # A large file's measurements skip the words: each row's number is here, and its word is 0.
    # The other rows have NaN here.
    figures: Floats | None = None

    @classmethod
    def of(cls, fields: Any) -> Column:
        """A column held in memory. None and NaN are missing."""
        if str(getattr(fields, "dtype", "")) in ("str", "string", "category"):  # those of pandas
            codes, words = fields.factorize(use_na_sentinel=False)
            return cls.merged(stripped(map(str, words.tolist())), codes)
        array = np.asarray(fields, dtype=object if isinstance(fields, list | tuple) else None)
        if array.dtype.kind in "iuf":
            return cls(*np.unique(array, return_inverse=True))
        builder = ColumnBuilder()
        builder.add(["" if field is None else str(field) for field in array.tolist()])
        return builder.column()

    @classmethod
    def named(cls, names: Sequence[str], codes: ArrayLike) -> Column:
        return cls(np.array(names, TEXT), np.asarray(codes, np.intp))

    @classmethod
    def merged(cls, words: NDArray[Any], codes: Ints, figures: Floats | None = None) -> Column:
        """The column in which words that differed only in their surrounding space are one."""
        if len(words) <= FEW_WORDS and len(set(words.tolist())) < len(words):
            words, places = np.unique(words, return_inverse=True)
            codes = places.astype(codes.dtype).take(codes)
        return cls(words, codes, figures)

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

    @cached_property
    def is_figure(self) -> Mask:
        """Which words are nothing but a plain number, such as -1.5."""
        rest = np.strings.rstrip(self.texts, "0123456789.")
        return ((rest == "") | (rest == "-")) & (rest != self.texts)

    def words_that(self, test: Callable[[str], object]) -> Mask:
        """Which words pass a test that no number passes, so a million need not be tried."""
        passed = self.texts >= "A"
        if len(self.words) <= FEW_WORDS:
            passed |= ~self.is_figure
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
        codes = (used.cumsum() - 1).astype(codes.dtype).take(codes)
        return Column(self.words[used], codes, None if self.figures is None else self.figures[rows])


def stripped(words: Iterable[str]) -> NDArray[Any]:
    return np.array([*map(str.strip, words, repeat(SPACES))], TEXT)


class ColumnBuilder:
    """Collects a column's fields, a block at a time."""

    def __init__(self) -> None:
        self.known: dict[str, int] = defaultdict(count().__next__)  # a new word gets the next code
        self.words: list[NDArray[Any]] = []
        self.codes: list[Ints] = [np.zeros(0, np.uint8)]

    def add(self, fields: Sequence[str]) -> None:
        codes = np.fromiter(map(self.known.__getitem__, fields), np.int32, len(fields))
        self.codes.append(codes.astype(np.min_scalar_type(codes.max(initial=0))))
        if len(self.known) > KNOWN_WORDS:  # an array holds them in a quarter of the memory
            self.words.append(stripped(self.known))
            self.known.clear()

    def column(self) -> Column:
        words = np.concatenate([*self.words, stripped(self.known)])
        return Column.merged(words, np.concatenate(self.codes))
