"""`compare` outlives whatever a learner does, and its workers never outlive it."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import bioenv

LEARNER = """import os, sys

class Mine:
    def fit(self, X, y):
        {}
    def predict(self, X):
        return [0] * len(X)
"""
HOMEWORK = {
    "ana": LEARNER.format("print('learning')"),
    "asks": LEARNER.format("input()"),
    "broken": "class Mine\n",
    "crashes": LEARNER.format("os._exit(1)"),
    "few": LEARNER.format("assert len(y) < 20"),
    "hangs": LEARNER.format("10 ** 10 ** 10"),  # which never lets go of the interpreter's lock
    "moves": LEARNER.format("os.chdir('..')"),
    "quits": "raise SystemExit(3)\n",
}


def test_a_folder_of_learners_is_marked_whatever_is_in_it(bioenv_command):
    Path("class").mkdir()
    for name, source in HOMEWORK.items():
        Path(f"class/{name}.py").write_text(source)
    plan = {"tasks": 4, "curve": [30], "jobs": 1, "time_limit": 3}
    summary = bioenv.compare("class,id3", "marks", **plan)
    assert summary.ranked == ["id3", "class/ana.py", "class/few.py", "class/moves.py"]
    failures = {Path(name).stem: cause for name, cause in summary.failures.items()}
    assert "EOFError" in failures.pop("asks")
    assert "SyntaxError" in failures.pop("broken")
    assert "its process died" in failures.pop("crashes")
    assert "still running after 3 seconds, at line 5 of hangs.py" in failures.pop("hangs")
    assert list(failures) == ["quits"]
    (note,) = summary.notes
    assert note.startswith("class/few.py failed at 30 labels on the curve, in 4 of 4 tasks")
    assert "on the curve" in Path("marks/report.html").read_text(encoding="utf-8")

    # Work that is mended or comes late joins the run, and the rest is not run again.
    for name in ("broken", "hangs", "crashes", "late"):
        Path(f"class/{name}.py").write_text(HOMEWORK["ana"])
    run = set()
    summary = bioenv.compare("class,id3", "marks", **plan, on_progress=lambda a, *_: run.add(a))
    assert {"class/broken.py", "class/late.py"} <= set(summary.ranked) & run
    assert not run & {"id3", "class/ana.py"}


@pytest.mark.skipif(sys.platform == "win32", reason="these signals are POSIX's")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_workers_end_with_the_run_and_no_traceback_is_printed(tmp_path, how):
    (tmp_path / "slow.py").write_text(LEARNER.format("while True: open('busy', 'w').close()"))
    command = [sys.executable, "-m", "bioenv", "compare", "--agents=slow.py", "--out=x", "--jobs=1"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as run:
        while not (tmp_path / "busy").exists():
            assert run.poll() is None, run.stderr.read()
            time.sleep(0.05)
        assert psutil.Process(run.pid).children()
        os.killpg(run.pid, getattr(signal, how))  # as a terminal sends Ctrl+C
        _, errors = run.communicate(timeout=20)  # a live worker would hold the pipe open
    assert "Traceback" not in errors
    assert ("run the same command to resume" in errors) == (how == "SIGINT")


def test_helpers_are_not_marked_and_every_file_left_out_is_named(bioenv_command):
    files = {
        "ana/main.py": "from helper import K\n" + HOMEWORK["ana"],
        "ana/helper.py": "K = 2\n",
        "bo/helper.py": "K = 2\n",  # nobody imports it, so it is all that was handed in
        "cy.ipynb": "{}",
        "di.py.txt": HOMEWORK["ana"],
    }
    for name, source in files.items():
        Path("class", name).parent.mkdir(parents=True, exist_ok=True)
        Path("class", name).write_text(source)
    summary = bioenv.compare("class", "marks", tasks=1, curve=[], jobs=1)
    assert list(summary.plan.agents) == ["class/ana/main.py", "class/bo/helper.py"]
    named = [note.partition(": ")[2] for note in summary.notes]
    assert named == ["class/ana/helper.py.", "class/cy.ipynb, class/di.py.txt."]
