"""Storage in the user's data folder."""

import threading
import time
from contextlib import suppress
from pathlib import Path

import platformdirs
lazy from filelock import FileLock

from bioenv.errors import BioenvError
from bioenv.files import atomic_write
from bioenv.language import tr
from bioenv.play.host.storage import Change, Storage

PATIENCE = 3.0  # seconds of failure before the player is told
RETRY = 0.05
READ_TRIES = 4
LARGEST = 16 * 2**20  # bytes


def data_folder() -> Path:
    return platformdirs.user_data_path("bioenv", appauthor=False)


class FolderStorage(Storage):
    """A thread writes, since waiting for the disk would cost a frame.

    Virus scanners and sync clients lock a file for a moment. A change then waits and is tried
    again for as long as the game runs, always in the same place.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._waiting: dict[str, list[Change]] = {}  # `_texts` holds what these will give
        self._lock = threading.RLock()
        self._writer: threading.Thread | None = None

    def get(self, key: str) -> str | None:
        with self._lock:
            if key in self._texts:
                return self._texts[key]
        for _ in range(READ_TRIES):
            with suppress(OSError):
                return self._read(key)
            time.sleep(RETRY)
        return None

    def update(self, key: str, change: Change) -> None:
        with self._lock:
            super().update(key, change)
            self._waiting.setdefault(key, []).append(change)
            if self._writer is None:
                self._writer = threading.Thread(target=self._write_all, daemon=True)
                self._writer.start()

    def keys(self, prefix: str = "") -> list[str]:
        with self._lock:
            return super().keys(prefix)

    def flush(self) -> None:
        if writer := self._writer:
            writer.join(RETRY * 4 if self.trouble else PATIENCE + 2)

    def place(self, key: str) -> str:
        return str(self._folder / key)

    def _stored_keys(self, prefix: str) -> set[str]:
        keys: set[str] = set()
        for folder, _, names in (self._folder / prefix.rpartition("/")[0]).walk():
            above = folder.relative_to(self._folder).parts
            keys.update("/".join((*above, name)) for name in names if not name.startswith("."))
        return keys

    def _read(self, key: str) -> str | None:
        path = self._folder / key
        try:
            if path.stat().st_size > LARGEST:  # the game did not write this
                path.rename(f"{path}.too-large")
            # Notepad may add a byte order mark. Other strange bytes are written back as they were.
            return path.read_bytes().decode("utf-8-sig", "surrogateescape")
        except FileNotFoundError, NotADirectoryError:
            return None

    def _write_all(self) -> None:
        started = time.monotonic()
        while True:
            time.sleep(RETRY)  # also at first: the frame that made the change is a busy one
            with self._lock:
                if not self._waiting:
                    self._writer, self.trouble = None, ""
                    return
                batch = {key: list(changes) for key, changes in self._waiting.items()}
            if all([self._write(key, changes) for key, changes in batch.items()]):  # noqa: C419
                started = time.monotonic()
                continue
            if time.monotonic() - started > PATIENCE:
                self.trouble = tr(
                    "Your work is not being saved, because {folder} cannot be written to.",
                    folder=self._folder,
                )

    def _write(self, key: str, changes: list[Change]) -> bool:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder / ".lock", timeout=RETRY * 10):  # against other windows
                text = self._read(key)
                for change in changes:
                    text = change(text)
                if text is None:
                    (self._folder / key).unlink(missing_ok=True)
                else:
                    with atomic_write(self._folder / key) as file:
                        file.write(text.encode(errors="surrogateescape"))
        except OSError, BioenvError:
            return False
        with self._lock:
            del self._waiting[key][: len(changes)]
            if not self._waiting[key]:
                del self._waiting[key], self._texts[key]
        return True
