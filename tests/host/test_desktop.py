import os
import time
from functools import partial
from operator import call

import pygame
import pytest

from bioenv.drawing.geometry import Vec
from bioenv.language import current_language, set_language
from bioenv.play.host import File, Notice, Pointer
from bioenv.play.window import files
from bioenv.play.window.desktop import DesktopHost
from bioenv.play.window.process import ProcessWorker


@pytest.fixture
def open_host(monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: tmp_path)
    hosts = []

    def open_host(desktop=(1920, 1080)):
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
        pygame.display.init()
        hosts.append(DesktopHost((1280, 720)))
        pygame.event.clear()
        return hosts[-1]

    yield open_host
    for host in hosts:
        host.close()


def next_event(host):
    for _ in range(3000):
        for event in host.events():
            return event
        time.sleep(0.01)
    pytest.fail("nothing happened")


def test_a_small_desktop_keeps_room_for_the_title_bar_and_the_taskbar(open_host):
    above = (720 - open_host((1280, 720)).size.y) / 2  # and as much below
    assert above >= 60


def test_a_dense_desktop_gets_more_pixels_and_the_same_layout(open_host):
    host = open_host((3840, 2160))
    assert (host.size, host.canvas().painter.size) == ((1280, 720), (2560, 1440))
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(200, 100), button=1))
    assert next_event(host) == Pointer("down", Vec(100, 50))


def test_a_file_is_saved_picked_and_dropped(open_host, monkeypatch, tmp_path):
    host, path = open_host(), tmp_path / "Łukasz.csv"
    monkeypatch.setattr(files, "_DIALOG", f"import json; print(json.dumps({str(path)!a}))")
    host.save_file("mine.csv", b"labels")
    assert str(path) in next_event(host).text
    host.open_file([".csv"])
    assert next_event(host) == File(path.name, b"labels")
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(tmp_path)))
    assert "cannot be read" in next_event(host).text


def test_without_tk_a_file_is_downloaded_and_replaces_nothing(open_host, monkeypatch, tmp_path):
    host = open_host()
    monkeypatch.setattr(files, "_DIALOG", "import no_tkinter")
    (tmp_path / "mine.csv").write_text("older")
    host.save_file("mine.csv", b"newer")
    assert isinstance(next_event(host), Notice)
    assert [path.read_text() for path in sorted(tmp_path.glob("mine*"))] == ["newer", "older"]


def answer(worker, question):
    while worker.answered != question:
        worker.want(question, 0.05)
        time.sleep(0.01)
    return worker.answer, worker.error


def test_a_worker_speaks_the_players_language_and_outlives_a_crash():
    worker = ProcessWorker(call)
    try:
        set_language("es")
        assert answer(worker, current_language) == ("es", "")
        set_language("en")
        worker._process.kill()
        worker._process.join()
        assert answer(worker, os.getpid)[0] != os.getpid()
        assert "crashed" in answer(worker, partial(os._exit, 1))[1]
    finally:
        set_language("en")
        worker.close()
