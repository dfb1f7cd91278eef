"""The system's file dialogs. pygame has none, so Tk shows them, from a process of its own."""

import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path

import platformdirs

from bioenv.errors import BioenvError
from bioenv.files import atomic_write, read_bytes
from bioenv.language import tr
from bioenv.play.host.events import Event, File, Notice
from bioenv.play.host.interface import LARGEST_FILE

_DIALOG = """
import json, sys, tkinter
from tkinter import filedialog
root = tkinter.Tk()
root.withdraw()
root.attributes("-topmost", True)
print(json.dumps(getattr(filedialog, sys.argv[1])(**json.loads(sys.argv[2])) or ""))
"""


def opened(path: Path) -> Event:
    try:
        return File(path.name, read_bytes(path, LARGEST_FILE))
    except BioenvError as error:
        return Notice(str(error))


def saved(data: bytes, path: Path) -> Event:
    try:
        with atomic_write(path) as file:
            file.write(data)
    except BioenvError as error:
        return Notice(str(error))
    return Notice(tr("Saved as {path}", path=path))


def downloaded(name: str, data: bytes) -> Event:
    """As a browser would: into the downloads folder, under a name that is free."""
    first = platformdirs.user_downloads_path() / name
    names = (first.with_stem(f"{first.stem} ({n})") if n else first for n in count())
    return saved(data, next(path for path in names if not path.exists()))


class FileDialogs:
    """One at a time, while the game goes on."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._folder = Path.cwd()

    def open(self, suffixes: Sequence[str]) -> None:
        kinds = [(" ".join(suffixes), suffixes)] if suffixes else []
        self._show("askopenfilename", filetypes=[*kinds, (tr("All files"), "*")])
        self._chosen: Callable[[Path], Event] = opened
        self._without_tk: Callable[[], Event] = lambda: Notice(tr("Drop the file on this window."))

    def save(self, name: str, data: bytes) -> None:
        name = Path(name).name
        self._show("asksaveasfilename", initialfile=name, defaultextension=Path(name).suffix)
        self._chosen, self._without_tk = partial(saved, data), partial(downloaded, name, data)

    def poll(self) -> list[Event]:
        if self._process is None or self._process.poll() is None:
            return []
        process, self._process = self._process, None
        output, _ = process.communicate()
        if process.returncode:
            return [self._without_tk()]
        if not (name := json.loads(output.splitlines()[-1])):
            return []
        self._folder = Path(name).parent
        return [self._chosen(Path(name))]

    def close(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.communicate()
            self._process = None

    def _show(self, dialog: str, **options: object) -> None:
        self.close()
        settings = json.dumps({"initialdir": str(self._folder), **options})
        command = [sys.executable, "-I", "-c", _DIALOG, dialog, settings]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
