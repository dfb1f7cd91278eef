"""Memory, once the imports are done."""

import gc
import sys
from pathlib import Path


def settle() -> None:
    """Pyodide's files are in memory, so the libraries that are loaded need not stay there too."""
    for module in list(sys.modules.values()):
        file = getattr(getattr(module, "__spec__", None), "origin", None) or ""
        if "/site-packages/numpy/" in file and not file.endswith("__init__.pyc"):
            Path(file).unlink(missing_ok=True)
    gc.freeze()  # sweeping all that the imports made would cost a whole frame now and then
    gc.enable()  # prelude.py turned it off
