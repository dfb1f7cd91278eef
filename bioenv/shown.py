"""The hook by which a notebook shows one of our objects."""

import importlib


def notebook_view(value: object) -> str:
    """Set as a class's `_repr_html_`. The views need the art, so they load only in a notebook."""
    return str(importlib.import_module("bioenv.notebook").as_html(value))
