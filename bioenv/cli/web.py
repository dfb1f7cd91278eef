"""`bioenv web`."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import click
lazy import segno

from bioenv.errors import BioenvError
lazy from bioenv.web.site import build, server

PORT = 8719  # always the same, because a browser keeps a player's progress by address


@click.command()
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Write the site to this folder, to copy to a web host, instead of serving it.",
)
@click.option("--lan", is_flag=True, help="Let your network connect too, and show a QR code.")
@click.option("--port", type=click.IntRange(0, 65535), help=f"The port.  [default: {PORT}]")
@click.option("--no-browser", is_flag=True, help="Do not open the game in a browser.")
def command(out: Path | None, lan: bool, port: int | None, no_browser: bool) -> None:
    """Play the game in a browser, or build it as a website.

    The first time, this needs Node.js 26 or later and a connection to the internet.
    """
    if out and (lan or port is not None):
        raise click.UsageError("--out only writes files. Leave it out to use --lan or --port.")

    tell = partial(click.echo, err=True)
    if out:
        out = out.expanduser()
        build.check_folder(out)
        build.write_site(build.build_site(tell), out)
        click.echo(f"The site is in {out}. Copy that folder to any web host.")
        return
    others = server.network_addresses() if lan else []
    if lan and not others:
        raise BioenvError("--lan: this computer is not connected to a network")
    address = server.EVERY_NETWORK if lan else server.LOOPBACK
    with server.SiteServer(build.build_site(tell), PORT if port is None else port, address) as host:
        # With --lan the teacher opens the class's address too, so that links made there work.
        links = [f"http://{name}:{host.server_port}/" for name in others or [server.LOOPBACK]]
        if lan:
            segno.make_qr(links[0]).terminal(compact=True)
        players = "Anyone on this network" if lan else "You"
        click.echo(f"{players} can play at {' or '.join(links)}\nPress Ctrl+C to stop.")
        if not no_browser:
            click.launch(links[0])
        with suppress(KeyboardInterrupt):
            host.serve_forever()
