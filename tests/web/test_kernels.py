"""Holds the WebAssembly kernels, run by Pyodide under Node.js, to Numba's."""

import json
import runpy
import shutil
from pathlib import Path

import pytest

from bioenv.jit.webassembly import MANIFEST
from bioenv.web import kernels, programs
from bioenv.web.site.libraries import libraries
from bioenv.web.site.packs import our_sources

DECISIONS = Path(__file__).with_name("decisions.py")
ON_PYODIDE = """
import json, pathlib, sys
sys.path += ["/work", "/packages"]
import prelude
prelude.prepare(None)
import decisions
pathlib.Path("/work/found.json").write_text(json.dumps(decisions.everything()))
"""


@pytest.mark.usefixtures("build_programs")
def test_both_builds_decide_alike(tmp_path, monkeypatch):
    for name, source in our_sources().items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(source)
    kernels.build_kernels(tmp_path / "bioenv" / "jit")
    shutil.copy(DECISIONS, tmp_path)
    script, parts = tmp_path / "script.py", libraries()
    script.write_text(ON_PYODIDE)
    programs.run_on_pyodide("decide", parts.pyodide, script, work=tmp_path, packages=parts.packages)

    browser = json.loads((tmp_path / "found.json").read_bytes())
    native = runpy.run_path(str(DECISIONS))["everything"]()
    for agent, decisions in native["decisions"].items():
        assert browser["decisions"][agent] == decisions, agent
        assert "kinds" in decisions[1]
    assert browser["verdicts"] == native["verdicts"]
    compiled = json.loads((tmp_path / "bioenv" / "jit" / MANIFEST).read_bytes())
    assert browser["kernels"] == sorted(compiled), "the rehearsal does not reach every kernel"

    monkeypatch.setattr(kernels, "_build", lambda cache: pytest.fail("the build was not cached"))
    kernels.build_kernels(tmp_path / "again")
