"""The names of pygame's keys."""

import string
import sys

import pygame

from bioenv.play.host.keys import NAMED, key_name

# By scancode, which numbers a key by its place.
_PLACES = {
    **dict(enumerate(string.ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]", pygame.KSCAN_MINUS)),
    **dict(enumerate(",./", pygame.KSCAN_COMMA)),
}
_KEYPAD = dict(enumerate([*"/*-+", "enter", *"1234567890."], pygame.KSCAN_KP_DIVIDE))


def name_of(event: pygame.Event) -> str:
    ctrl = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
    alt = bool(event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE))
    name = pygame.key.name(event.key).replace("return", "enter")
    if event.scancode in _KEYPAD:
        meaning = _KEYPAD[event.scancode]
    elif name in NAMED:
        meaning = name
    elif event.unicode and event.unicode.isprintable():
        meaning = event.unicode
    else:  # with Ctrl there is no character
        meaning = chr(event.key) if event.key <= sys.maxunicode else ""
    shift = bool(event.mod & pygame.KMOD_SHIFT)
    return key_name(meaning, _PLACES.get(event.scancode, ""), ctrl, alt, shift)
