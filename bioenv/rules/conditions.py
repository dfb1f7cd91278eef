"""Conditions on an item. They combine with `&`, `|`, `^` and `~`.

`str(condition)` is rule text, and `in_words()` is what a player reads. Both parse back.
"""

import functools
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from bioenv.cells import CELL_WORLD
from bioenv.language import later, tr
from bioenv.rules.names import number_text, quoted
from bioenv.world import Attribute, World, frozen

Mask = NDArray[np.bool_]
Values = tuple[int, ...]  # an item, by the index of each value


class Condition(ABC):
    @abstractmethod
    def mask(self, world: World = CELL_WORLD) -> Mask:
        """Whether it holds, for each item of the world."""

    @abstractmethod
    def in_words(self) -> str: ...

    def __and__(self, other: Condition) -> Condition:
        return And.join(self, other)

    def __or__(self, other: Condition) -> Condition:
        return Or.join(self, other)

    def __xor__(self, other: Condition) -> Condition:
        return Xor.join(self, other)

    def __invert__(self) -> Condition:
        return Not(self)


def _column(world: World, attribute: Attribute) -> NDArray[np.integer]:
    return world.by_attribute[world.column(attribute.name)]


def _spoken(attribute: Attribute) -> str:
    """The cells' attributes have words in each language. A table's keep their names."""
    return attribute.title if attribute.wording else quoted(attribute.name)


def _spoken_value(attribute: Attribute, value: int) -> str:
    return attribute.say(value) if attribute.wording else quoted(attribute.say(value))


def _chain(pair: str, texts: list[str]) -> str:
    """The texts, joined by a sentence about two of them."""
    return functools.reduce(lambda first, second: tr(pair, first=first, second=second), texts)


@dataclass(frozen=True)
class Is(Condition):
    """A test: the attribute has one of these values, given by index."""

    attribute: Attribute
    values: frozenset[int]

    def mask(self, world: World = CELL_WORLD) -> Mask:
        # An unknown value is -1, so it reads the last place. It passes only "is not" tests.
        allowed = [value in self.values for value in range(len(self.attribute.values))]
        unknown = 2 * len(self.values) > len(allowed) and not self.attribute.edges
        return np.array([*allowed, unknown]).take(_column(world, self.attribute))

    def __invert__(self) -> Is:
        return Is(self.attribute, frozenset(range(len(self.attribute.values))) - self.values)

    def _shortest(self) -> tuple[bool, list[int]]:
        """Whether the negation is shorter to say, and the values to name."""
        others = (~self).values
        negated = not self.values or 0 < len(others) < len(self.values)
        return negated, sorted(others if negated else self.values)

    def _bounds(self) -> tuple[str, str] | None:
        """For an unbroken run of bands: the edges below and above it, where there are any."""
        low, high = min(self.values, default=0), max(self.values, default=0) + 1
        unbroken, n_bands = len(self.values) == high - low, self.attribute.n_bands
        if not unbroken or high > n_bands or len(self.values) == n_bands:
            return None
        edges = ["", *map(number_text, self.attribute.edges), ""]
        return edges[low], edges[high]

    def __str__(self) -> str:
        name = quoted(self.attribute.name)
        if (bounds := self._bounds()) and not all(bounds):
            return f"{name}>{bounds[0]}" if bounds[0] else f"{name}<={bounds[1]}"
        negated, values = self._shortest()
        names = "|".join(quoted(self.attribute.values[value]) for value in values)
        return f"{name}{'!=' if negated else '='}{names}"

    def in_words(self) -> str:
        name = _spoken(self.attribute)
        if bounds := self._bounds():
            low, high = bounds
            if low and high:
                sentence = later("{attribute} is over {low} and at most {high}")
            elif low:
                sentence = later("{attribute} is over {low}")
            else:
                sentence = later("{attribute} is at most {high}")
            return tr(sentence, attribute=name, low=low, high=high)
        negated, values = self._shortest()
        names = [_spoken_value(self.attribute, value) for value in values]
        if not negated:
            either = _chain(later("{first} or {second}"), names)
            return tr("{attribute} is {value}", attribute=name, value=either)
        if len(names) == 1:
            return tr("{attribute} is not {value}", attribute=name, value=names[0])
        neither = _chain(later("{first} nor {second}"), names)
        return tr("{attribute} is neither {values}", attribute=name, values=neither)


@dataclass(frozen=True)
class Match(Condition):
    """Two attributes have values of the same name or, `by_place`, at the same place in order."""

    first: Attribute
    second: Attribute
    by_place: bool = False

    def mask(self, world: World = CELL_WORLD) -> Mask:
        place_of = {name: place for place, name in enumerate(self.second.values)}
        twins = [
            place if self.by_place else place_of.get(name, -2)
            for place, name in enumerate(self.first.values)
        ]
        wanted = np.array([*twins, -2]).take(_column(world, self.first))  # -2 matches nothing
        return wanted == _column(world, self.second)

    def __str__(self) -> str:
        names = quoted(self.first.name), quoted(self.second.name)
        # After "=", a name that is both a value and an attribute is read as the value.
        is_value = self.first.find(self.second.name) is not None
        return ("~" if self.by_place else " matches " if is_value else "=").join(names)

    def in_words(self) -> str:
        first, second = _spoken(self.first), _spoken(self.second)
        if self.by_place:
            return tr("{first} corresponds to {second}", first=first, second=second)
        return tr("{first} matches {second}", first=first, second=second)


@dataclass(frozen=True)
class Not(Condition):
    part: Condition

    def mask(self, world: World = CELL_WORLD) -> Mask:
        return ~self.part.mask(world)

    def __invert__(self) -> Condition:
        return self.part

    def __str__(self) -> str:
        return f"not ({self.part})"

    def in_words(self) -> str:
        return tr("not ({condition})", condition=self.part.in_words())


@dataclass(frozen=True)
class Junction(Condition):
    parts: tuple[Condition, ...]
    word: ClassVar[str]
    pair: ClassVar[str]
    combine: ClassVar[np.ufunc]

    @classmethod
    def join(cls, *parts: Condition) -> Condition:
        flat = [p for part in parts for p in (part.parts if isinstance(part, cls) else [part])]
        return cls(tuple(flat)) if len(flat) > 1 else flat[0]

    def mask(self, world: World = CELL_WORLD) -> Mask:
        return functools.reduce(self.combine, (part.mask(world) for part in self.parts))

    def __str__(self) -> str:
        texts = (f"({p})" if isinstance(p, Junction) else str(p) for p in self.parts)
        return f" {self.word} ".join(texts)

    def in_words(self) -> str:
        texts = [
            f"({p.in_words()})" if isinstance(p, And | Or) else p.in_words() for p in self.parts
        ]
        return _chain(self.pair, texts)


class And(Junction):
    word, pair, combine = "and", later("{first}, and {second}"), np.logical_and

    def __invert__(self) -> Condition:
        return Or.join(*(~part for part in self.parts))


class Or(Junction):
    word, pair, combine = "or", later("{first}, or {second}"), np.logical_or

    def __invert__(self) -> Condition:
        return And.join(*(~part for part in self.parts))


class Xor(Junction):
    word, combine = "xor", np.logical_xor

    def __invert__(self) -> Condition:
        return Xor.join(*self.parts[:-1], ~self.parts[-1])

    def in_words(self) -> str:
        listed = "; ".join(part.in_words() for part in self.parts)
        if len(self.parts) == 2:
            return tr("exactly one of ({conditions})", conditions=listed)
        return tr("an odd number of ({conditions})", conditions=listed)


@dataclass(frozen=True)
class AtLeast(Condition):
    count: int
    parts: tuple[Condition, ...]

    def mask(self, world: World = CELL_WORLD) -> Mask:
        return np.sum([part.mask(world) for part in self.parts], axis=0) >= self.count

    def __invert__(self) -> Condition:
        return AtLeast(len(self.parts) + 1 - self.count, tuple(~part for part in self.parts))

    def __str__(self) -> str:
        return f"{self.count} of ({', '.join(map(str, self.parts))})"

    def in_words(self) -> str:
        listed = "; ".join(part.in_words() for part in self.parts)
        return tr("at least {count} of ({conditions})", count=self.count, conditions=listed)


@dataclass(frozen=True)
class Nearest(Condition):
    """No other of the rule's prototypes shares more attributes with the item than this one."""

    attributes: tuple[Attribute, ...]
    prototype: Values
    among: tuple[Values, ...]

    def mask(self, world: World = CELL_WORLD) -> Mask:
        return _is_nearest(world, self.among)[self.among.index(self.prototype)]

    def __str__(self) -> str:
        pairs = zip(self.attributes, self.prototype, strict=True)
        return f"nearest({', '.join(quoted(a.values[value]) for a, value in pairs)})"

    def in_words(self) -> str:
        names = map(_spoken_value, self.attributes, self.prototype, strict=True)
        return tr("it is most like ({values})", values=", ".join(names))


@functools.lru_cache(maxsize=1)  # the clauses of one rule ask in turn
def _is_nearest(world: World, prototypes: tuple[Values, ...]) -> Mask:
    columns = np.array(prototypes, dtype=np.int16)[:, :, None]
    shared = np.array([(world.by_attribute == c).sum(axis=0, dtype=np.uint8) for c in columns])
    return frozen(shared == shared.max(axis=0))


def exactly(item_id: int, world: World = CELL_WORLD) -> Condition:
    """The condition that only this item, and any equal to it, meets."""
    pairs = zip(world.attributes, world.values[item_id].tolist(), strict=True)
    return And.join(*(Is(attribute, frozenset({v})) for attribute, v in pairs if v >= 0))
