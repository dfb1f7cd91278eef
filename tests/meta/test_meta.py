import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from studies.curriculum import N_QUERIES, Curriculum

import bioenv
from agents.meta import WEIGHTS, trained_network
from agents.meta.evidence import gather
from agents.meta.network import shapes
from agents.meta.weights import read_weights
from bioenv.cells import BITS, CELL_WORLD
from bioenv.splits import split_of_kinds


def fitted(task):
    return bioenv.make_agent("meta", world=task.world).fit(task.labels.X, task.labels.y)


def accuracy(task):
    return task.weights @ (fitted(task).predict(task.world.bits) == task.rule.kinds)


def test_it_learns_the_families_from_15_labels():
    tasks = [bioenv.draw_task(5, index, split="validation") for index in range(150)]
    assert np.mean([accuracy(task) for task in tasks]) > 0.86


def test_it_is_marked_as_trained_beforehand_and_its_weights_are_small():
    assert bioenv.make_agent("meta").abilities.pretrained
    assert {name: w.shape for name, w in trained_network().weights.items()} == shapes()
    assert WEIGHTS.stat().st_size < 10**6


@settings(max_examples=10, deadline=None)
@given(st.integers(0, 10**6), st.permutations(range(3)), st.permutations(range(5)))
def test_the_order_of_attributes_values_and_kinds_does_not_matter(seed, kinds, columns):
    task = bioenv.draw_task(seed, seed)
    attributes = tuple(CELL_WORLD.attributes[column] for column in columns)
    values = (np.array(CELL_WORLD.sizes) - 1 - CELL_WORLD.values)[:, columns]
    world = bioenv.World(attributes, ("a", "b", "c"), values)
    labels = bioenv.Labels(task.labels.cells, tuple(np.take(kinds, task.labels.y)), world)
    agent = bioenv.make_agent("meta", world=world).fit(labels.X, labels.y)
    expected = fitted(task).predict_proba(BITS)
    assert agent.predict_proba(world.bits)[:, kinds] == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize(
    ("shape", "count"),
    [((200, 3, 3), 60), ((3, 100, 2), 1000), ((2, 20, 20), 150), ((5, 4, 3), 700)],
)
def test_it_finds_the_one_attribute_that_matters_in_worlds_of_any_shape(shape, count):
    world = bioenv.generate_world(*shape, items=1500)
    truth = np.minimum(world.values[:, -1], world.n_kinds - 1)
    table = world.with_rows(world.values, truth)
    assert accuracy(bioenv.draw_task(0, count=count, world=table)) > 0.9


def test_unknown_values_and_kinds_without_labels_get_probabilities():
    agent = bioenv.make_agent("meta").fit(BITS[:1], [2])
    probabilities = agent.predict_proba(np.vstack([BITS[0], np.zeros(19)]))
    assert probabilities.min() > 0
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert probabilities[0].argmax() == 2
    assert agent.predict_proba(BITS[:0]).shape == (0, 3)


def test_an_answer_is_never_stale():
    agent, rows = bioenv.make_agent("meta"), BITS[:2].copy()
    assert agent.fit(BITS[:2], [0, 1]).predict(rows).tolist() == [0, 1]
    assert agent.fit(BITS[:2], [1, 0]).predict(rows).tolist() == [1, 0]
    agent.predict_proba(rows)[:] = 0
    assert agent.predict(rows).tolist() == [1, 0]
    rows[0] = rows[1]
    assert agent.predict(rows).tolist() == [0, 0]


def test_many_queries_need_little_memory():
    agent, rows = fitted(bioenv.draw_task(0)), np.tile(BITS, (50, 1))
    tracemalloc.start()
    probabilities = agent.predict_proba(rows)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**7
    assert probabilities[-600:] == pytest.approx(agent.predict_proba(BITS), abs=1e-7)


def test_it_runs_on_numpy_alone():
    code = (
        "import sys, bioenv; labels = bioenv.draw_task(0).labels;"
        "bioenv.make_agent('meta').fit(labels.X, labels.y).predict(labels.X);"
        "print(sorted({'torch', 'scipy', 'sklearn', 'numba'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_it_trains_on_no_rule_of_another_split():
    curriculum = Curriculum(np.random.default_rng(0), "train", 50)
    rules = [*curriculum.family_rules, *curriculum.other_rules]
    assert {split_of_kinds(kinds) for kinds in rules} == {"train"}


def test_torch_and_numpy_agree():
    import torch
    from train_meta import loss_on

    rng, network = np.random.default_rng(0), trained_network()
    curriculum = Curriculum(rng, "train", 10)
    tensors = {name: torch.tensor(w).float() for name, w in network.weights.items()}
    for batch in (curriculum.cells(rng), curriculum.ruled_world(rng), curriculum.table(rng)):
        bits, kinds = batch.bits.astype(float), batch.kinds
        seen = gather(bits[:, :-N_QUERIES], kinds[:, :-N_QUERIES], batch.sizes, batch.n_kinds)
        scores = network.answer(seen, network.read(seen), bits[:, -N_QUERIES:])
        right = np.take_along_axis(scores, kinds[:, -N_QUERIES:, None], axis=2)[..., 0]
        loss = np.mean(np.log(np.exp(scores).sum(axis=2)) - right)
        assert loss_on(batch, tensors).item() == pytest.approx(loss, rel=1e-3)


def test_a_training_run_that_is_stopped_goes_on_as_if_it_were_not(monkeypatch, tmp_path):
    import train_meta

    monkeypatch.setattr("studies.curriculum.VECTORS_IN_A_BATCH", 1)
    monkeypatch.setattr(train_meta, "N_VALIDATION_BATCHES", 1)
    monkeypatch.setattr(train_meta, "N_RULES", 10)
    means = []
    for name, stops in {"whole": [4], "resumed": [2, 4]}.items():
        for steps in stops:
            train_meta.train(tmp_path / name, steps, seed=0)
        means.append(train_meta.torch.load(tmp_path / name / "checkpoint.pt")[3])
        assert read_weights(tmp_path / name / "weights.npz").keys() == shapes().keys()
    assert all(means[0][name].equal(means[1][name]) for name in shapes())
    with pytest.raises(bioenv.BioenvError, match="a run with seed 0"):
        train_meta.train(tmp_path / "whole", 6, seed=1)


@pytest.mark.parametrize("damage", ["cut short", "a matrix missing", "misshapen", "NaN", "pickled"])
def test_unusable_weights_are_refused_by_name(damage, tmp_path):
    path, weights = tmp_path / "mine.npz", dict(trained_network().weights)
    score = weights.pop("score")
    wrong = {"misshapen": score.T, "NaN": score * np.nan, "pickled": score.astype(object)}
    np.savez(path, **weights, **{"score": wrong[damage]} if damage in wrong else {})
    if damage == "cut short":
        path.write_bytes(WEIGHTS.read_bytes()[:-100])
    with pytest.raises(bioenv.BioenvError, match=r"mine\.npz"):
        read_weights(path)
