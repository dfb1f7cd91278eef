import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from studies.browser import DESKTOP, PHONE, Tab, chromium, find_chromium

from bioenv.errors import BioenvError
from bioenv.web.programs import check_programs
from bioenv.web.site.build import build_site, write_site

# Painting 60 frames a second with no GPU would take a whole core from the other tests.
FEWER_FRAMES = """{
  const request = requestAnimationFrame;
  requestAnimationFrame = (draw) => setTimeout(() => request(draw), 50);
}"""

cannot_test = pytest.fail if os.environ.get("BIOENV_REQUIRE_BROWSER") else pytest.skip


@pytest.fixture(scope="session")
def build_programs():
    try:
        check_programs()
    except BioenvError as error:
        cannot_test(str(error))


@pytest.fixture(scope="session")
def site(build_programs):
    if not find_chromium():
        cannot_test("the browser's tests need Chromium on the PATH")
    return build_site()


class PlainHost(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def host(site, tmp_path):
    """Python's own static server, with the site deep in it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainHost, directory=tmp_path)) as server:
        server.folder = tmp_path / "year 9" / "biología"
        server.address = f"http://school.localhost:{server.server_port}/year%209/biolog%C3%ADa/"
        server.handle_error = lambda *_: None
        write_site(site, server.folder)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def new_tab(host):
    """Tabs of one browser. No page may raise an error, or ask anything of another host."""
    contexts, tabs, requests = [], [], []

    def new_tab(touch=False, **settings):
        if not contexts:
            contexts.append(browser.new_context(**PHONE if touch else DESKTOP, **settings))
            contexts[0].grant_permissions(["clipboard-read", "clipboard-write"])
            contexts[0].add_init_script(FEWER_FRAMES)
            contexts[0].on("request", lambda request: requests.append(request))
        tabs.append(Tab(contexts[0], touch))
        return tabs[-1]

    with chromium() as browser:
        yield new_tab
        assert [error for tab in tabs for error in tab.errors] == []
        assert {request.method for request in requests} == {"GET"}
        assert [r.url for r in requests if not r.url.startswith((host.address, "blob:"))] == []
