import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bioenv
from bioenv import Labels, infer_rule, parse_rule
from bioenv.cells import SPAWNABLE
from bioenv.rules.inference import UNJUDGED, consensus


def n_tests(rule):
    return len(set(re.findall(r"\w+!?=[\w|]+", str(rule))))


@settings(max_examples=40)
@given(st.dictionaries(st.integers(0, 599), st.integers(0, 2), min_size=1, max_size=40))
def test_any_labels_are_true_and_no_kind_is_invented(kind_of):
    labels = Labels(tuple(kind_of), tuple(kind_of.values()))
    rule = infer_rule(labels)
    assert (rule.classify(labels.X) == labels.y).all()
    assert set(rule.kinds.tolist()) == set(labels.kinds)
    assert parse_rule(str(rule)) == rule
    assert infer_rule(Labels(labels.cells[::-1], labels.kinds[::-1])) == rule


@pytest.mark.parametrize("index", [0, 1, 2, 5, 6, 7, 10, 11, 12])
def test_the_rule_is_no_longer_than_the_one_behind_the_labels(index):
    task = bioenv.draw_task(1, index)
    assert n_tests(infer_rule(task.labels)) <= n_tests(task.rule)


@pytest.mark.parametrize("index", range(5))
def test_many_labels_recover_a_rule_of_each_family(index):
    task = bioenv.draw_task(2, index, count=390)
    rule = infer_rule(task.labels)
    assert len(rule.clauses) <= 3
    assert (rule.kinds == task.rule.kinds)[SPAWNABLE].all()


def test_a_plain_list_goes_before_a_rule_that_repeats_its_tests():
    assert " xor " not in str(infer_rule(bioenv.draw_task(400001, 1).labels))


def test_an_odd_label_becomes_a_listed_exception():
    task = bioenv.draw_task(0, rule="list:7", count=80)
    cells, kinds = task.labels.cells, task.labels.kinds
    rule = infer_rule(Labels(cells, ((kinds[0] + 1) % 3, *kinds[1:])))
    assert SPAWNABLE[(rule.kinds != task.rule.kinds)[SPAWNABLE]].tolist() == [cells[0]]
    assert len(rule.clauses) == 3


def test_a_rule_is_inferred_on_any_world():
    world = bioenv.generate_world(12, 4, 5, items=400)
    task = bioenv.draw_task(0, 0, count=150, world=world, split=None)
    assert (infer_rule(task.labels).kinds == task.rule.kinds).mean() > 0.97
    assert (consensus(task.labels).rule.kinds == task.rule.kinds).mean() > 0.97


def test_judged_cells_are_rarely_wrong_and_the_question_is_an_open_one():
    judged, wrong = [], []
    for index in range(25):
        task = bioenv.draw_task(3, index)
        found = consensus(task.labels)
        judged.append(found.judged)
        wrong.append(((found.kinds != UNJUDGED) & (found.kinds != task.rule.kinds)) @ task.weights)
        assert (found.question is None) == (found.judged > 0.999)
        assert found.question is None or found.kinds[found.question] == UNJUDGED
    assert np.mean(judged) > 0.4
    assert sum(wrong) < 0.03 * sum(judged)


def test_a_slip_is_pointed_out_and_stays_out_of_the_rule():
    task = bioenv.draw_task(0, rule="list:7", count=30)
    cells, kinds = task.labels.cells, list(task.labels.kinds)
    assert consensus(task.labels).slip is None
    kinds[4] = (kinds[4] + 1) % 3
    found = consensus(Labels(cells, tuple(kinds)))
    assert found.slip == (4, cells[4], task.labels.kinds[4])
    assert found.kinds[cells[4]] == UNJUDGED
    assert (found.rule.classify(task.labels.X) == task.labels.y).all()


@pytest.mark.parametrize(("n_kinds", "pattern"), [(1, "one kind"), (3, "none")])
def test_without_a_pattern_only_the_labels_are_judged(n_kinds, pattern):
    cells = bioenv.draw_task(0, count=30).labels.cells
    kinds = np.random.default_rng(0).integers(n_kinds, size=30)
    found = consensus(Labels(cells, tuple(kinds.tolist())))
    assert found.pattern == pattern
    assert np.flatnonzero(found.kinds != UNJUDGED).tolist() == sorted(cells)
