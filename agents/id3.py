"""ID3: a decision tree with one branch for each value, grown by information gain."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bioenv.learning.agent import Learner
from bioenv.learning.insight import TreeView
from bioenv.world import Bits, Floats, Ints, World

LEAF = -1


@dataclass(kw_only=True, eq=False)
class ID3(Learner):
    """`print(agent)` shows the tree. Its nodes are rows of three arrays, and the root is row 0."""

    def _learn(self, bits: Bits, kinds: Ints) -> None:
        self.restore(grow(self.world, self.world.decode(bits), kinds))

    def _probabilities(self, bits: Bits) -> Floats:
        """The kinds' shares in the last node, on each row's way down, that any label reached."""
        values = self.world.decode(bits)
        nodes, rows = np.zeros(len(values), np.intp), np.arange(len(values))
        while len(rows := rows[self._column[nodes[rows]] != LEAF]):
            value = values[rows, self._column[nodes[rows]]]
            child = self._first_child[nodes[rows]] + value
            goes_on = (value >= 0) & (self._sizes[child] > 0)
            rows = rows[goes_on]
            nodes[rows] = child[goes_on]
        return self._counts[nodes] / self._sizes[nodes, None]

    def state(self) -> dict[str, NDArray[Any]]:
        return {"column": self._column, "first_child": self._first_child, "counts": self._counts}

    def restore(self, state: dict[str, NDArray[Any]]) -> None:
        self._column, self._first_child = state["column"], state["first_child"]
        self._counts = state["counts"].reshape(len(self._column), self.world.n_kinds)
        self._sizes = self._counts.sum(axis=1)
        forks = np.flatnonzero(self._column != LEAF)
        ends = self._first_child[forks] + np.take(self.world.sizes, self._column[forks])
        if (self._first_child[forks] <= forks).any() or (ends > len(self._column)).any():
            raise ValueError("the nodes do not form a tree")

    def explain(self) -> TreeView:
        self._require_fit()
        return self._view(0, 0)

    def _view(self, node: int, kind_above: int) -> TreeView:
        counts = tuple(self._counts[node].tolist())
        kind = counts.index(max(counts)) if any(counts) else kind_above
        if self._column[node] == LEAF:
            return TreeView(kind, counts, kind_names=self.world.kinds)
        attribute = self.world.attributes[self._column[node]]
        children = enumerate(attribute.values, self._first_child[node])
        branches = tuple([(value, self._view(child, kind)) for child, value in children])
        return TreeView(kind, counts, attribute.name, branches, self.world.kinds)

    def _repr_html_(self) -> str | None:
        from bioenv.notebook import as_html

        return None if self.labelled_ is None else str(as_html(self.explain()))

    def __str__(self) -> str:
        return repr(self) if self.labelled_ is None else str(self.explain())


def grow(world: World, values: Ints, kinds: Ints) -> dict[str, NDArray[Any]]:
    """Split every node whose labels are of several kinds, for as long as an attribute can."""
    # A row for each bit and one for unknown values, and a column for each kind.
    squares = np.where(values < 0, world.n_bits, world.first_bit + values).astype(np.int32)
    squares = squares * world.n_kinds + kinds.astype(np.int32)[:, None]
    counts = [np.bincount(kinds, minlength=world.n_kinds)[None]]
    forks, n_nodes = [], 1
    waiting = [(0, np.arange(len(kinds)))] if np.count_nonzero(counts[0]) > 1 else []
    while waiting:
        node, rows = waiting.pop()
        table = np.bincount(squares[rows].ravel(), minlength=(world.n_bits + 1) * world.n_kinds)
        table = table.reshape(-1, world.n_kinds)[:-1]
        column = best_attribute(table, world.first_bit)
        if column == LEAF:
            continue
        children = table[world.first_bit[column] :][: world.sizes[column]].copy()
        for value in np.flatnonzero(children.max(axis=1) < children.sum(axis=1)).tolist():
            waiting.append((n_nodes + value, rows[values[rows, column] == value]))
        forks.append((node, column, n_nodes))
        counts.append(children)
        n_nodes += len(children)
    columns, first_children = np.full(n_nodes, LEAF), np.zeros(n_nodes, np.intp)
    for node, column, first_child in forks:
        columns[node], first_children[node] = column, first_child
    return {"column": columns, "first_child": first_children, "counts": np.concatenate(counts)}


def best_attribute(table: Ints, first_bit: Ints) -> int:
    """The greatest gain leaves the least entropy. `table` counts the labels by value and kind."""
    sizes = table.sum(axis=1)
    entropies = np.add.reduceat(_x_log_x(sizes) - _x_log_x(table).sum(axis=1), first_bit)
    divides = np.add.reduceat(sizes > 0, first_bit, dtype=np.intp) > 1
    # Rounding lets true ties go to the first.
    return int(np.where(divides, entropies.round(7), np.inf).argmin()) if divides.any() else LEAF


def _x_log_x(counts: Ints) -> Floats:
    return np.log2(np.maximum(counts, 1.0)) * counts
