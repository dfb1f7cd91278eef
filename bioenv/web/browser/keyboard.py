"""The names of a browser's keys."""

import re

from bioenv.play.host.keys import key_name

_SIGNS = {"Minus": "-", "Equal": "=", "BracketLeft": "[", "BracketRight": "]"}
_SIGNS |= {"Comma": ",", "Period": ".", "Slash": "/"}
_GAMES_OWN = {"f1", "ctrl+z", "ctrl+shift+z", "ctrl+y", "ctrl+s", "ctrl+o"}


def name_of(key: str, code: str, ctrl: bool, alt: bool, shift: bool) -> str:
    """From a KeyboardEvent's `key` and `code`."""
    meaning = "space" if key == " " else key.removeprefix("Arrow").replace("Page", "page ")
    place = code[-1].lower() if re.fullmatch(r"Key.|Digit.", code) else _SIGNS.get(code, "")
    return key_name(meaning, place, ctrl, alt, shift)


def is_the_browsers(name: str) -> bool:
    """Whether the key keeps its usual job, such as reloading, zooming or pasting."""
    return name not in _GAMES_OWN and bool(re.match(r"ctrl\+|alt\+|(shift\+)?f\d", name))
