"""A task: the labels that an agent learns from, and the rule that scores it."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, check_number
from bioenv.files import PathLike
from bioenv.labels import Labels, read_labels
from bioenv.rules import ClassColumn, Rule, parse_rule
from bioenv.rules.inference import infer_rule
from bioenv.splits import check_split, draw_from, families_in
from bioenv.tables import read_world
from bioenv.world import Floats, Ints, World, frozen

N_LABELS = 15
_MAX_DRAWS = 2000


@dataclass(frozen=True)
class Task:
    rule: Rule
    labels: Labels
    name: str = ""  # FAMILY:SEED, for a generated rule
    inferred: bool = False  # the rule was taken from the labels, so it flatters a rule learner

    @property
    def family(self) -> str:
        return self.name.partition(":")[0]

    @property
    def world(self) -> World:
        return self.rule.world

    @cached_property
    def weights(self) -> Floats:
        """Each item's share of a score. On a table, the rows that the agent is given have none."""
        if self.world.truth is None:
            return self.world.share
        weights = self.world.share.copy()
        weights[self._given_rows()] = 0
        if not weights.any():
            raise BioenvError(
                f"every row of {self.world.name} is among the labels, so none is left to score"
            )
        return frozen(weights / weights.sum())

    def _given_rows(self) -> list[int]:
        """The rows that are labels, or that labels from another file repeat.

        Where many rows look alike, as a ship's passengers do, an equal row in a training file is
        someone else. It is the same row only if the whole file is a part of this table, or if no
        two rows of either are alike.
        """
        if self.labels.world == self.world:
            return list(self.labels.cells)
        keys = self.labels.world.keys[list(self.labels.cells)]
        equal = np.flatnonzero(np.isin(self.world.keys, keys))
        if all(len(np.unique(k)) == len(k) for k in (keys, self.world.keys)):
            return equal.tolist()
        unmatched, rows = Counter(zip(keys.tolist(), self.labels.kinds, strict=True)), []
        pairs = zip(self.world.keys[equal].tolist(), self.rule.kinds[equal].tolist(), strict=True)
        for row, pair in zip(equal.tolist(), pairs, strict=True):
            if unmatched[pair]:
                unmatched[pair] -= 1
                rows.append(row)
        return rows if len(rows) == len(self.labels) else []


def default_count(world: World) -> int:
    """15 labels, or fewer where that would leave under a third of the world unseen."""
    return max(2, min(N_LABELS, 2 * len(world.spawnable) // 3))


def label_count(world: World, count: int | None, name: str = "the number of labels") -> int:
    """The count, checked, or the default. A table keeps one row unlabelled."""
    count = default_count(world) if count is None else count
    check_number(name, count, 2, len(world.spawnable) - (world.truth is not None), whole=True)
    return int(count)


def kinds_to_show(rule: Rule, count: int) -> int:
    """Labels show every kind of a rule. A table's need show two, so that rare kinds stay rare."""
    return min(2 if isinstance(rule, ClassColumn) else count, int(np.count_nonzero(rule.shares)))


def draw_labels(rule: Rule, rng: np.random.Generator, count: int | None = None) -> Labels:
    """Distinct spawned items that show the kinds of the rule, labelled by it."""
    count = label_count(rule.world, count)
    wanted, best = kinds_to_show(rule, count), Labels()
    for _ in range(_MAX_DRAWS):
        cells = rule.world.spawn_distinct(rng, count)
        labels = Labels(tuple(cells.tolist()), tuple(rule.kinds[cells].tolist()), rule.world)
        best = max(best, labels, key=lambda drawn: len(set(drawn.kinds)))
        if len(set(best.kinds)) >= wanted:
            break
    return best


def mislabel(kinds: Ints, n_kinds: int, noise: float, rng: np.random.Generator) -> Ints:
    """With probability `noise`, each kind is replaced by one of the others."""
    check_number("noise", noise, 0, 1)
    if noise == 0:
        return kinds
    wrong = rng.random(np.shape(kinds)) < noise
    return (kinds + wrong * rng.integers(1, n_kinds, np.shape(kinds))) % n_kinds


def draw_task(
    seed: int,
    index: int = 0,
    *,
    count: int | None = None,
    rule: str | Rule | None = None,
    world: World = CELL_WORLD,
    split: str | None = "train",
    noise: float = 0.0,
) -> Task:
    """Task number `index` of the seed's series in a split, whose families take turns.

    `split=None` draws from all the families' rules. With a `rule`, or on a table, only the
    labelled items are drawn. `noise` is the chance that a label is wrong.
    """
    check_number("seed", seed, 0, whole=True)
    check_number("index", index, 0, whole=True)
    check_split(split)
    world = read_world(world)
    rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(index,)))
    if rule is None and world.truth is None:
        families = families_in(split, world)
        truth, name = draw_from(split, families[index % len(families)], rng, world)
    else:
        truth, name = parse_rule(rule, world), ""
    labels = draw_labels(truth, rng, count)
    kinds = mislabel(labels.y, truth.world.n_kinds, noise, rng)
    return Task(truth, replace(labels, kinds=tuple(kinds.tolist())), name)


def make_task(
    rule: str | Rule | None = None,
    labels: PathLike | Labels | None = None,
    seed: int = 0,
    world: World = CELL_WORLD,
    split: str | None = "train",
) -> Task:
    """The task that `--rule`, `--labels`, `--seed` and `--world` describe. The rest is made up."""
    if labels is None:
        return draw_task(seed, rule=rule, world=world, split=split)
    world = read_world(world)
    given = read_labels(labels, world)
    if rule is None and world.truth is None:
        return Task(infer_rule(given), given, inferred=True)
    return Task(parse_rule(rule, world), given)
