"""The sentences in classwork's data files and page templates, which xgettext cannot find."""

from importlib.resources import files

import jinja2.ext

from bioenv.classwork.handouts import SHEETS
from bioenv.classwork.missions import DATA, TEXTS


def messages() -> list[str]:
    found = [mission[text] for mission in DATA.values() for text in TEXTS]
    found += [text for sheet in SHEETS.values() for text in sheet.values()]
    for template in sorted(files("bioenv.classwork").joinpath("templates").iterdir(), key=str):
        tree = jinja2.Environment().parse(template.read_text(encoding="utf-8"))
        calls = jinja2.ext.extract_from_ast(tree, ["tr"], babel_style=False)
        found += [text for _, _, texts in calls for text in texts or () if text]
    return list(dict.fromkeys(found))
