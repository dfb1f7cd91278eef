"""Whole scripts. Each `.out` file holds what PyBrain itself printed."""

import contextlib
import importlib
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from agents.pybrain import paths
from agents.pybrain.checks import UnsupportedError

SCRIPTS = sorted((Path(__file__).parent / "scripts").glob("*.py"))
FLOAT = re.compile(r"-?\d+\.\d+(?:e[-+]\d+)?")


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_a_script_prints_what_pybrain_printed(script, installed, capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", [str(script)])
    runpy.run_path(str(script))
    ours, theirs = capsys.readouterr().out, script.with_suffix(".out").read_text()
    assert FLOAT.sub("#", ours).split() == FLOAT.sub("#", theirs).split()
    wanted = pytest.approx(list(map(float, FLOAT.findall(theirs))), rel=0, abs=1e-9)
    assert list(map(float, FLOAT.findall(ours))) == wanted


def run(folder, source, *args):
    (folder / "script.py").write_text(source)
    command = [sys.executable, "-m", "agents.pybrain", str(folder / "script.py"), *args]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_runner_passes_on_arguments_neighbours_old_names_and_status(tmp_path):
    neighbour = "from pylab import hold\nfrom pybrain3 import *\nlayer = TanhLayer(2, 'mine')"
    (tmp_path / "neighbour.py").write_text(neighbour)
    source = """
import sys, time, numpy, neighbour
from scipy import diag, arange, randn
from numpy import *
from sklearn.cross_validation import train_test_split, KFold, StratifiedKFold
from sklearn.decomposition.pca import PCA
from sklearn.externals import joblib
from pandas import DataFrame
assert max(1, 2) == len(train_test_split(DataFrame([1, 2]).as_matrix()))
assert [list(test) for _, test in KFold(5, n_folds=2, random_state=1)] == [[0, 1, 2], [3, 4]]
assert [list(test) for _, test in StratifiedKFold([0, 0, 1, 1], 2)] == [[0, 2], [1, 3]]
assert PCA(1).fit_transform(eye(3)).shape == (3, 1) and product([2, 3]) == 6 > NINF
neighbour.hold(time.clock() > 0)
print(__name__, sys.argv[1:], neighbour.layer, [diag(arange(3)).sum()], numpy.float(2))
sys.exit(7)
"""
    result = run(tmp_path, source, "--help", "-x", "1")
    assert result.stdout == "__main__ ['--help', '-x', '1'] <TanhLayer 'mine'> [3] 2.0\n"
    assert result.returncode == 7


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("from pybrain import LSTMLayer\nLSTMLayer(3)", "script.py, line 2: LSTMLayer is not"),
        ("from pybrain.optimization import GA", "line 1: pybrain.optimization is not supported"),
        ("from pybrain.datasets import SupervisedDataset", "Did you mean SupervisedDataSet?"),
    ],
)
def test_the_runner_gives_one_message(tmp_path, source, message):
    result = run(tmp_path, source)
    assert result.returncode == 2
    assert message in result.stderr
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize("root", ["pybrain", "pybrain3", "agents.pybrain"])
def test_every_name_is_at_its_path_and_the_packages_above(root, installed):
    for path, (ours, names) in paths.PATHS.items():
        parts = [root, *path.split(".")]
        for name in names.split():
            real = getattr(importlib.import_module(f"agents.pybrain.{ours}"), name)
            for depth in range(len(parts)):
                assert getattr(importlib.import_module(".".join(parts[: depth + 1])), name) is real


def test_star_imports_and_attributes(installed):
    names = {}
    exec("from pybrain.tools.shortcuts import *\nfrom pybrain import *\nimport pybrain", names)
    assert {"buildNetwork", "FullConnection", "LSTMLayer"} <= names.keys()
    assert "datasets" not in names  # it would hide scikit-learn's
    assert names["pybrain"].tools.shortcuts.buildNetwork is names["buildNetwork"]


@pytest.mark.parametrize(
    ("source", "piece"),
    [
        ("buildNetwork(2, 3, 1, hiddenclass=LSTMLayer, recurrent=True)", "LSTMLayer"),
        ("from pybrain.datasets.sequential import SequentialDataSet as S; S(1, 1)", "Sequential"),
        ("from pybrain.tools import neuralnets; neuralnets.NNregression", "neuralnets"),
        ("class Mine(GaussianLayer): pass\nMine(2)", "GaussianLayer"),
        ("buildNetwork(1, 1).resetDerivatives()", "resetDerivatives"),
        (
            "from pybrain.supervised import BackpropTrainer\n"
            "class Mine(BackpropTrainer):\n  def _calcDerivs(self, seq): return 0, 1\n"
            "Mine(buildNetwork(1, 1))",
            "Mine, with its own _calcDerivs",
        ),
        (
            "from pybrain.datasets import SupervisedDataSet\n"
            "class Mine(SupervisedDataSet):\n  def _evaluateSequence(self, f, seq): return 0, 1\n"
            "Mine(1, 1)",
            "Mine, with its own _evaluateSequence",
        ),
        (
            "n = buildNetwork(1, 1); n.addRecurrentConnection(FullConnection(n['in'], n['in']))",
            "recurrent",
        ),
        (
            "class Mine(LinearLayer):\n  def _forwardImplementation(self, a, b): b[:] = a * a\n"
            "buildNetwork(1, 2, 1, hiddenclass=Mine)",
            "Mine",
        ),
    ],
)
def test_what_is_left_out_names_itself_when_used(source, piece, installed):
    with pytest.raises(UnsupportedError, match=piece):
        exec("from pybrain.tools.shortcuts import *\nfrom pybrain import *\n" + source, {})


def test_an_unused_subclass_of_what_is_left_out_does_no_harm(installed):
    exec("from pybrain.datasets import *\nclass Unused(SequentialDataSet): pass", {})


def test_an_error_that_nothing_here_raises_can_still_be_caught(installed):
    from pybrain.datasets.dataset import OutOfSyncError
    from pybrain.tools.shortcuts import NetworkError, buildNetwork

    with pytest.raises(NetworkError, match="Did you mean hiddenclass"):
        buildNetwork(2, 1, hiddenClass=None)
    with pytest.raises(NetworkError), contextlib.suppress(OutOfSyncError):
        buildNetwork(2)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [("BackPropTrainer", "BackpropTrainer"), ("SigmodLayer", "SigmoidLayer"), ("Sarsa", "SARSA")],
)
def test_a_misspelt_name_is_an_import_error(wrong, right, installed):
    with pytest.raises(ImportError, match=f"Did you mean {right}"):
        exec(f"from pybrain.structure import {wrong}", {})


@pytest.mark.parametrize("start", [["bioenv", "pybrain"], ["agents.pybrain"]])
def test_a_script_may_have_a_module_called_agents(start, tmp_path):
    (tmp_path / "agents.py").write_text("from pybrain import TanhLayer\nsize = TanhLayer(3).dim")
    (tmp_path / "script.py").write_text("import agents\nprint(agents.size)")
    command = [sys.executable, "-m", *start, str(tmp_path / "script.py")]
    assert subprocess.check_output(command, text=True) == "3\n"


def test_a_file_that_a_script_leaves_open_is_written(tmp_path):
    (tmp_path / "script.py").write_text("def f(): pass\nout = open('out', 'w')\nout.write('kept')")
    subprocess.check_call([sys.executable, "-m", "bioenv", "pybrain", "script.py"], cwd=tmp_path)
    assert (tmp_path / "out").read_text() == "kept"


def test_an_optimiser_is_an_import_error():
    with pytest.raises(ImportError, match="optimization is not supported"):
        importlib.import_module("agents.pybrain.optimization.populationbased.ga")
