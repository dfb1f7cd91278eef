"""The language of what a player reads. The catalogues are gettext files in `bioenv/locale`."""

import functools
import gettext
import io
import locale
import os
import re
import sys
from pathlib import Path

LANGUAGES = {"en": "English", "es": "Español"}
CATALOGUES = Path(__file__).parent / "locale"

_current = "en"


class _Pseudo(gettext.NullTranslations):
    """A third longer than English, and in brackets, so that cut or untranslated text shows."""

    def gettext(self, message: str) -> str:
        return f"[{message}{'é' * (len(message) // 3)}]"

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.gettext(msgid1 if n == 1 else msgid2)


@functools.cache
def catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    if language == "pseudo":
        return _Pseudo()
    import polib

    entries = polib.pofile((CATALOGUES / f"{language}.po").read_text("utf-8"))
    return gettext.GNUTranslations(io.BytesIO(entries.to_binary()))


def set_language(language: str) -> None:
    global _current
    if language not in (*LANGUAGES, "pseudo"):
        raise ValueError(f"unknown language {language!r}. Choose from {', '.join(LANGUAGES)}.")
    _current = language


def current_language() -> str:
    return _current


def nearest_language(tag: str) -> str:
    """The language for a tag such as es-MX or es_ES.UTF-8, or English where we lack it."""
    language = re.split(r"[^a-z]", tag.lower())[0]
    return language if language in LANGUAGES else "en"


def system_language() -> str:
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    tag = next(filter(None, map(os.environ.get, names)), "")
    if sys.platform == "win32" and not tag:
        import ctypes

        tag = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return nearest_language(tag or locale.getlocale()[0] or "")


def tr(message: str, /, **fields: object) -> str:
    """A whole sentence in the player's language, with its `{fields}` filled in."""
    text = catalogue(_current).gettext(message) if message else ""
    return text.format(**fields) if fields else text


def trn(singular: str, plural: str, n: int, /, **fields: object) -> str:
    """The form of a sentence that suits the number, which fills the field `{n}`."""
    return catalogue(_current).ngettext(singular, plural, n).format(**{"n": n, **fields})


def later(message: str) -> str:
    """Put a constant in the catalogue. It is translated when `tr` shows it."""
    return message


def in_every_language(message: str) -> list[str]:
    return [catalogue(language).gettext(message) for language in LANGUAGES]
