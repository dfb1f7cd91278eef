"""`bioenv pybrain`."""

import sys
from importlib.machinery import PathFinder
from pathlib import Path

import click


@click.command(
    context_settings={"allow_interspersed_args": False, "help_option_names": ["-h", "--help"]}
)
@click.option(
    "--python2/--python3",
    default=None,
    help="The script's language.  [default: Python 2 if anything in it needs that]",
)
@click.argument("script", type=click.Path(exists=True, dir_okay=False))
@click.argument("args", nargs=-1, type=click.UNPROCESSED)
def command(python2: bool | None, script: str, args: tuple[str, ...]) -> None:
    """Run an old PyBrain script, of Python 2 or 3, unchanged."""
    from bioenv.learning.loading import expect_users_code, resolve_entry_point

    expect_users_code()
    folder = str(Path(script).resolve().parent)
    sys.argv[:] = [script, *args]
    sys.path.insert(0, folder)
    if PathFinder.find_spec("agents", [folder]):
        sys.modules.pop("agents", None)  # the script means its own
    resolve_entry_point("agents.pybrain.runner:run")(Path(script).absolute(), python2)
