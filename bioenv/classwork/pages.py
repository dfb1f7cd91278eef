"""Files for the teacher: pages that run no script and need no other file, and spreadsheets."""

import base64
import io
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from bioenv.cells import CELL_WORLD
from bioenv.drawing.pictures import item_png
from bioenv.language import current_language, tr
from bioenv.world import World

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")

type Rows = list[list[str | int]]  # the first is the header


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(language=current_language(), **values)


def as_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    """A workbook, in whose sheets the first row and column stay in view."""
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    def text_cell(text: str) -> Any:
        cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub(" ", text))
        cell.data_type = "s"  # or =1+1 would be a formula
        return cell

    book = openpyxl.Workbook(write_only=True)
    for name, (header, *rows) in sheets.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "B2"
        titles = [text_cell(str(title)) for title in header]
        for place, title in enumerate(titles):
            title.font, title.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
            width = max((len(str(row[place])) + 2 for row in rows), default=0)
            sheet.column_dimensions[get_column_letter(place + 1)].width = min(max(width, 14), 40)
        sheet.append(titles)
        for row in rows:
            sheet.append([(text_cell(v) if v else None) if isinstance(v, str) else v for v in row])
    book.save(contents := io.BytesIO())
    return contents.getvalue()


def data_url(picture: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(picture).decode()}"


def _picture(world: World, item: int, size: int) -> str:
    """A cell's picture as an address. A table's row has none."""
    return data_url(item_png(world, item, size)) if world is CELL_WORLD else ""


def _facts(world: World, item: int) -> list[tuple[str, str]]:
    pairs = zip(world.attributes, world.values[item].tolist(), strict=True)
    return [(attribute.title, attribute.say(value)) for attribute, value in pairs]


@cache
def _templates() -> Any:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("bioenv.classwork"),
        autoescape=True,
        trim_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.globals.update(tr=tr, picture=_picture, facts=_facts)
    return environment
