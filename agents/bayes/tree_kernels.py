"""The loops of `trees`. Split s has the children 2s + 1, where its test holds, and 2s + 2."""

import math
from typing import NamedTuple

from bioenv.jit import compiled
from bioenv.world import Floats, Ints


class Graph(NamedTuple):
    """Many trees in one: a node may have several splits, which are alternatives."""

    counts: Ints  # (nodes, kinds): the labels in each node
    first: Ints  # a node's splits are those from `first` up to `last`
    last: Ints
    parent: Ints  # of each split, like the rest
    test: Ints
    weight: Floats  # its prior, times the number of splits that it stands for
    share: Floats  # of its parent's draws


class Scratch(NamedTuple):
    rows: Ints  # in an order that keeps each node's together
    stack: Ints  # (splits, 3): a split still to be made, and where its rows start and end
    width: Floats  # (splits,): how many trees pass through it
    inside: Ints  # (kinds + 1, tests): the labels of each kind that pass each test, and all
    promise: Floats  # (tests,)


@compiled()
def _partition(rows: Ints, start: int, end: int, holds: Ints) -> int:
    """Move the rows that pass a test to the front, and return where they end."""
    middle = start
    for place in range(start, end):
        row = rows[place]
        rows[place] = rows[middle]
        rows[middle] = row
        middle += holds[row]
    return middle


@compiled()
def _rate_tests(
    counts: Ints, start: int, end: int, holds: Ints, kinds: Ints, guide: Floats, scratch: Scratch
) -> None:
    """How likely the node's labels would be under each test, with a leaf on either side."""
    inside, promise, total = scratch.inside, scratch.promise, scratch.inside[len(counts)]
    for kind in range(len(counts)):
        if counts[kind]:
            inside[kind][:] = 0
    for place in range(start, end):
        row = scratch.rows[place]
        passes, tally = holds[row], inside[kinds[row]]
        for test in range(len(promise)):
            tally[test] += passes[test]
    promise[:], total[:] = 0.0, 0
    for kind in range(len(counts)):
        if counts[kind]:
            for test in range(len(promise)):
                passed = inside[kind, test]
                promise[test] += guide[0, passed] + guide[0, counts[kind] - passed]
                total[test] += passed
    for test in range(len(promise)):
        promise[test] -= guide[1, total[test]] + guide[1, end - start - total[test]]
        if total[test] == 0 or total[test] == end - start:
            promise[test] = -math.inf


@compiled(browser=True)
def grow(
    graph: Graph,
    scratch: Scratch,
    by_row: Ints,
    by_test: Ints,
    kinds: Ints,
    prior: Floats,
    guide: Floats,
    offsets: Floats,
    width: float,
    least_rows: int,
    patience: float,
) -> int:
    """Draw the splits of every node in proportion to their promise, and return their number."""
    n_splits = waiting = split = 0
    start, middle, end, sides = 0, len(kinds), len(kinds), 1
    while True:
        for side in range(sides):
            node = 2 * split + 1 + side if sides == 2 else 0
            low, high = (start, middle) if side == 0 else (middle, end)
            counts = graph.counts[node]
            counts[:] = 0
            for place in range(low, high):
                counts[kinds[scratch.rows[place]]] += 1
            graph.first[node] = graph.last[node] = n_splits
            draws = math.ceil(width**0.6 - 0.3)
            is_pure = counts[kinds[scratch.rows[low]]] == high - low
            if is_pure or high - low < least_rows or n_splits + draws >= len(graph.test):
                continue
            _rate_tests(counts, low, high, by_row, kinds, guide, scratch)
            promise, best = scratch.promise, -math.inf
            for value in promise:
                best = max(best, value)
            if best == -math.inf:
                continue
            greed = 1 / (1 + (high - low) / patience)
            usable = total = 0.0
            for test in range(len(promise)):
                if promise[test] > -math.inf:
                    usable += prior[test]
                promise[test] = prior[test] * math.exp(greed * (promise[test] - best))
                total += promise[test]
            position = offsets[node % len(offsets)]
            for test in range(len(promise)):
                expected = draws * promise[test] / total
                position += expected
                if position >= 1:
                    times = math.floor(position)
                    position -= times
                    graph.parent[n_splits], graph.test[n_splits] = node, test
                    graph.weight[n_splits] = prior[test] / usable / min(expected, 1.0)
                    graph.share[n_splits] = times / draws
                    scratch.width[n_splits] = max(1.0, width * times / draws)
                    task = scratch.stack[waiting]
                    task[0], task[1], task[2] = n_splits, low, high
                    n_splits, waiting = n_splits + 1, waiting + 1
            graph.last[node] = n_splits
        if waiting == 0:
            return n_splits
        waiting -= 1
        task = scratch.stack[waiting]
        split, start, end, sides = task[0], task[1], task[2], 2
        middle = _partition(scratch.rows, start, end, by_test[graph.test[split]])
        width = scratch.width[split]


@compiled(browser=True)
def weigh(
    graph: Graph,
    evidence: Floats,
    as_leaf: Floats,
    chance: Floats,
    split_chance: float,
    caution: Floats,
) -> None:
    """From each node's log evidence as a leaf to that over all the trees that grow from it.

    Also gives the chance that each node is a leaf of the true tree, and each split a part of it.
    """
    for node in range(len(evidence) - 1, -1, -1):
        first, last = graph.first[node], graph.last[node]
        as_leaf[node] = 1.0
        if first == last:
            continue
        best = -math.inf
        for split in range(first, last):
            below = evidence[2 * split + 1] + evidence[2 * split + 2]
            chance[split] = below + math.log(
                split_chance * graph.weight[split] / graph.share[split]
            )
            best = max(best, chance[split])
        total = cautious_total = 0.0
        for split in range(first, last):
            total += graph.share[split] * math.exp(chance[split] - best)
            chance[split] = graph.share[split] * math.exp(caution[node] * (chance[split] - best))
            cautious_total += chance[split]
        grown, stopped = best + math.log(total), evidence[node]
        top = max(grown, stopped)
        evidence[node] = top + math.log(math.exp(grown - top) + math.exp(stopped - top))
        as_leaf[node] = 1 / (1 + math.exp(min(caution[node] * (grown - stopped), 50.0)))
        for split in range(first, last):
            chance[split] *= (1 - as_leaf[node]) / cautious_total
    for split in range(len(chance)):
        parent = graph.parent[split]
        if parent:
            chance[split] *= chance[(parent - 1) // 2]
        as_leaf[2 * split + 1] *= chance[split]
        as_leaf[2 * split + 2] *= chance[split]


@compiled(browser=True)
def descend(
    graph: Graph, stack: Ints, rows: Ints, by_test: Ints, votes: Floats, forecast: Floats
) -> None:
    """Add to each row's forecast the votes of the last nodes that it reaches.

    A split whose test is -1 is passed over.
    """
    waiting = split = 0
    start, middle, end, sides = 0, len(rows), len(rows), 1
    while True:
        for side in range(sides):
            node = 2 * split + 1 + side if sides == 2 else 0
            low, high = (start, middle) if side == 0 else (middle, end)
            if low == high:
                continue
            before = waiting
            for below in range(graph.first[node], graph.last[node]):
                if graph.test[below] >= 0:
                    stack[waiting, 0], stack[waiting, 1], stack[waiting, 2] = below, low, high
                    waiting += 1
            if waiting == before:
                for kind in range(len(forecast)):
                    totals, vote = forecast[kind], votes[node, kind]
                    for place in range(low, high):
                        totals[rows[place]] += vote
        if waiting == 0:
            return
        waiting -= 1
        split, start, end, sides = stack[waiting, 0], stack[waiting, 1], stack[waiting, 2], 2
        middle = _partition(rows, start, end, by_test[graph.test[split]])


@compiled(browser=True)
def hand_down(graph: Graph, votes: Floats) -> None:
    """Move each node's votes to the children of its first split, which share out its rows."""
    for node in range(len(votes)):
        for split in range(graph.first[node], graph.last[node]):
            if graph.test[split] >= 0:
                for kind in range(votes.shape[1]):
                    votes[2 * split + 1, kind] += votes[node, kind]
                    votes[2 * split + 2, kind] += votes[node, kind]
                break
