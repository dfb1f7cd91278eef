"""The parts of the site that others wrote: fetched once through npm and pip, and compiled."""

import hashlib
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

import platformdirs
from filelock import FileLock

from bioenv.web import programs

CACHE = platformdirs.user_cache_path("bioenv") / "web"
PYODIDE, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
WHEELS = {
    PLATFORM: (
        "chardet==7.9.0",
        "cloudpickle==3.1.3",
        "defusedxml==0.7.1",
        "et-xmlfile==2.0.0",
        "farama-notifications==0.0.6",
        "gymnasium==1.4.0",
        "jinja2==3.1.6",
        "lazy-loader==0.6",
        "numpy==2.6.0",
        "openpyxl==3.1.5",
        "polib==1.2.0",
        "typing-extensions==4.16.0",
    ),
    "win_amd64": ("markupsafe==3.0.4",),  # it has no pure wheel, but runs without its C part
}
UNUSED = (
    *("*.pyi", "*.pyd", "*.pxd", "*.c", "*.h", "*.a", "*.pc", "*.ini", "*/tests/*", "*_tests.*"),
    *("numpy/f2py/*", "numpy/testing/*", "numpy/_pyinstaller/*", "numpy/random/_examples/*"),
    *("gymnasium/envs/*/*", "*.dist-info/*"),
    *("_pyrepl/*", "unittest/*", "xmlrpc/*", "wsgiref/*", "pdb.py", "pydoc*", "doctest.py"),
)
LICENCES = ("*.dist-info/*LICEN[CS]E*", "*.dist-info/*COPYING*")
RUNTIME_LICENCE = f"""Pyodide {PYODIDE} is under the Mozilla Public License 2.0, and holds Python
{PYTHON} under the PSF License. Their texts and source code are at https://github.com/pyodide/pyodide
and https://github.com/python/cpython."""


@dataclass(frozen=True)
class Libraries:
    pyodide: Path  # npm's package
    standard: Path  # Python's own modules, as bytecode
    packages: Path  # the wheels' contents, as bytecode
    licences: Path

    @classmethod
    def inside(cls, folder: Path) -> Libraries:
        return cls(*(folder / name for name in ("pyodide", "standard", "packages", "licences.txt")))


def libraries(tell: Callable[[str], object] = lambda _: None) -> Libraries:
    compiler = (programs.PYODIDE_SCRIPTS / "compile.py").read_bytes()
    recipe = repr((PYODIDE, WHEELS, UNUSED)).encode() + compiler
    folder = CACHE / f"libraries-{hashlib.sha256(recipe).hexdigest()[:12]}"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            tell(f"Fetching Pyodide {PYODIDE} and NumPy. This happens once.")
            with tempfile.TemporaryDirectory(dir=folder.parent) as work:
                _fetch(Path(work), Libraries.inside(Path(work, "ready")))
                Path(work, "ready").rename(folder)
    return Libraries.inside(folder)


def _fetch(work: Path, ready: Libraries) -> None:
    programs.run("fetch Pyodide with npm", "npm", "pack", f"pyodide@{PYODIDE}", folder=work)
    for platform, wheels in WHEELS.items():
        pip = (sys.executable, "-P", "-m", "pip", "download", "--no-deps", "--only-binary=:all:")
        target = ("--python-version", PYTHON, "--platform", platform, "--dest", work)
        programs.run("fetch the Python packages with pip", *pip, *target, *wheels)

    ready.pyodide.mkdir(parents=True)
    with tarfile.open(next(work.glob("*.tgz"))) as package:
        for member in package:
            if contents := package.extractfile(member):
                (ready.pyodide / Path(member.name).name).write_bytes(contents.read())
    licences = [RUNTIME_LICENCE, *_unpack(ready.pyodide / "python_stdlib.zip", ready.standard)]
    for wheel in sorted(work.glob("*.whl")):
        licences += _unpack(wheel, ready.packages)
    ready.licences.write_text("\n\n".join(licences), encoding="utf-8")
    for folder in (ready.standard, ready.packages):
        programs.compile_folder(ready.pyodide, folder)


def _unpack(file: Path, folder: Path) -> list[str]:
    """Returns the licences in it."""
    with zipfile.ZipFile(file) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        archive.extractall(folder, [name for name in names if not matches(name, UNUSED)])
        licences = [name for name in names if matches(name, LICENCES)]
        return [f"== {name}\n\n{archive.read(name).decode(errors='replace')}" for name in licences]


def matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)
