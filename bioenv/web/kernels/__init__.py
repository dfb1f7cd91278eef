"""Builds the kernels that a browser needs, from the source that Numba compiles."""

import hashlib
import importlib.metadata
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs

from bioenv.errors import BioenvError
from bioenv.files import atomic_write
from bioenv.jit.webassembly import MANIFEST, MODULE

AGENTS = ("mlp", "id3", "bayes", "meta")  # those that run in a browser
OBJECT, SOURCES = "kernels.o", "sources.json"
# What Pyodide loads as a side module. It supplies exp, log and the like.
LINK_OPTIONS = ("-shared", "--experimental-pic", "-Bsymbolic", "--export-dynamic", "--strip-all")
LINK_IMPORTS = "--allow-undefined"


def build_kernels(folder: Path) -> list[Path]:
    """Write the module and its manifest to `folder`. In Pyodide they belong in bioenv/jit/."""
    install = f"{__file__} {importlib.metadata.version('numba')}"
    cache = platformdirs.user_cache_path("bioenv") / "kernels" / digest(install.encode())[:16]
    if not _is_current(cache):
        _build(cache)
    _copy(cache, folder, MODULE, MANIFEST)
    return [folder / MODULE, folder / MANIFEST]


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
    linker = _linker()
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        # Numba reads its settings on import. Code optimised for this machine would not be portable.
        settings = {"NUMBA_OPT": "0", "NUMBA_CACHE_DIR": name, "NUMBA_DISABLE_JIT": "0"}
        _run([sys.executable, "-P", "-Wignore", "-m", f"{__name__}.translate", name], settings)
        _run([*linker, *LINK_OPTIONS, LINK_IMPORTS, "-o", str(work / MODULE), str(work / OBJECT)])
        sources = json.loads((work / SOURCES).read_bytes())
        sources |= {file: digest((work / file).read_bytes()) for file in (MODULE, MANIFEST)}
        (work / SOURCES).write_text(json.dumps(sources), encoding="utf-8")
        _copy(work, cache, MODULE, MANIFEST, SOURCES)


def _linker() -> list[str]:
    if path := shutil.which("wasm-ld"):
        return [path]
    if importlib.util.find_spec("ziglang"):
        return [sys.executable, "-m", "ziglang", "wasm-ld"]
    raise BioenvError(
        "building the site needs the linker wasm-ld. On any system, `pip install ziglang` brings "
        "one. So does the package lld of Debian, Homebrew or conda-forge."
    )


def _run(command: list[str], settings: dict[str, str] | None = None) -> None:
    environment = {**os.environ, **(settings or {})}
    result = subprocess.run(command, env=environment, capture_output=True, errors="replace")
    if result.returncode:
        raise BioenvError(f"the kernels could not be compiled for a browser:\n{result.stderr}")


def _copy(source: Path, target: Path, *names: str) -> None:
    for name in names:
        with atomic_write(target / name) as file:
            file.write((source / name).read_bytes())
