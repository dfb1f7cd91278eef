import pygame
import pytest

from bioenv.play.host import Edited, Key, Notice, Pasted, TextField
from bioenv.play.host.headless import HeadlessHost
from bioenv.play.window import keyboard as window_keys
from bioenv.web.browser import keyboard as browser_keys

# The key's place, what it gives bare and as pressed, what is held, and its name.
PRESSES = [
    ("N", "n", "n", "", "n"),
    ("N", "n", "N", "", "n"),  # Caps Lock
    ("N", "n", "n", "command", "ctrl+n"),
    ("M", "m", "m", "ctrl", "ctrl+m"),
    ("H", "h", "˙", "alt", "alt+h"),  # a Mac's Option
    ("Z", "z", "Z", "ctrl shift", "ctrl+shift+z"),
    ("N", "т", "т", "", "n"),  # Russian
    ("Z", "я", "я", "ctrl", "ctrl+z"),
    ("Z", "ζ", "ζ", "command", "ctrl+z"),  # Greek
    ("1", "&", "&", "", "1"),  # AZERTY
    ("2", "é", "é", "", "2"),
    ("6", "-", "-", "", "6"),
    ("1", "&", "1", "shift", "1"),
    ("Q", "a", "a", "", "a"),
    ("M", ",", "?", "shift", "?"),
    ("0", "0", "=", "shift", "="),  # German
    ("8", "8", "[", "ctrl alt", "["),
]


@pytest.mark.parametrize(("place", "bare", "given", "held", "name"), PRESSES)
def test_a_key_has_one_name_on_every_layout_in_both_hosts(place, bare, given, held, name):
    pygame.display.init()
    bits = {"ctrl": "LCTRL", "command": "LGUI", "alt": "LALT", "shift": "LSHIFT"}
    mod = sum(getattr(pygame, f"KMOD_{bits[key]}") for key in held.split())
    scancode = getattr(pygame, f"KSCAN_{place}")
    typed = "" if held.startswith(("ctrl", "command")) and "alt" not in held else given
    event = pygame.Event(pygame.KEYDOWN, key=ord(bare), scancode=scancode, mod=mod, unicode=typed)
    assert window_keys.name_of(event) == name

    code = f"Digit{place}" if place.isdigit() else f"Key{place}"
    ctrl = "ctrl" in held or "command" in held
    assert browser_keys.name_of(given, code, ctrl, "alt" in held, "shift" in held) == name


def test_a_browser_keeps_its_own_shortcuts():
    assert all(map(browser_keys.is_the_browsers, ["ctrl+r", "ctrl+v", "f5", "f11", "alt+left"]))
    assert not any(map(browser_keys.is_the_browsers, ["f", "f1", "ctrl+z", "space", "tab"]))


def test_editing_a_field():
    host, field = HeadlessHost((100, 100)), TextField("if red then", limit=20)
    host.edit(field)
    assert host.press("n") == []  # a letter comes as text, and is no shortcut
    assert host.press("enter") == [Key("enter")]
    for key in ("ctrl+left", "left", "ctrl+shift+left", "ctrl+x", "end", "ctrl+v", "home"):
        host.press(key)
    assert host.press("delete") == host.type("É\n") == [Edited(field)]
    assert (field.text, field.caret) == ("É f  thenred", 2)
    assert isinstance(host.type("x" * 9)[0], Notice)
    assert field.text == "É f  thenred"
    host.edit(None)
    assert host.press("ctrl+v") == [Pasted("red")]
