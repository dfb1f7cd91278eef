import numpy as np
import pytest
from scipy.stats import chisquare

import bioenv
from bioenv.cells import CELL_WORLD, SPAWNABLE, cell_ids
from bioenv.sampling.symmetries import shuffled_rules
from bioenv.splits import SPLITS, split_of_kinds
from bioenv.splits.pool import rule_pool


def sample(n_tasks, **options):
    return bioenv.sample_tasks(n_tasks, **{"n_rules": 50, "seed": 0} | options)


def ids(bits, world=CELL_WORLD):
    return world.ids_of(bits.reshape(-1, world.n_bits)).reshape(bits.shape[:2])


def rules_of(tasks):
    """Each task's whole rule, where all 390 cells are labelled."""
    kinds = np.zeros((len(tasks.labelled_kinds), CELL_WORLD.size), int)
    np.put_along_axis(kinds, ids(tasks.labelled_cells), tasks.labelled_kinds, axis=1)
    return kinds


def test_labels_are_distinct_and_show_every_kind_and_queries_spawn_as_cells_do():
    tasks = sample(6000)
    assert [array.shape for array in tasks] == [
        (6000, 15, 19),
        (6000, 15),
        (6000, 24, 19),
        (6000, 24),
    ]
    labelled = ids(tasks.labelled_cells)
    assert (np.diff(np.sort(labelled)) > 0).all()
    assert CELL_WORLD.share[labelled].all()
    assert all((tasks.labelled_kinds == kind).any(axis=1).all() for kind in range(3))
    counts = np.bincount(cell_ids(tasks.query_cells.reshape(-1, 19)), minlength=600)
    assert chisquare(counts[SPAWNABLE], CELL_WORLD.share[SPAWNABLE] * counts.sum()).pvalue > 0.001


@pytest.mark.parametrize("split", SPLITS)
def test_labels_and_queries_follow_one_rule_of_the_split(split):
    tasks = sample(200, labels=390, split=split)
    rules = rules_of(tasks)
    assert {split_of_kinds(kinds) for kinds in rules} == {split.replace("outside", "test")}
    assert np.array_equal(np.take_along_axis(rules, ids(tasks.query_cells), 1), tasks.query_kinds)


def test_shuffling_makes_more_rules_of_the_same_family():
    rules = rules_of(sample(150, labels=390, families="single", n_rules=5))[:, SPAWNABLE]
    assert len(np.unique(rules, axis=0)) > 30
    columns = CELL_WORLD.by_attribute[:, SPAWNABLE]
    for kinds in rules:
        assert any(len(set(3 * values + kinds)) == len(set(values)) for values in columns)
    shuffles = shuffled_rules(rule_pool("train", 5, "single")).shuffles
    assert (CELL_WORLD.share[shuffles] == CELL_WORLD.share).all()


def test_without_a_seed_a_training_loop_gets_new_tasks():
    first, second = (bioenv.sample_tasks(5, n_rules=50).labelled_cells for _ in range(2))
    assert not np.array_equal(first, second)


def test_a_seed_decides_everything_and_noise_leaves_the_queries_true():
    first, again, other = (sample(50, seed=seed) for seed in (1, 1, 2))
    assert all(map(np.array_equal, first, again, strict=True))
    assert not np.array_equal(first.labelled_cells, other.labelled_cells)
    noisy = sample(300, labels=390, noise=0.2)
    labelled = np.take_along_axis(rules_of(noisy), ids(noisy.query_cells), axis=1)
    assert (labelled != noisy.query_kinds).mean() == pytest.approx(0.2, abs=0.02)


@pytest.mark.parametrize("shape", [(4, 3, 2), (10, 5, 4)])
def test_other_worlds(shape):
    world = bioenv.generate_world(*shape, items=100)
    tasks = sample(30, labels=world.size, world=world, split="validation", n_rules=10)
    for cells, kinds in zip(ids(tasks.labelled_cells, world), tasks.labelled_kinds, strict=True):
        assert split_of_kinds(kinds[cells.argsort()], world) == "validation"


def test_on_a_table_no_query_is_a_labelled_row():
    table = CELL_WORLD.with_rows(CELL_WORLD.values[:20], np.arange(20) % 3)
    tasks = sample(100, world=table)
    labelled, asked = ids(tasks.labelled_cells, table), ids(tasks.query_cells, table)
    assert np.array_equal(table.truth[asked], tasks.query_kinds)
    assert not (labelled[:, None] == asked[..., None]).any()


def test_no_tasks_and_no_queries_are_empty_arrays():
    assert sample(0).labelled_cells.shape == (0, 15, 19)
    assert sample(3, queries=0).query_cells.shape == (3, 0, 19)


@pytest.mark.parametrize(
    ("n_tasks", "options", "cause"),
    [
        (-1, {}, "number of tasks"),
        (10**9, {}, "in batches"),
        (1, {"labels": 391}, "number of labels"),
        (1, {"queries": 1.5}, "queries"),
        (1, {"split": "dev"}, "unknown split"),
    ],
)
def test_a_bad_option_is_named(n_tasks, options, cause):
    with pytest.raises(bioenv.BioenvError, match=cause):
        sample(n_tasks, **options)
