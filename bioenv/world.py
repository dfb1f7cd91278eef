"""A world: the attributes and kinds of its items, the items themselves, and the payoffs.

An id is a row of the population, so a rule is a table of kinds by id, and so are an agent's
decisions.
"""

from __future__ import annotations

import dataclasses
import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bioenv.attribute import MISSING, Attribute, find_in_any_language
from bioenv.errors import BioenvError, check_number, quote, suggest
from bioenv.language import tr

__all__ = ["MISSING", "Attribute", "Bits", "Floats", "Ints", "World", "frozen", "pack"]

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bits = NDArray[np.int8]
Payoffs = tuple[tuple[float, ...], ...]  # by kind, then by action

MAX_ATTRIBUTES = 200
MAX_KINDS = 50
MAX_VALUES = 2**15 - 1  # of one attribute
MAX_ROWS = 1_000_000
CHUNK_BYTES = 2**24  # the bits of a larger population are made in pieces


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


def default_payoffs(n_kinds: int) -> Payoffs:
    """The virus breaks even at an accuracy halfway between guessing and perfection."""
    wrong = round(-4 * (n_kinds + 1) / (n_kinds - 1), 1)
    return tuple(tuple(4.0 if a == k else wrong for a in range(n_kinds)) for k in range(n_kinds))


def as_payoffs(payoffs: ArrayLike, n_kinds: int | None = None) -> Payoffs:
    """A checked square table, of any size unless `n_kinds` is given."""
    try:
        table = np.array(payoffs, dtype=float, ndmin=1)
    except (TypeError, ValueError):
        table = np.empty(0)
    side = n_kinds or (len(table) if len(table) > 1 else 3)
    if table.shape != (side, side) or not np.isfinite(table).all():
        raise BioenvError(f"payoffs must be {side} rows (kinds) of {side} finite numbers (actions)")
    return tuple(map(tuple, table.tolist()))


@dataclass(frozen=True, eq=False, repr=False)
class World:
    attributes: tuple[Attribute, ...]
    kinds: tuple[str, ...]
    values: Ints  # (size, attributes): each item's values by index, or -1 for an unknown one
    weights: Ints | None = None  # how often each item spawns, if not all equally often
    truth: Ints | None = None  # a table's class column
    payoffs: Payoffs = ()
    actions: tuple[str, ...] = ()  # the right action has its kind's index
    name: str = "table"
    kind_column: str = "kind"
    notes: tuple[str, ...] = ()  # what the reader of a table understood
    translated: bool = False  # the kinds and actions are our words, not a user's
    names: tuple[str, ...] = ()  # of each item, where a table has a column of them
    is_table: bool = False  # it has a class column, or had one before it was made blind

    def __post_init__(self) -> None:
        check_number("the number of attributes", len(self.attributes), 1, MAX_ATTRIBUTES)
        check_number("the number of kinds", len(self.kinds), 2, MAX_KINDS)
        check_number("the number of an attribute's values", min(self.sizes), 1)
        check_number("the number of an attribute's values", max(self.sizes), 1, MAX_VALUES)
        if len(self._columns) < len(self.attributes) or len(set(self.kinds)) < len(self.kinds):
            raise BioenvError("a world's attributes need different names, and so do its kinds")
        checked: dict[str, Any] = {
            "values": frozen(self._as_values(self.values)),
            "payoffs": as_payoffs(
                self.payoffs if len(self.payoffs) else default_payoffs(self.n_kinds), self.n_kinds
            ),
            "actions": self.actions or self.kinds,
        }
        size = len(self.values)
        if self.truth is not None:
            checked["is_table"] = True
            checked["truth"] = frozen(self.as_kinds(self.truth, size).astype(np.int8))
        if self.weights is not None:
            weights = checked["weights"] = frozen(np.array(self.weights, dtype=np.int64))
            if weights.shape != (size,) or weights.min(initial=0) < 0 or not weights.any():
                raise BioenvError("a world needs one weight of 0 or more for each item")
        vars(self).update(checked)

    def _as_values(self, values: ArrayLike) -> Ints:
        table = np.asarray(values)
        if table.size == 0:
            return np.empty((0, len(self.attributes)), np.int16)
        if (
            table.dtype.kind not in "iu"
            or table.shape[1:] != (len(self.attributes),)
            or table.min() < -1
            or (table.max(axis=0) >= self.sizes).any()
        ):
            raise BioenvError("each item needs the index of one value for each attribute")
        return np.ascontiguousarray(table, dtype=np.int16).view()

    # Sizes and tables

    @property
    def size(self) -> int:
        return len(self.values)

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

    @cached_property
    def by_attribute(self) -> Ints:
        """`values` transposed, so that a test reads one run of memory."""
        return frozen(np.ascontiguousarray(self.values.T))

    # Spawning

    @cached_property
    def tickets(self) -> Ints:
        """A spawn is a uniform draw from these ids."""
        ids = np.arange(self.size)
        return frozen(ids if self.weights is None else np.repeat(ids, self.weights.astype(np.intp)))

    @cached_property
    def share(self) -> Floats:
        """How often each item spawns."""
        return frozen(np.bincount(self.tickets, minlength=self.size) / len(self.tickets))

    @cached_property
    def spawnable(self) -> Ints:
        return frozen(np.flatnonzero(self.share))

    def spawn(self, rng: np.random.Generator, shape: int | tuple[int, ...]) -> Ints:
        """The ids of items as the body spawns them."""
        return self.tickets[rng.integers(len(self.tickets), size=shape)]

    def spawn_distinct(self, rng: np.random.Generator, count: int) -> Ints:
        """The ids of the first `count` different items that spawn."""
        shares = None if self.weights is None else self.share
        return rng.choice(self.size, size=count, replace=False, p=shares)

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

    @cached_property
    def bits(self) -> Bits:
        """The whole population. For a world that may be large, use `bits_of`."""
        return frozen(self.encode(self.values))

    def bits_of(self, ids: ArrayLike) -> Bits:
        rows = np.asarray(ids, dtype=np.intp)
        if self.size * self.n_bits <= CHUNK_BYTES:
            return self.bits.take(rows, axis=0)
        return self.encode(self.values[rows.ravel()]).reshape(*rows.shape, self.n_bits)

    def chunks(self, ids: ArrayLike | None = None) -> list[Ints]:
        """The ids, or all of them, in pieces whose bits fit in a few megabytes."""
        rows = np.arange(self.size) if ids is None else np.asarray(ids, dtype=np.intp)
        step = max(1, CHUNK_BYTES // 4 // self.n_bits)
        return [rows[start : start + step] for start in range(0, max(len(rows), 1), step)]

    @cached_property
    def keys(self) -> NDArray[Any]:
        """The `pack` of each item, so equal items have equal keys."""
        return frozen(np.concatenate([pack(self.bits_of(ids)) for ids in self.chunks()]))

    @cached_property
    def _index(self) -> tuple[NDArray[Any], Ints]:
        return np.unique(self.keys, return_index=True)

    def ids_of(self, X: ArrayLike) -> Ints:
        """The id of the first item that each row of bits encodes."""
        wanted, (keys, ids) = pack(self.as_bits(X)), self._index
        places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        wrong = np.flatnonzero(keys[places] != wanted)
        if len(wrong):
            raise BioenvError(
                f"row {wrong[0]} is no cell of this world: each attribute needs exactly one bit set"
            )
        return ids[places]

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
            raise BioenvError(f"{problem} {suggest(word, self._columns)}")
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

    def item(self, item_id: int) -> tuple[str, ...]:
        """The names of an item's values."""
        pairs = zip(self.attributes, self.values[item_id].tolist(), strict=True)
        return tuple(a.values[value] if value >= 0 else MISSING for a, value in pairs)

    def describe(self, item_id: int) -> str:
        return (" " if self.translated else ", ").join(self.item(item_id))

    # Related worlds

    def _fields(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    def with_rows(self, values: ArrayLike, truth: ArrayLike | None = None) -> World:
        """The same attributes, kinds and payoffs, over other items."""
        changes = {"values": values, "truth": truth, "weights": None, "names": ()}
        return World(**self._fields() | changes)

    @cached_property
    def blind(self) -> World:
        """What an agent may know: everything but the class column."""
        return self if self.truth is None else dataclasses.replace(self, truth=None, names=())

    def reads_like(self, other: World) -> bool:
        """Whether bits and kinds mean the same in both."""
        return (self.attributes, self.kinds) == (other.attributes, other.kinds)

    # Identity and storage

    @cached_property
    def fingerprint(self) -> str:
        """Equal for worlds that behave alike, whatever they are called."""
        digest = hashlib.sha256(repr((self.attributes, self.kinds, self.payoffs)).encode())
        for table in (self.values, self.weights, self.truth):
            digest.update(b"-" if table is None else table.tobytes())
        return digest.hexdigest()

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, World) and self.fingerprint == other.fingerprint)

    def __hash__(self) -> int:
        return hash((self.kinds, self.values.shape))

    def __deepcopy__(self, memo: object) -> World:
        return self

    def __reduce__(self) -> str | tuple[Any, ...]:
        return World, tuple(self._fields().values())

    def __repr__(self) -> str:
        counts = f"{self.size:,} items, {len(self.attributes)} attributes, {self.n_kinds} kinds"
        return f"<World {self.name}: {counts}>"

    def to_dict(self, rows: bool = True) -> dict[str, Any]:
        """The world as plain data for JSON, with or without its items."""
        fields = (self if rows else self.with_rows([]))._fields()
        del fields["translated"]
        fields["attributes"] = [
            {"name": a.name, "values": a.values, "edges": a.edges} for a in self.attributes
        ]
        return {k: v.tolist() if isinstance(v, np.ndarray) else v for k, v in fields.items()}

    @staticmethod
    def from_dict(document: Any) -> World:
        """The inverse of `to_dict`, for data that may be damaged."""
        try:
            name, kind_column = _texts([document["name"], document["kind_column"]])
            world = World(
                attributes=tuple(map(_attribute, document["attributes"])),
                values=document["values"],
                weights=document["weights"],
                truth=document["truth"],
                payoffs=document["payoffs"],
                name=name,
                kind_column=kind_column,
                kinds=_texts(document["kinds"]),
                actions=_texts(document["actions"]),
                notes=_texts(document["notes"]),
                names=_texts(document["names"]),
                is_table=bool(document["is_table"]),
            )
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            raise BioenvError(f"the world is damaged: {error}") from error
        total_weight = 0 if world.weights is None else sum(world.weights.tolist())
        fits = len(world.actions) == world.n_kinds and len(world.names) in (0, world.size)
        if not fits or total_weight > 10 * MAX_ROWS:
            raise BioenvError("the world is damaged: its actions, names or weights do not fit it")
        return world


def _texts(items: Any) -> tuple[str, ...]:
    if isinstance(items, str) or not all(isinstance(item, str) for item in items):
        raise TypeError("a name is not text")
    return tuple(items)


def _attribute(document: Any) -> Attribute:
    (name,), edges = _texts([document["name"]]), tuple(map(float, document["edges"]))
    attribute = Attribute(name, _texts(document["values"]), edges)
    if edges and not (
        np.isfinite(edges).all()
        and (np.diff(edges) > 0).all()
        and len(attribute.values) - attribute.n_bands in (0, 1)
    ):
        raise ValueError(f"the bands of {quote(name)} do not fit its values")
    return attribute
