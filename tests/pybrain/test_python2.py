"""Python 2 scripts. Each `.out` file in `python2` holds what Python 2.7 printed."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from agents.pybrain.python2.detect import sign_of_python2
from agents.pybrain.python2.files import PICKLE, old_open

SCRIPTS = Path(__file__).parent / "python2"


def run(folder, *words):
    command = [sys.executable, "-m", "agents.pybrain", *map(str, words)]
    return subprocess.run(command, cwd=folder, input="7/2", capture_output=True, encoding="utf-8")


def write(folder, **sources):
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source)
    return folder / "main.py"


@pytest.mark.parametrize("name", ["classic", "language", "libraries"])
def test_a_script_prints_what_python2_printed_and_its_folder_is_untouched(name, tmp_path):
    folder = shutil.copytree(SCRIPTS, tmp_path / "scripts")
    before = {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")}
    result = run(tmp_path, folder / f"{name}.py")
    assert result.stderr.startswith(f"Running as Python 2, because of {name}.py, line ")
    assert result.stdout == (folder / f"{name}.out").read_text("utf-8"), result.stderr
    assert {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")} == before


def test_a_traceback_shows_the_users_own_lines(tmp_path):
    helper = "def f((a, b), (c, d)):\n\tprint a,\\\n  b\n\tprint 'x', a / d\n"
    write(tmp_path, main="import helper\n\nhelper.f((1, 2), (3, 0))")
    (tmp_path / "helper.py").write_text(helper, newline="\r\n")
    result = run(tmp_path, "main.py")
    assert result.returncode == 1
    assert result.stderr.replace(str(tmp_path / "_")[:-1], "").splitlines()[:-2] == [
        "Running as Python 2, because of helper.py, line 1.",
        "Traceback (most recent call last):",
        '  File "main.py", line 3, in <module>',
        "    helper.f((1, 2), (3, 0))",
        '  File "helper.py", line 4, in f',
        "    print 'x', a / d",
    ]


def test_trainers_that_python2_pickled_with_windows_line_ends_train_on(installed):
    with old_open(SCRIPTS.parents[1] / "fixtures" / "pybrain-python2-trainers.pickle") as file:
        backprop, rprop, output = PICKLE.load(file)
    assert backprop.module.activate([1, 2]) == pytest.approx(output, abs=1e-12)
    before = rprop.module.params.copy()
    rprop.train()
    assert abs(rprop.module.params - before).max() == pytest.approx(0.01)  # its delta0
    assert backprop.train() > backprop.train()


def test_a_binary_pickle_passes_unchanged_through_a_text_file(tmp_path):
    every_byte = bytes(range(256)) + b"\r\n"
    with old_open(tmp_path / "saved", "w") as file:
        file.write(PICKLE.dumps(every_byte))
    with old_open(tmp_path / "saved") as file:
        assert PICKLE.loads(file.read()) == every_byte


def test_a_flag_settles_a_script_that_is_valid_in_both(tmp_path):
    write(tmp_path, main="import half\nprint(half.N)\nrange(half.N)", half="N = 7 / 2")
    guessed = run(tmp_path, "main.py")
    assert guessed.stdout == "3.5\n"
    assert "--python2" in guessed.stderr
    told = run(tmp_path, "--python2", "main.py")  # past the cache that Python 3 has just left
    assert (told.stdout, told.stderr) == ("3\n", "")


def test_futures_and_modules_of_python3_keep_their_meaning(tmp_path):
    main = "from __future__ import division, print_function\nimport new\n"
    write(tmp_path, main=main + "print(7 / 2, new.N, xrange(3)[1], end='')", new="N = f'{7 / 2}'")
    assert run(tmp_path, "main.py").stdout == "3.5 3.5 1"


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("x = 1\nprint x", 2),
        ("if 1:\n        a = 1\n\tb = 2", 3),
        ("#!/usr/bin/env python2.7\nx = 1", 1),
        ("from math import *\nfor n in xrange(3): pass", 2),
        ("import cPickle as pickle", 1),
        ("{}.has_key(1)", 1),
        ("print >>out, 1", 1),
        ("out = open('net', 'w')\npickle.dump(1, out)", 2),
        ("print 1\nbroken = (", 1),
        ("print(7 / 2)", None),
        ("f = open('a')\nwith open('net', 'rb') as f: pickle.load(f)", None),
        ("xrange = range\nxrange(3)", None),
        ("from functools import reduce\nreduce(max, [1])", None),
        ("try:\n    import cPickle\nexcept ImportError:\n    import pickle", None),
        ("import sys\nif sys.version_info[0] < 3:\n    range = xrange", None),
        ("import six\nsix.iteritems({})", None),
        ("def unused(): xrange(3)\nprint(f'{1}')", None),
        ("print(1, end='')\nbroken = (", None),
    ],
)
def test_only_what_python3_lacks_counts_as_python2(source, line, tmp_path):
    assert sign_of_python2(write(tmp_path, main=source)) == (line and f"main.py, line {line}")
