"""The whole site, as file names and their contents."""

import hashlib
import json
import re
import shutil
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from bioenv.drawing import fonts
from bioenv.drawing.cells import ICON, cell_picture
from bioenv.drawing.sprites import png
from bioenv.errors import BioenvError
from bioenv.files import atomic_write
from bioenv.play.host.interface import LARGEST_FILE
from bioenv.web.kernels import AGENTS
from bioenv.web.programs import check_programs
from bioenv.web.site.libraries import CACHE, Libraries, libraries
from bioenv.web.site.packs import Files, files_in, gzipped, make_packs, our_sources, zipped
from bioenv.web.site.pages import index_page

WEB = Path(__file__).parents[1]
# A folder is named after what it holds, so a browser may keep it for ever.
VERSIONED = re.compile(r"(runtime|libraries|game)-[0-9a-f]{12}")
MARK = b'id="settings"'  # tells our index.html from someone else's


def build_site(tell: Callable[[str], object] = lambda _: None) -> Files:
    """From the cache, unless something that goes into it has changed."""
    sources = our_sources()
    version = _digest(sources | files_in(WEB, ("*__pycache__*",)) | files_in(fonts.FOLDER))
    cached = CACHE / f"site-{_digest({str(WEB): b''})}.zip"
    with FileLock(cached.with_suffix(".lock")):
        with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(cached) as archive:
            if version in archive.namelist():
                return {name: archive.read(name) for name in archive.namelist() if name != version}
        check_programs()
        parts = libraries(tell)
        tell("Building the site. This takes about a minute.")
        site = _assemble(sources, parts)
        with atomic_write(cached) as file:
            file.write(zipped({version: b"", **site}))
    return site


def _assemble(sources: Files, parts: Libraries) -> Files:
    site: Files = {}

    def add(kind: str, files: Files) -> str:
        folder = f"{kind}-{_digest(files)}"
        site.update({f"{folder}/{name}": data for name, data in files.items()})
        return folder

    def part(url: str) -> dict[str, object]:
        return {"url": url, "bytes": len(site[url])}

    packs, page = make_packs(sources, parts), files_in(WEB / "page", ("*.ts", "*.json"))
    template, offline = page.pop("index.html"), (WEB / "service" / "offline.js").read_bytes()
    page |= files_in(fonts.FOLDER) | {"icon.png": png(cell_picture(ICON, 192).pixels)}
    runtime = add("runtime", _runtime(parts.pyodide))
    others = add(
        "libraries",
        {"standard.bin": packs.standard, "first.bin": packs.libraries, "late.bin": packs.late},
    )
    game = add("game", {**page, "game.bin": packs.game})
    settings = {
        "runtime": f"{runtime}/",
        "engine": part(f"{runtime}/engine.bin"),
        "standard": part(f"{others}/standard.bin"),
        "packs": [part(f"{others}/first.bin"), part(f"{game}/game.bin")],
        "late": f"{others}/late.bin",
        "agents": AGENTS,
        "largestFile": LARGEST_FILE,
    }
    version = settings["version"] = _digest({**site, "index": template, "offline": offline})
    constants = f"const VERSION = {json.dumps(version)};\nconst FILES = {json.dumps([*site])};\n"
    return site | {
        "licences.txt": parts.licences.read_bytes(),
        "offline.js": constants.encode() + offline,
        "index.html": index_page(template, game, settings),
    }


def _runtime(pyodide: Path) -> Files:
    """Under endings that every host serves rightly: some do not know .mjs or compress .wasm."""
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return {
        "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "pyodide-lock.json": json.dumps(lock).encode(),
        "engine.bin": gzipped((pyodide / "pyodide.asm.wasm").read_bytes()),
    }


def _digest(files: Files) -> str:
    sums = [(name, hashlib.sha256(data).hexdigest()) for name, data in files.items()]
    return hashlib.sha256(json.dumps(sums).encode()).hexdigest()[:12]


def check_folder(folder: Path) -> None:
    """Refuse a place where the site would replace someone's files."""
    if folder.exists() and not folder.is_dir():
        raise BioenvError(f"{folder}: is a file. Name a folder for the site.")
    index = folder / "index.html"
    if not (index.is_file() and MARK in index.read_bytes()):
        for name in ("index.html", "offline.js", "licences.txt"):
            if (folder / name).exists():
                raise BioenvError(f"{folder}: holds another site's {name}. Name another folder.")


def write_site(site: Files, folder: Path) -> None:
    """An earlier version there keeps working until the new one is whole. Other files stay."""
    check_folder(folder)
    for name in sorted(site, key=lambda name: ("/" not in name, name != "index.html")):
        with atomic_write(folder / name) as file:
            file.write(site[name])
    current = {name.split("/")[0] for name in site}
    for old in folder.iterdir():
        if VERSIONED.fullmatch(old.name) and old.name not in current:
            shutil.rmtree(old)
