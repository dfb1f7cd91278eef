"""Pages for the teacher, each one file that runs no script and asks for nothing else."""

import base64
from functools import cache
from typing import Any

from bioenv.cells import CELL_WORLD
from bioenv.drawing.pictures import item_png
from bioenv.language import current_language, tr
from bioenv.world import World


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(language=current_language(), **values)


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
