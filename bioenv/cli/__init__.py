"""The command line. Each command is `command` in its own module, which imports little up front."""

import atexit
import gc
import importlib
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from bioenv.errors import BioenvError

COMMANDS = {
    "play": "bioenv.cli.play",
    "evaluate": "bioenv.cli.evaluate",
    "predict": "bioenv.cli.predict",
    "train": "bioenv.cli.train",
    "compare": "bioenv.cli.compare",
    "inspect": "bioenv.cli.inspect",
    "web": "bioenv.cli.web",
    "assign": "bioenv.cli.assign",
    "handouts": "bioenv.cli.handouts",
    "marks": "bioenv.cli.marks",
    "pybrain": "bioenv.cli.pybrain",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return importlib.import_module(COMMANDS[cmd_name]).command if cmd_name in COMMANDS else None


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bioenv")
def group() -> None:
    """Teach a virus with 15 labelled cells, and see whether it lives."""


@contextmanager
def clear_errors() -> Iterator[None]:
    """Print any text, and end bad input with one message and status 2. It is a decorator too."""
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows has a legacy code page, which lacks most of the world's letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        yield
    except (BioenvError, OSError) as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(2)


@clear_errors()
def main(arguments: list[str] | None = None) -> None:
    atexit.register(gc.freeze)  # or Python sweeps all that was imported, only to exit
    group.main(arguments, prog_name="bioenv")
