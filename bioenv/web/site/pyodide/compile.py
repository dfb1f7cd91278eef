"""Replaces each source file under /work with its bytecode, which only Pyodide's Python can make."""

import py_compile
from pathlib import Path

if __name__ == "__main__":
    for source in Path("/work").rglob("*.py"):
        name = str(source.relative_to("/work"))
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH  # the same source, the same bytes
        py_compile.compile(str(source), f"{source}c", name, True, 2, mode)
        source.unlink()
