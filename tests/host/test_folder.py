import time
from pathlib import Path

import pytest

from bioenv.play.window import folder
from bioenv.play.window.folder import FolderStorage


@pytest.fixture
def locked(monkeypatch):
    """Names of files that cannot be replaced or read, as on Windows under a virus scanner."""
    names, refusals = set(), []

    def guard(method, which):
        def guarded(*paths):
            if Path(paths[which]).name in names:
                refusals.append(paths)
                raise PermissionError(13, "in use")
            return method(*paths)

        return guarded

    monkeypatch.setattr(Path, "replace", guard(Path.replace, 1))
    monkeypatch.setattr(Path, "read_bytes", guard(Path.read_bytes, 0))
    return names, refusals


def add(letter):
    return lambda text: (text or "") + letter


def test_a_brief_lock_neither_diverts_nor_loses_a_save(tmp_path, locked):
    names, refusals = locked
    storage = FolderStorage(tmp_path)
    storage.put("autosave/a.csv", "1")
    storage.flush()
    names.add("a.csv")
    storage.update("autosave/a.csv", add("2"))
    storage.update("autosave/a.csv", add("3"))
    refusals.clear()
    while not refusals:
        time.sleep(0.01)
    names.clear()
    storage.flush()
    assert storage.trouble == ""
    assert storage.keys("autosave/") == ["autosave/a.csv"]
    assert (tmp_path / "autosave/a.csv").read_text() == "123"


def test_a_long_lock_is_told_holds_up_nothing_else_and_is_outlasted(tmp_path, locked, monkeypatch):
    monkeypatch.setattr(folder, "PATIENCE", 0.05)
    storage = FolderStorage(tmp_path)
    locked[0].add("a")
    storage.put("a", "mine")
    storage.put("b", "other")
    while not storage.trouble:
        storage.flush()
    assert str(tmp_path) in storage.trouble
    assert (storage.get("a"), (tmp_path / "b").read_text()) == ("mine", "other")
    locked[0].clear()
    while storage.trouble:
        storage.flush()
    assert FolderStorage(tmp_path).get("a") == "mine"


def test_two_windows_merge_their_changes(tmp_path):
    windows = {letter: FolderStorage(tmp_path) for letter in "ab"}
    for _ in range(20):
        for letter, storage in windows.items():
            storage.update("progress", add(letter))
    for storage in windows.values():
        storage.flush()
    assert sorted(windows["a"].get("progress")) == sorted("ab" * 20)


def test_a_deleted_text_is_gone_at_once(tmp_path):
    (tmp_path / "old").write_text("x")
    storage = FolderStorage(tmp_path)
    storage.delete("old")
    assert (storage.get("old"), storage.keys()) == (None, [])
    storage.flush()
    assert not (tmp_path / "old").exists()


def test_files_that_other_programs_saved_are_read_and_copied_without_loss(tmp_path):
    (tmp_path / "notepad").write_text("año", "utf-8-sig")
    (tmp_path / "wide").write_text("año", "utf-16")
    storage = FolderStorage(tmp_path)
    assert storage.get("notepad") == "año"
    storage.put("copy", storage.get("wide"))
    storage.flush()
    assert (tmp_path / "copy").read_text("utf-16") == "año"


def test_a_huge_file_is_set_aside_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "LARGEST", 3)
    (tmp_path / "a").write_text("four")
    assert FolderStorage(tmp_path).get("a") is None
    assert (tmp_path / "a.too-large").read_text() == "four"
