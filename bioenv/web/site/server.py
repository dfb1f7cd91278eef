"""Serves the site from memory, so that no request can reach any other file."""

import errno
import ipaddress
import os
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any

import ifaddr

from bioenv.errors import BioenvError
from bioenv.web.site.packs import Files, gzipped

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
# Not `mimetypes`, which on Windows asks the registry, where scripts may be listed as plain text.
TEXT_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".txt": "text/plain",
}
OTHER_TYPES = {".png": "image/png", ".otf": "font/otf"}


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 256  # a whole class opens the link at once
    allow_reuse_address = os.name != "nt"  # on Windows it lets two servers share a port

    def __init__(self, site: Files, port: int, address: str = LOOPBACK) -> None:
        packed = {n: gzipped(d) for n, d in site.items() if PurePosixPath(n).suffix in TEXT_TYPES}
        try:
            super().__init__((address, port), partial(_Handler, site, packed))
        except OSError as error:
            cause = "another program is using it" if error.errno == errno.EADDRINUSE else error
            raise BioenvError(f"port {port}: {cause}. Choose another with --port.") from error

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A phone that leaves in the middle of a download is no news."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    timeout = 120

    def __init__(self, site: Files, packed: Files, *connection: Any) -> None:
        self._site, self._packed = site, packed
        super().__init__(*connection)

    def do_GET(self) -> None:
        self.wfile.write(self.do_HEAD())

    def do_HEAD(self) -> bytes:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        if name not in self._site:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        body, suffix = self._site[name], PurePosixPath(name).suffix
        kind = OTHER_TYPES.get(suffix, "application/octet-stream")
        self.send_response(HTTPStatus.OK)
        if suffix in TEXT_TYPES:
            kind = f"{TEXT_TYPES[suffix]}; charset=utf-8"
            if "gzip" in self.headers.get("Accept-Encoding", ""):
                body = self._packed[name]
                self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=31536000" if "/" in name else "no-cache")
        self.end_headers()
        return body

    def log_message(self, format: str, *args: Any) -> None:
        """Who played is not written down."""


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses. Those that home and school networks favour come first."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    addresses = [ipaddress.IPv4Address(text) for text in found]
    usable = [str(a) for a in addresses if not (a.is_loopback or a.is_link_local)]
    return sorted(usable, key=lambda a: (not a.startswith("192.168."), not a.startswith("10."), a))
