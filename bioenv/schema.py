"""A world's attributes and kinds: how an item becomes bits, and what everything is called."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bioenv.attribute import Attribute, find_in_any_language
from bioenv.errors import BioenvError, check_number, quote, suggest
from bioenv.language import tr

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bits = NDArray[np.int8]

MAX_ATTRIBUTES = 200
MAX_KINDS = 50
MAX_VALUES = 2**15 - 1  # of one attribute


def frozen(table: NDArray[Any]) -> NDArray[Any]:
    """Make a shared table read-only."""
    table.flags.writeable = False
    return table


def pack(bits: Bits) -> NDArray[Any]:
    """A key for each row of bits, which sorts as the rows do: a number or, past 31, bytes."""
    width = bits.shape[1]
    if width < 32:
        return np.einsum("nb,b->n", bits, 1 << np.arange(width - 1, -1, -1, dtype=np.int32))
    return np.ascontiguousarray(np.packbits(bits, axis=1)).view(f"S{-(-width // 8)}")[:, 0]


@dataclass(frozen=True, eq=False)
class Schema:
    attributes: tuple[Attribute, ...]
    kinds: tuple[str, ...]
    translated: bool = field(default=False, kw_only=True)  # its names are ours, not a user's

    def __post_init__(self) -> None:
        check_number("the number of attributes", len(self.attributes), 1, MAX_ATTRIBUTES)
        check_number("the number of kinds", len(self.kinds), 2, MAX_KINDS)
        check_number("the number of an attribute's values", min(self.sizes), 1)
        check_number("the number of an attribute's values", max(self.sizes), 1, MAX_VALUES)
        if len(self._columns) < len(self.attributes) or len(set(self.kinds)) < len(self.kinds):
            raise BioenvError("a world's attributes need different names, and so do its kinds")

    @property
    def n_kinds(self) -> int:
        return len(self.kinds)

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """How many values each attribute has."""
        return tuple(len(attribute.values) for attribute in self.attributes)

    @cached_property
    def n_bits(self) -> int:
        return sum(self.sizes)

    @cached_property
    def first_bit(self) -> Ints:
        return frozen(np.cumsum((0, *self.sizes[:-1])))

    # Bits

    def encode(self, values: Ints) -> Bits:
        """Each attribute one-hot. An unknown value sets no bit."""
        bits = np.zeros((len(values), self.n_bits), np.int8)
        np.put_along_axis(bits, self.first_bit + np.maximum(values, 0), values >= 0, axis=1)
        return bits

    def decode(self, bits: Bits) -> Ints:
        """The inverse of `encode`."""
        counts = np.add.reduceat(bits, self.first_bit, axis=1, dtype=np.int16)
        if counts.max(initial=0) > 1:
            row = counts.max(axis=1).argmax()
            raise BioenvError(f"row {row} is no cell: each attribute needs exactly one bit set")
        return np.add.reduceat(bits * self._value_of_bit, self.first_bit, 1, np.int16) + counts - 1

    @cached_property
    def _value_of_bit(self) -> Ints:
        return np.concatenate([np.arange(size, dtype=np.int16) for size in self.sizes])

    def as_bits(self, rows: ArrayLike) -> Bits:
        """`rows` as an (n, bits) array of 0 and 1. A single item counts as one row."""
        wanted = f"cells must be rows of {self.n_bits} bits"
        try:
            array = np.atleast_2d(np.asarray(rows))
        except ValueError as error:
            raise BioenvError(f"{wanted}: {error}") from error
        if array.ndim != 2 or array.shape[1] != self.n_bits:
            raise BioenvError(f"{wanted}, not of shape {np.shape(rows)}")
        ones = array == 1
        if np.count_nonzero(ones) + np.count_nonzero(array == 0) != array.size:
            raise BioenvError("a cell's bits must each be 0 or 1")
        return np.ascontiguousarray(ones).view(np.int8)

    def as_kinds(self, kinds: ArrayLike, count: int) -> Ints:
        """`kinds` as `count` indices of this world's kinds."""
        array = np.asarray(kinds)
        if array.shape != (count,):
            raise BioenvError(
                f"{count} cells need {count} kinds, not an array of shape {array.shape}"
            )
        if array.dtype.kind in "iub":
            valid = count == 0 or (array.min() >= 0 and array.max() < self.n_kinds)
        else:
            valid = np.any([array == kind for kind in range(self.n_kinds)], axis=0).all()
        if not valid:
            *first, last = (f"{index} ({kind})" for index, kind in enumerate(self.kinds))
            raise BioenvError(f"a kind must be {', '.join(first)} or {last}")
        return array.astype(np.intp)

    def reads_like(self, other: Schema) -> bool:
        """Whether bits and kinds mean the same in both."""
        return (self.attributes, self.kinds) == (other.attributes, other.kinds)

    # Names

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {attribute.name: index for index, attribute in enumerate(self.attributes)}

    def find_column(self, word: str) -> int | None:
        """The attribute that a person means by `word`, in any of our languages."""
        if word in self._columns:
            return self._columns[word]
        titles = [attribute.wording[0] for attribute in self.attributes if attribute.wording]
        return find_in_any_language(word, list(self._columns), titles)

    def column(self, word: str) -> int:
        column = self.find_column(word)
        if column is None:
            problem = tr("unknown attribute {word}.", word=quote(word))
            raise BioenvError(f"{problem} {suggest(word, map(self.say, self._columns))}")
        return column

    def attribute(self, word: str) -> Attribute:
        return self.attributes[self.column(word)]

    def find_kind(self, word: str) -> int | None:
        """The kind that a person means by `word`, in any of our languages."""
        return find_in_any_language(word, self.kinds, self.kinds if self.translated else ())

    def kind_index(self, word: str) -> int:
        kind = self.find_kind(word)
        if kind is None:
            problem = tr("unknown kind {word}.", word=quote(word))
            raise BioenvError(f"{problem} {suggest(word, map(self.say, self.kinds))}")
        return kind

    def say(self, name: str) -> str:
        """A kind's, action's or attribute's name, as a player reads it."""
        if not self.translated:
            return name
        return self.attribute(name).title if name in self._columns else tr(name)
