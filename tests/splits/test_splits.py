import hashlib
import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bioenv
from bioenv.cells import CELL_WORLD, SPAWNABLE
from bioenv.rules import FAMILIES, ClassColumn
from bioenv.splits import SPLITS, families_in, split_of, split_of_kinds
from bioenv.splits.concepts import CONCEPTS

PARTS = SPLITS[:3]


def division(rule):
    """The rule's kinds, renamed in the order in which they first appear."""
    kinds = rule.kinds[rule.world.spawnable].tolist()
    order = list(dict.fromkeys(kinds))
    return tuple(map(order.index, kinds))


def digest(tasks):
    parts = [(t.name, t.labels.cells, t.labels.kinds, t.rule.kinds.tolist()) for t in tasks]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def test_no_division_is_in_two_splits():
    train, validation, test, outside = (
        {division(bioenv.draw_task(seed, index, split=split).rule) for index in range(200)}
        for seed, split in enumerate(SPLITS)
    )
    assert min(map(len, (train, validation, test, outside))) > 130
    assert not train & validation
    assert not (train | validation) & (test | outside)


@given(st.sampled_from(list(FAMILIES)), st.integers(0, 10**6), st.permutations(range(3)))
def test_neither_the_names_of_kinds_nor_cells_that_never_spawn_count(family, seed, names):
    rule = bioenv.parse_rule(f"{family}:{seed}")
    kinds = np.zeros(CELL_WORLD.size, int)
    kinds[SPAWNABLE] = np.take(names, rule.kinds[SPAWNABLE])
    assert split_of_kinds(kinds) == split_of(rule)


def test_the_divisions_of_single_stay_where_they_are():
    rules = {division(r): r for r in (bioenv.parse_rule(f"single:{s}") for s in range(700))}
    splits = [split_of(rule) for rule in rules.values()]
    assert [splits.count(part) for part in PARTS] == [34, 8, 15]


@pytest.mark.parametrize("shape", [None, (8, 4, 3), (4, 3, 3), (5, 2, 2), (6, 5, 5)])
def test_every_family_has_rules_in_every_split(shape):
    world = bioenv.generate_world(*shape, items=500) if shape else CELL_WORLD
    families = families_in(None, world)
    assert len(families) >= 4
    for split, (index, family) in itertools.product(PARTS, enumerate(families)):
        task = bioenv.draw_task(0, index, split=split, world=world)
        assert (task.family, split_of(task.rule)) == (family, split)
        assert task.rule == bioenv.parse_rule(task.name, world)


@pytest.mark.parametrize("shape", [None, (6, 3, 3), (6, 3, 2)])
def test_the_outside_concepts_take_turns(shape):
    world = bioenv.generate_world(*shape) if shape else CELL_WORLD
    tasks = [bioenv.draw_task(0, index, split="outside", world=world) for index in range(16)]
    assert [task.family for task in tasks] == list(CONCEPTS)
    assert {split_of(task.rule) for task in tasks} == {"test"}


def test_the_default_is_train_and_none_is_the_series_of_the_first_release():
    assert {split_of(bioenv.draw_task(3, index).rule) for index in range(20)} == {"train"}
    tasks = (bioenv.draw_task(seed, index, split=None) for seed in (0, 7) for index in range(25))
    assert digest(tasks) == "b137039b4042fe94"


def test_a_table_has_its_class_column_in_every_split():
    table = CELL_WORLD.with_rows(CELL_WORLD.values[:50], np.arange(50) % 3)
    for split in SPLITS:
        assert bioenv.draw_task(0, split=split, world=table).rule == ClassColumn(world=table)


@pytest.mark.parametrize(
    ("shape", "split", "cause"),
    [((5, 3, 3), "tset", "Did you mean test"), ((1, 3, 3), "test", "too few rules"),
     ((6, 4, 4), "outside", "two or three kinds")],
)  # fmt: skip
def test_a_split_that_cannot_be_had_is_refused(shape, split, cause):
    with pytest.raises(bioenv.BioenvError, match=cause):
        bioenv.draw_task(0, split=split, world=bioenv.generate_world(*shape, items=300))


def test_noise_changes_that_share_of_the_kinds_and_nothing_else():
    clean, noisy = (bioenv.draw_task(0, 1, count=390, noise=noise) for noise in (0, 0.3))
    assert (clean.rule, clean.labels.cells) == (noisy.rule, noisy.labels.cells)
    assert (clean.labels.y != noisy.labels.y).mean() == pytest.approx(0.3, abs=0.07)
