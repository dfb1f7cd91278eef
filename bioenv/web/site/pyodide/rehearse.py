"""Plays the game's first frame and first fits, to list the modules that the page needs at once."""

import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

AGENTS = ("mlp", "id3", "bayes")


class BlankPage:
    def measure(self, text: str, size: int, bold: bool) -> float:
        return len(text) * size / 2

    def names(self) -> str:
        return "[]"

    def __getattr__(self, name: str) -> Any:
        return lambda *_: None


def rehearse() -> None:
    import_module("prelude").prepare(None)
    import_module("encodings.cp437")  # zipfile needs it to unpack the other modules
    import bioenv
    from bioenv.web.browser.session import Session

    session = Session(BlankPage(), "es", ",".join(AGENTS), 1280, 720)
    session.worker_failed()
    for _ in range(3):
        session.frame(0.1)
    labels = bioenv.draw_task(0).labels
    for name in AGENTS:
        bioenv.make_agent(name).fit(labels.X, labels.y).predict(labels.X)


if __name__ == "__main__":
    sys.path += ["/work", "/packages"]
    rehearse()
    Path("/work/imported.json").write_text(json.dumps(sorted(sys.modules)))
