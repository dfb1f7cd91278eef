"""`bioenv web`, with a small stand-in for the site."""

import gzip
import http.client
import socket

import pytest

from bioenv.cli import main
from bioenv.errors import BioenvError
from bioenv.web import programs
from bioenv.web.site import build, server

OLD, NEW = "game-" + "0" * 12, "game-" + "1" * 12


def small_site(folder):
    return {"index.html": build.MARK + folder.encode(), f"{folder}/main.js": b"play()"}


@pytest.fixture
def web(monkeypatch, capsys):
    """Runs the command, and stops its server at once. Returns the status and what it printed."""
    monkeypatch.setattr(build, "build_site", lambda tell: small_site(NEW))
    monkeypatch.setattr(server.SiteServer, "serve_forever", lambda s: print(s.server_address[0]))

    def web(*options):
        with pytest.raises(SystemExit) as stop:
            main(["web", "--no-browser", *map(str, options)])
        return stop.value.code, "".join(capsys.readouterr())

    return web


def test_a_new_version_replaces_the_old_and_leaves_other_files(web, tmp_path):
    build.write_site(small_site(OLD), tmp_path / "site")
    (tmp_path / "site/CNAME").touch()
    assert web("--out", tmp_path / "site")[0] == 0
    assert {path.name for path in (tmp_path / "site").iterdir()} == {"CNAME", NEW, "index.html"}


def test_someone_elses_page_is_not_replaced(web, tmp_path):
    (tmp_path / "index.html").write_text("my home page")
    status, output = web("--out", tmp_path)
    assert (status, (tmp_path / "index.html").read_text()) == (2, "my home page")
    assert "another site's index.html" in output


def test_only_on_request_is_the_network_served_with_a_qr_code(web, monkeypatch):
    monkeypatch.setattr(server, "network_addresses", lambda: ["192.168.1.20"])
    monkeypatch.setattr(server, "EVERY_NETWORK", "localhost")
    _, output = web("--port", 0)
    assert output.endswith("\n127.0.0.1\n")
    assert "█" not in output
    _, output = web("--port", 0, "--lan")
    assert "http://192.168.1.20:" in output
    assert "http://127.0.0.1" not in output  # a link made there would work for nobody else
    assert "█" in output


def test_a_port_in_use_is_named(web):
    with socket.create_server((server.LOOPBACK, 0)) as taken:
        status, output = web("--port", taken.getsockname()[1])
    assert status == 2
    assert "--port" in output


@pytest.mark.parametrize(
    ("found", "advice"),
    [
        ([], r"Install Node\.js 26 .*pip install ziglang"),
        (["node", "ziglang"], r"Install Node\.js 26 or later, with npm, from nodejs\.org\.$"),
        (["node", "npm", "ziglang"], r"Update Node\.js from version 18 to 26 or later\.$"),
    ],
)
def test_all_that_is_missing_is_named_before_any_download(found, advice, monkeypatch, tmp_path):
    monkeypatch.setattr(build, "CACHE", tmp_path / "cache")
    monkeypatch.setattr(build, "libraries", lambda tell: pytest.fail("the download began"))
    monkeypatch.setattr("shutil.which", lambda name: name in found)
    monkeypatch.setattr("importlib.util.find_spec", lambda name: name in found)
    monkeypatch.setattr(programs, "run", lambda *_: "v18.19.0\n")
    with pytest.raises(BioenvError, match=advice):
        build.build_site()


def test_nothing_but_the_site_is_served(tmp_path, monkeypatch):
    def get(path, **headers):
        client = http.client.HTTPConnection(*host.server_address)
        client.request("GET", path, headers=headers)
        host.handle_request()
        with client.getresponse() as response:
            answer = response.status, response.read()
        client.close()
        return answer

    monkeypatch.chdir(tmp_path)
    (tmp_path / "grades.csv").touch()
    with server.SiteServer(small_site(NEW), 0) as host:
        assert get("/?from=classroom") == (200, small_site(NEW)["index.html"])
        _, packed = get(f"/{NEW}/main.js", **{"Accept-Encoding": "gzip"})
        assert gzip.decompress(packed) == b"play()"
        for path in ("/grades.csv", f"/{NEW}/", f"/{NEW}/../grades.csv"):
            assert get(path)[0] == 404
