"""The built site in real Chromium: with no network, a new version, and a browser that says no."""

import os
import re

import pytest

from bioenv.web.site.build import write_site

KEPT = "navigator.serviceWorker.controller ? caches.keys() : []"


def wait_until(page, condition):
    for _ in range(600):
        if condition():
            return
        page.wait_for_timeout(200)
    pytest.fail("it never happened")


def wait_for_copy(tab, version):
    page = tab.page
    wait_until(page, lambda: [name.split()[-1] for name in page.evaluate(KEPT)] == [version])


def test_a_new_version_replaces_the_old_and_works_offline(site, host, new_tab):
    (old,) = re.findall(r'VERSION = "(\w+)"', site["offline.js"].decode())
    (folder,) = {name.split("/")[0] for name in site if name.startswith("game-")}
    tab = new_tab().open(host.address)
    wait_for_copy(tab, old)

    new, moved = "1" * 12, "game-" + "2" * 12
    newer = {name.replace(folder, moved): data for name, data in site.items()}
    for name in ("index.html", "offline.js"):
        text = site[name].decode().replace(old, new).replace(folder, moved)
        newer[name] = text.replace("<title>bioenv", "<title>newer").encode()
    write_site(newer, host.folder)
    for name in ("index.html", "offline.js"):  # this host tells versions apart by the second
        later = (host.folder / name).stat().st_mtime + 5
        os.utime(host.folder / name, (later, later))
    assert tab.open().page.title() == "newer"
    wait_for_copy(tab, new)

    host.shutdown()
    host.server_close()
    tab.devtools.send("Network.clearBrowserCache")
    assert tab.open().page.title() == "newer"
    tab.press("1", "2", "Space")
    tab.control("skip").wait_for()  # so the worker has learnt


def test_refused_storage_is_told_and_the_game_goes_on(host, new_tab):
    tab = new_tab()
    refuse = "{ get() { throw new DOMException('denied', 'SecurityError'); } }"
    tab.page.add_init_script(f"Object.defineProperty(window, 'localStorage', {refuse})")
    tab.open(host.address).press("1")
    tab.hear("not keeping your work")
    assert "undo" in tab.controls()


def test_the_title_and_the_progress_show_before_the_download_ends(host, new_tab):
    page, held = new_tab().page, []
    page.route("**/first.bin", lambda route: held.append(route))
    page.goto(host.address)
    wait_until(page, lambda: held)
    assert page.get_by_role("heading", name="bioenv").is_visible()
    assert 0.3 < page.locator("progress").evaluate("bar => bar.value") < 0.9
    held[0].abort()
    assert "could not be downloaded" in page.get_by_role("alert").inner_text()


@pytest.mark.parametrize("age", ["delete window.WebAssembly", "WebAssembly.validate = () => false"])
def test_an_old_browser_is_told_so(host, new_tab, age):
    page = new_tab().page
    page.add_init_script(age)
    page.goto(host.address)
    assert "too old" in page.get_by_role("alert").inner_text()
