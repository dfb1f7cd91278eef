import pickle
from pathlib import Path

import numpy as np
import pytest
from agents.pybrain.datasets import ClassificationDataSet, SupervisedDataSet, UnsupervisedDataSet

from bioenv.errors import BioenvError

SAVED = Path(__file__).parents[1] / "fixtures" / "dataset-v1.npz"


def classified(classes, **options):
    data = ClassificationDataSet(1, **options)
    for row, label in enumerate(classes):
        data.addSample(row, label)
    return data


def test_adding_samples_copies_the_rows_only_a_few_times():
    data, rooms = SupervisedDataSet(2, 1), set()
    for row in range(5000):
        data.addSample((row, 0), row)
        rooms.add(len(data.data["input"]))
    assert len(rooms) <= 12
    assert data["target"].ravel().tolist() == list(range(5000))


def test_a_refused_sample_leaves_nothing_behind(xor):
    with pytest.raises(BioenvError, match="'target' is 1 numbers"):
        xor.addSample([1, 2], [3, 4])
    xor.addSample([0.5, 6], 7)
    assert [row.tolist() for row in xor.getSample(4)] == [[0.5, 6], [7]]


def test_fields_and_samples_are_writable_views(xor):
    xor["input"][0] = 5
    for _, target in xor:
        target += 1
    assert [row.tolist() for row in xor.getSample(0)] == [[5, 5], [1]]


def test_a_split_keeps_the_class_and_follows_numpys_permutation():
    data = classified([0] * 9 + [2], class_labels="abc")
    order = np.random.permutation(10)
    np.random.seed(0)
    parts = data.splitWithProportion(0.25)
    assert [p["input"].ravel().tolist() for p in parts] == [list(order[:2]), list(order[2:])]
    for part in parts:
        part._convertToOneOfMany()
        assert (part.outdim, part.getClass(2), part["class"].shape) == (3, "c", (len(part), 1))
    assert data.outdim == 1


def test_a_split_after_conversion_keeps_each_rows_class():
    data = classified([0, 1, 2, 1, 0, 2])
    data._convertToOneOfMany()
    for part in data.splitWithProportion():
        part._convertToOneOfMany()  # changes nothing
        assert part["class"].ravel().tolist() == part["target"].argmax(axis=1).tolist()


def test_classes_that_were_never_assigned_follow_the_targets():
    data = ClassificationDataSet(1, 3)
    for label in (2, 0):
        data.addSample(0, np.eye(3)[label])
        assert data["class"][-1] == label
    assert data["class"].tolist() == [[2], [0]]


def test_the_histogram_counts_absent_classes():
    assert classified([1, 1], nb_classes=3).calculateStatistics() == {0: 0, 1: 2, 2: 0}
    assert ClassificationDataSet([[0], [1]], [2, 10**12]).class_labels == [2, 10**12]


def test_conversion_uses_nb_classes():
    data = classified([0, 2], nb_classes=4)
    data.calculateStatistics()
    data._convertToOneOfMany(bounds=(-0.5, 0.5))
    assert data["target"].tolist() == [[0.5, -0.5, -0.5, -0.5], [-0.5, -0.5, 0.5, -0.5]]


@pytest.mark.parametrize("label", [-1, 3])
def test_a_class_out_of_range_is_named(label):
    with pytest.raises(BioenvError, match=f"numbered 0 to 2, not {label}"):
        classified([1, label], nb_classes=3)._convertToOneOfMany()


@pytest.mark.parametrize(
    "data",
    [classified([0, 1], class_labels=np.array(["a", "b"])), UnsupervisedDataSet(3)],
    ids=["classes", "unsupervised"],
)
def test_a_data_set_comes_back_from_a_file(data, tmp_path):
    data.saveToFile(tmp_path / "data.pkl", protocol=2)
    loaded = SupervisedDataSet.loadFromFile(tmp_path / "data.pkl")
    assert type(loaded) is type(data)
    assert str(list(loaded)) == str(list(data))


def test_the_saved_format_still_loads():
    data = ClassificationDataSet.loadFromFile(SAVED)
    data._convertToOneOfMany()
    assert (data["input"].tolist(), data["target"].tolist()) == ([[1, 2.5]], [[0, 0, 1]])
    assert data.getClass(2) == "cat"


@pytest.mark.parametrize(
    ("contents", "message"),
    [(pickle.dumps(print), "pickles, which can run code"), (SAVED.read_bytes()[:300], "damaged")],
    ids=["pickle", "cut short"],
)
def test_other_files_are_refused(contents, message, tmp_path):
    (tmp_path / "data").write_bytes(contents)
    with pytest.raises(BioenvError, match=message):
        SupervisedDataSet.loadFromFile(tmp_path / "data")
