"""A world: the attributes and kinds of its items, the items themselves, and the payoffs.

An id is a row of the population, so a rule is a table of kinds by id, and so are an agent's
decisions.
"""

import dataclasses
import hashlib
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bioenv.attribute import MISSING, Attribute
from bioenv.errors import BioenvError, quote
from bioenv.schema import MAX_ATTRIBUTES, MAX_KINDS, Bits, Floats, Ints, Schema, frozen, pack

__all__ = [
    "MAX_ATTRIBUTES",
    "MAX_KINDS",
    "MISSING",
    "Attribute",
    "Bits",
    "Floats",
    "Ints",
    "World",
    "frozen",
    "pack",
]

Payoffs = tuple[tuple[float, ...], ...]  # by kind, then by action

MAX_ROWS = 1_000_000
CHUNK_BYTES = 2**24  # the bits of a larger population are made in pieces


def default_payoffs(n_kinds: int) -> Payoffs:
    """The virus breaks even at an accuracy halfway between guessing and perfection."""
    wrong = round(-4 * (n_kinds + 1) / (n_kinds - 1), 1)
    return tuple(tuple(4.0 if a == k else wrong for a in range(n_kinds)) for k in range(n_kinds))


def as_payoffs(payoffs: ArrayLike, n_kinds: int | None = None) -> Payoffs:
    """A checked square table, of any size unless `n_kinds` is given."""
    try:
        table = np.array(payoffs, dtype=float, ndmin=1)
    except TypeError, ValueError:
        table = np.empty(0)
    side = n_kinds or (len(table) if len(table) > 1 else 3)
    if table.shape != (side, side) or not np.isfinite(table).all():
        raise BioenvError(f"payoffs must be {side} rows (kinds) of {side} finite numbers (actions)")
    return tuple(map(tuple, table.tolist()))


@dataclass(frozen=True, eq=False, repr=False)
class World(Schema):
    values: Ints  # (size, attributes): each item's values by index, or -1 for an unknown one
    weights: Ints | None = None  # how often each item spawns, if not all equally often
    truth: Ints | None = None  # a table's class column
    payoffs: Payoffs = ()
    actions: tuple[str, ...] = ()  # the right action has its kind's index
    name: str = "table"
    kind_column: str = "kind"
    notes: tuple[str, ...] = ()  # what the reader of a table understood
    names: tuple[str, ...] = ()  # of each item, where a table has a column of them
    is_table: bool = False  # it has a class column, or had one before it was made blind

    def __post_init__(self) -> None:
        super().__post_init__()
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

    @property
    def size(self) -> int:
        return len(self.values)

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

    # Names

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
        changes: dict[str, Any] = {"values": values, "truth": truth, "weights": None, "names": ()}
        return World(**self._fields() | changes)

    @cached_property
    def blind(self) -> World:
        """What an agent may know: everything but the class column."""
        return self if self.truth is None else dataclasses.replace(self, truth=None, names=())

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
        return partial(World, **self._fields()), ()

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
