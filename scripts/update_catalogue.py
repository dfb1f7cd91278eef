"""Bring the catalogues in bioenv/locale up to date with the messages in the source.

Run it after changing any text that a player reads, then fill in the entries that it lists.
"""

import ast
import importlib
from collections.abc import Iterator
from pathlib import Path

import jinja2.ext
import polib

from bioenv.classwork.handouts import SHEETS
from bioenv.classwork.missions import DATA, TEXTS
from bioenv.cli import COMMANDS
from bioenv.cli.translated import TranslatedCommand
from bioenv.language import CATALOGUES

ROOT = Path(__file__).parent.parent
SOURCES = ("bioenv/**/*.py", "agents/**/*.py")
TEMPLATES = "bioenv/classwork/templates/*.html"

Message = tuple[str, str]  # the English text, and its plural or ""


def in_python(source: str) -> Iterator[Message]:
    """Babel's extractor is not used, because it loses a `tr` in the fields of another."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call.func, call.args:
            case ast.Name("tr" | "later"), [ast.Constant(str(text))]:
                yield text, ""
            case ast.Name("trn"), [ast.Constant(str(one)), ast.Constant(str(many)), _]:
                yield one, many
            case ast.Name("tr" | "trn" | "later"), [
                ast.JoinedStr() | ast.BinOp() | ast.IfExp(),
                *_,
            ]:
                raise ValueError(f"{ast.unparse(call)} needs one whole sentence, with named fields")


def in_template(source: str) -> Iterator[Message]:
    calls = jinja2.ext.extract_from_ast(jinja2.Environment().parse(source), ["tr"], False)
    return ((text, "") for _, _, texts in calls for text in texts or () if text)


def source_messages() -> list[Message]:
    """Every message, in the order of the source, so that a translator sees neighbours together."""
    found = [message for files in SOURCES for text in _read(files) for message in in_python(text)]
    found += [message for text in _read(TEMPLATES) for message in in_template(text)]
    found += [(mission[text], "") for mission in DATA.values() for text in TEXTS]
    found += [(text, "") for sheet in SHEETS.values() for text in sheet.values()]
    for module in COMMANDS.values():
        if isinstance(command := importlib.import_module(module).command, TranslatedCommand):
            found += [(text, "") for text in command.messages]
    return list(dict.fromkeys(found))


def _read(pattern: str) -> Iterator[str]:
    return (path.read_text("utf-8") for path in sorted(ROOT.glob(pattern), key=Path.as_posix))


def update(catalogue: polib.POFile, messages: list[Message]) -> None:
    """Keep the translations of these messages, give new ones an empty entry and drop the rest."""
    known = {(entry.msgid, entry.msgid_plural): entry for entry in catalogue if not entry.obsolete}
    catalogue[:] = [known.get(message) or _empty_entry(*message) for message in messages]
    for entry in catalogue:
        entry.occurrences = []


def _empty_entry(singular: str, plural: str) -> polib.POEntry:
    forms = {0: "", 1: ""} if plural else {}
    return polib.POEntry(msgid=singular, msgid_plural=plural, msgstr_plural=forms)


def main() -> None:
    messages = source_messages()
    for path in sorted(CATALOGUES.glob("*.po")):
        catalogue = polib.pofile(path, wrapwidth=0)
        update(catalogue, messages)
        catalogue.save(newline="\n")
        untranslated = catalogue.untranslated_entries()
        print(f"{path.name}: {len(catalogue)} messages, {len(untranslated)} to translate")
        for entry in untranslated:
            print(f"  {entry.msgid}")


if __name__ == "__main__":
    main()
