"""Data sets that PyBrain saved. It wrote `classes.pkl` under Python 3."""

import pickle
from pathlib import Path

import pytest
from agents.pybrain.datasets import ClassificationDataSet, SupervisedDataSet

from bioenv.errors import BioenvError

SAVED = (Path(__file__).parent / "scripts" / "classes.pkl").read_bytes()
START = b"cpybrain.datasets.supervised\nSupervisedDataSet\n(I1\nI1\ntR"
# Two rows, 1.0 and 2.0, as Python 2 wrote them.
ARRAY = (
    b"cnumpy.core.multiarray\n_reconstruct\n(tR(I1\n(I2\nI1\ntcnumpy\ndtype\n(S'f8'\ntR(I3\nS'<'\n"
    b"tbI00\nS'" + rb"\x00" * 6 + rb"\xf0?" + rb"\x00" * 7 + b"@'\ntbp0\n"
)
PYTHON_2 = (
    START + b"(dS'link'\n(lS'input'\naS'target'\nasS'data'\n(dS'input'\n" + ARRAY
    + b"sS'target'\ng0\nssS'endmarker'\n(dS'input'\nI1\nsS'target'\nI1\nssb."
)  # fmt: skip


def load(contents, folder):
    (folder / "data").write_bytes(contents)
    return SupervisedDataSet.loadFromFile(folder / "data")


def test_a_file_from_python_3(tmp_path):
    data = load(SAVED, tmp_path)
    assert type(data) is ClassificationDataSet
    assert data["input"].tolist() == [[1, 2.5], [-1, 0.1], [0, 7]]
    assert (data["target"].ravel().tolist(), data.getClass(2)) == ([2, 0, 1], "cat")


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_file_from_python_2(line_end, tmp_path):
    data = load(PYTHON_2.replace(b"\n", line_end), tmp_path)
    data["input"][0] += 2
    assert [row.tolist() for row in data.getSample(0)] == [[3], [1]]
    assert len(data) == 1


def test_nothing_in_a_file_is_called(tmp_path, capsys):
    with pytest.raises(BioenvError, match="its class is none of"):
        load(START + pickle.dumps(print, 0)[:-1] + b"(S'called'\ntR.", tmp_path)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (SAVED[:200], "damaged"),
        (PYTHON_2.replace(b"f8", b"O8"), "neither numbers nor text"),
        (PYTHON_2.replace(b"target", b"other"), "lacks the field target"),
    ],
    ids=["cut short", "objects", "no targets"],
)
def test_a_bad_file_is_refused(contents, message, tmp_path):
    with pytest.raises(BioenvError, match=message):
        load(contents, tmp_path)
