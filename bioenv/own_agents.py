"""The `agents` package under a second name, for folders in which `agents` is the user's own."""

from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "agents"

# Python takes a module that has this for a package, and looks there for its modules.
__path__ = [str(FOLDER)]
