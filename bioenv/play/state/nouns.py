"""What a world's items are called."""

from bioenv.language import tr
from bioenv.world import World


def nouns(world: World) -> dict[str, str]:
    """The fields `{cell}` and `{cells}` of a sentence. In Spanish, both nouns are feminine."""
    if world.translated:
        return {"cell": tr("cell"), "cells": tr("cells")}
    return {"cell": tr("row"), "cells": tr("rows")}
