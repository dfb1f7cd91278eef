"""Files for the teacher: pages that run no script and need no other file, and spreadsheets."""

import base64
import io
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from bioenv.cells import CELL_WORLD
from bioenv.drawing.pictures import item_png
from bioenv.language import current_language, tr
from bioenv.world import World

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(language=current_language(), **values)


def as_xlsx(rows: Sequence[Sequence[str | int]]) -> bytes:
    """A workbook whose first row and column stay in view."""
    import openpyxl
    from openpyxl.cell.cell import Cell
    from openpyxl.styles import Alignment, Font

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]

    def text_cell(text: str) -> Cell:
        cell = Cell(sheet, value=_NOT_IN_XML.sub(" ", text))
        cell.data_type = "s"  # or =1+1 would be a formula
        return cell

    for row in rows:
        sheet.append([text_cell(value) if isinstance(value, str) else value for value in row])
    for title, column in zip(sheet[1], zip(*rows, strict=True), strict=True):
        title.font, title.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
        longest = max((len(str(value)) for value in column[1:]), default=0)
        sheet.column_dimensions[title.column_letter].width = min(max(longest + 2, 14), 40)
    sheet.freeze_panes = "B2"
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
