"""Builds the kernels that a browser needs, from the source that Numba compiles."""

import hashlib
import importlib.metadata
import json
import sys
import tempfile
from pathlib import Path

import platformdirs

from bioenv.files import atomic_write
from bioenv.jit.webassembly import MANIFEST, MODULE
from bioenv.web import programs

AGENTS = ("mlp", "id3", "bayes", "meta")  # those that run in a browser
CACHE = platformdirs.user_cache_path("bioenv") / "kernels"
OBJECT, SOURCES = "kernels.o", "sources.json"
# These make a shared library for Pyodide, which supplies exp, log and the like when it loads it.
LINK_OPTIONS = (
    *("-shared", "--experimental-pic", "-Bsymbolic"),
    *("--export-dynamic", "--strip-all", "--allow-undefined"),
)


def build_kernels(folder: Path) -> None:
    """Write the module and its manifest to `folder`. In Pyodide they belong in bioenv/jit/."""
    install = f"{__file__} {importlib.metadata.version('numba')}"
    cache = CACHE / digest(install.encode())[:16]
    if not _is_current(cache):
        _build(cache)
    _copy(cache, folder, MODULE, MANIFEST)


def digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()


def _is_current(cache: Path) -> bool:
    """Whether the files that went into the last build, and came out of it, are as they were."""
    try:
        sources = json.loads((cache / SOURCES).read_bytes())
        return all(digest((cache / name).read_bytes()) == was for name, was in sources.items())
    except OSError, ValueError:
        return False


def _build(cache: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        # Numba reads its settings on import. Code optimised for this machine would not be portable.
        settings = {"NUMBA_OPT": "0", "NUMBA_CACHE_DIR": name, "NUMBA_DISABLE_JIT": "0"}
        translate = (sys.executable, "-P", "-Wignore", "-m", f"{__name__}.translate", work)
        programs.run("compile the kernels for the browser", *translate, variables=settings)
        link = (sys.executable, "-m", "ziglang", "wasm-ld", *LINK_OPTIONS, "-o", MODULE, OBJECT)
        programs.run("link the kernels", *link, folder=work)
        sources = json.loads((work / SOURCES).read_bytes())
        sources |= {file: digest((work / file).read_bytes()) for file in (MODULE, MANIFEST)}
        (work / SOURCES).write_text(json.dumps(sources), encoding="utf-8")
        _copy(work, cache, MODULE, MANIFEST, SOURCES)


def _copy(source: Path, target: Path, *names: str) -> None:
    for name in names:
        with atomic_write(target / name) as file:
            file.write((source / name).read_bytes())
