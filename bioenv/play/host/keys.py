"""One name for a key, on every keyboard layout and in both back ends."""

# The keys that reach the game while a field is being edited.
LEAVING_A_FIELD = frozenset(
    ["enter", "escape", "tab", "shift+tab", "up", "down", "page up", "page down"]
    + [f"f{number}" for number in range(1, 11)]
)
NAMED = LEAVING_A_FIELD | {"space", "left", "right", "home", "end", "delete", "backspace", "f11"}


def key_name(
    meaning: str, place: str, ctrl: bool = False, alt: bool = False, shift: bool = False
) -> str:
    """Such as "ctrl+shift+z", or "" for a key that the game has no name for.

    `meaning` is the character that the key gives, or one of NAMED. `place` is the character that
    the same key has on a US keyboard. `ctrl` stands for the Command key too.
    """
    key = meaning.lower()
    if key not in NAMED:
        is_latin = len(key) == 1 and key.isascii() and key.isprintable()
        is_sign = is_latin and not key.isalnum()
        if is_sign and alt:  # AltGr, which Windows reports as Ctrl and Alt, or a Mac's Option
            return key
        if not is_latin or (place.isdigit() and not shift):  # AZERTY has signs in place of digits
            key = place
        shift = shift and key.isalpha()
    return "ctrl+" * ctrl + "alt+" * alt + "shift+" * shift + key if key else ""
