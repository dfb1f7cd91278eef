"""The page itself, and the few sentences that it shows without the game."""

import jinja2

from bioenv.language import LANGUAGES, catalogue, later

TEXTS = {
    "tagline": later("Teach a virus to tell cells apart, and see whether it lives."),
    "downloading": later("Downloading the game…"),
    "starting": later("Starting the game…"),
    "again": later("Load it again"),
    "noScript": later("This game needs JavaScript. Turn it on, and load the page again."),
    "noDownload": later("The game could not be downloaded. Check your connection."),
    "notServed": later(
        "This page does not work as a file. Put its folder on a web host, or run bioenv web."
    ),
    "tooOld": later(
        "This browser is too old for the game. Update it, or use a recent Chrome, Edge, "
        "Firefox or Safari."
    ),
    "crashed": later("The game has stopped because of an error."),
}


def index_page(template: bytes, folder: str, settings: dict[str, object]) -> bytes:
    texts = {
        language: {name: catalogue(language).gettext(text) for name, text in TEXTS.items()}
        for language in LANGUAGES
    }
    page = jinja2.Template(template.decode(), autoescape=True, undefined=jinja2.StrictUndefined)
    return page.render(folder=folder, settings={**settings, "texts": texts}).encode()
