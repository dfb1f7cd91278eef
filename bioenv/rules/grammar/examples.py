"""Labelled rows, in the form that inference reads."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bioenv.rules.conditions import Mask
from bioenv.rules.grammar.rowsets import RowSets, to_sets
from bioenv.world import Ints, World


class Group(NamedTuple):
    kinds: frozenset[int]
    size: int
    rows: RowSets


@dataclass(frozen=True, eq=False)
class Examples:
    values: Ints  # (rows, attributes)
    possible: Mask  # (kinds, rows): one kind for a label, several where a reward leaves doubt

    @staticmethod
    def of(world: World, values: Ints, kinds: Ints) -> Examples:
        """The same for any order of the labels.

        In a table each row is evidence of its own. Elsewhere a repeat says nothing of the rule, so
        an item counts once, with its most frequent kind.
        """
        order = np.lexsort((kinds, *values.T[::-1]))
        values, kinds = values[order], kinds[order]
        if len(values) > 1 and not world.is_table:
            is_new = np.concatenate([[True], (values[1:] != values[:-1]).any(axis=1)])
            votes = np.zeros((np.count_nonzero(is_new), world.n_kinds), np.int32)
            np.add.at(votes, (is_new.cumsum() - 1, kinds), 1)
            values, kinds = values[is_new], votes.argmax(axis=1)
        return Examples(values, kinds == np.arange(world.n_kinds)[:, None])

    @staticmethod
    def none(world: World) -> Examples:
        return Examples.of(world, world.values[:0], np.empty(0, np.intp))

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def kinds(self) -> Ints:
        return self.possible.argmax(axis=0)

    @cached_property
    def totals(self) -> Ints:
        """How many rows may be of each kind."""
        return self.possible.sum(axis=1)

    @cached_property
    def sets(self) -> RowSets:
        return to_sets(self.possible)

    def take(self, rows: Ints | slice) -> Examples:
        return Examples(self.values[rows], self.possible[:, rows])

    def in_pieces(self, size: int) -> list[Examples]:
        starts = range(0, max(len(self), 1), size)
        return [self.take(slice(start, start + size)) for start in starts]

    def joined(self, more: Examples, world: World) -> Examples:
        """With later evidence. Outside a table, it narrows what was known of an item, or else
        replaces it."""
        values = np.concatenate([self.values, more.values])
        possible = np.concatenate([self.possible, more.possible], axis=1)
        if world.is_table:
            return Examples(values, possible)
        row_of: dict[bytes, int] = {}
        for row, item in enumerate(map(np.ndarray.tobytes, values)):
            if item in row_of and (both := possible[:, row_of[item]] & possible[:, row]).any():
                possible[:, row] = both
            row_of[item] = row
        return Examples(values, possible).take(np.fromiter(row_of.values(), np.intp))

    def shuffled(self) -> Examples:
        """In a random order that is always the same."""
        return self.take(np.random.default_rng(0).permutation(len(self)))

    def sample(self, most: int) -> Examples:
        """All the rows, or a fixed sample of them if there are too many."""
        return self if len(self) <= most else self.shuffled().take(slice(most))

    @property
    def certain(self) -> Examples:
        """The rows whose kind is known."""
        is_certain = self.possible.sum(axis=0) == 1
        return self if is_certain.all() else self.take(is_certain.nonzero()[0])

    @cached_property
    def groups(self) -> list[Group]:
        """The rows of each kind in turn, and then those of each set of kinds that is in doubt."""
        sets = np.eye(len(self.possible), dtype=bool)
        if (in_doubt := self.possible.sum(axis=0) > 1).any():
            sets = np.concatenate([sets, np.unique(self.possible.T[in_doubt], axis=0)])
        members = (sets[:, :, None] == self.possible).all(axis=1)
        kinds = (frozenset(row.nonzero()[0].tolist()) for row in sets)
        return list(map(Group, kinds, members.sum(axis=1).tolist(), to_sets(members), strict=True))
