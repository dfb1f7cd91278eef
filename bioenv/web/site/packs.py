"""The Python files of the site, split into what the first frame needs and what can come later."""

import gzip
import io
import json
import tempfile
import zipfile
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import bioenv
from bioenv.learning.registry import target_of
from bioenv.web import programs
from bioenv.web.kernels import AGENTS, build_kernels
from bioenv.web.site.libraries import Libraries, matches

Files = dict[str, bytes]  # by relative path

ROOT = Path(bioenv.__file__).parents[1]
NOT_FOR_THE_BROWSER = (
    *("*/__pycache__/*", "*.otf", "*.pot", "*/.*"),
    *("bioenv/cli/*", "bioenv/pictures/*", "bioenv/scoring/*", "bioenv/play/window/*"),
    *("bioenv/web/site/*", "bioenv/web/page/*", "bioenv/web/service/*", "bioenv/web/kernels/*"),
    *("bioenv/web/programs.py", "agents/rl/*", "agents/vision/*"),
)
# Our own modules are small, so all but these are downloaded before the first frame.
OURS_FOR_LATER = ("agents/meta/*", "agents/pybrain/*", "bioenv/envs/vector/*")


@dataclass(frozen=True)
class Packs:
    standard: bytes  # Python's own modules, as a gzipped zip file
    libraries: bytes  # these two are read by page/python.js
    game: bytes
    late: bytes  # a zip file, read by prelude.py


def files_in(folder: Path, leaving_out: tuple[str, ...] = ()) -> Files:
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    wanted = sorted(name for name in paths if not matches(name, leaving_out))
    return {name: paths[name].read_bytes() for name in wanted if paths[name].is_file()}


def our_sources() -> Files:
    files = {"prelude.py": (programs.PYODIDE_SCRIPTS / "prelude.py").read_bytes()}
    for package in ("bioenv", "agents"):
        found = {f"{package}/{name}": data for name, data in files_in(ROOT / package).items()}
        files |= {name: found[name] for name in found if not matches(name, NOT_FOR_THE_BROWSER)}
    points = "".join(f"{name} = {target_of(name)}\n" for name in AGENTS)
    files["bioenv-0.dist-info/entry_points.txt"] = f"[bioenv.agents]\n{points}".encode()
    files["bioenv-0.dist-info/METADATA"] = b"Name: bioenv\nVersion: 0\n"
    return files


def make_packs(sources: Files, libraries: Libraries) -> Packs:
    game, imported = _compile_and_rehearse(sources, libraries)
    standard, packages = files_in(libraries.standard), files_in(libraries.packages)
    waiting = {name: _first_unused(name, imported) for name in standard | packages}
    waiting |= {
        name: _first_unused(name, imported) for name in game if matches(name, OURS_FOR_LATER)
    }

    def at_once(files: Files) -> Files:
        return {name: data for name, data in files.items() if not waiting.get(name)}

    late = {name: data for name, data in (standard | packages | game).items() if waiting.get(name)}
    return Packs(
        gzipped(zipped(at_once(standard))),
        _pack(at_once(packages)),
        _pack({"late.json": json.dumps(sorted(set(waiting.values()))).encode(), **at_once(game)}),
        zipped(late, zipfile.ZIP_DEFLATED),
    )


def _compile_and_rehearse(sources: Files, libraries: Libraries) -> tuple[Files, set[str]]:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        for file, data in sources.items():
            (work / file).parent.mkdir(parents=True, exist_ok=True)
            (work / file).write_bytes(data)
        build_kernels(work / "bioenv" / "jit")
        programs.compile_folder(libraries.pyodide, work)
        game, script = files_in(work), programs.PYODIDE_SCRIPTS / "rehearse.py"
        job = "run the game on Pyodide"
        programs.run_on_pyodide(
            job, libraries.pyodide, script, work=work, packages=libraries.packages
        )
        return game, set(json.loads((work / "imported.json").read_bytes()))


def _first_unused(file: str, imported: Collection[str]) -> str:
    """The outermost package or module around the file that was not imported, or else ""."""
    *parts, last = file.split("/")
    if last.endswith((".pyc", ".so")) and not last.startswith("__init__."):
        parts.append(last.split(".")[0])
    names = (".".join(parts[: count + 1]) for count in range(len(parts)))
    return next((name for name in names if name not in imported), "")


def _pack(files: Files) -> bytes:
    index = json.dumps([(name, len(data)) for name, data in files.items()])
    return gzipped(b"".join([index.encode(), b"\n", *files.values()]))


def gzipped(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)


def zipped(files: Files, method: int = zipfile.ZIP_STORED) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    with zipfile.ZipFile(contents := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return contents.getvalue()
