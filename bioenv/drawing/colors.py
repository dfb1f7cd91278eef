"""Every colour. The kinds avoid red, green and blue, which belong to the cells."""

Color = tuple[int, int, int]

WINDOW = (19, 15, 32)
PANEL = (32, 26, 51)
RAISED = (52, 44, 78)
LINE = (76, 66, 108)
TEXT = (244, 240, 252)
MUTED = (172, 163, 200)
ACCENT = (178, 232, 92)
ALARM = (255, 118, 108)
WHITE = (255, 255, 255)

KIND = (
    (255, 192, 56), (196, 112, 255), (72, 222, 226),
    (255, 132, 176), (206, 226, 150), (255, 146, 84),
)  # fmt: skip
VIRUS = (ACCENT, (255, 168, 196))  # the second is the rival in a race
POSITIVE, NEGATIVE = (255, 158, 74), (84, 156, 255)  # weights

PLASMA, DEEP_PLASMA, TISSUE = (92, 26, 62), (40, 13, 42), (150, 48, 84)
CYTOPLASM, MEMBRANE = (255, 249, 242), (232, 204, 208)
CELL = {"Red": (228, 44, 58), "Green": (14, 160, 74), "Blue": (36, 98, 236), "Black": (16, 14, 22)}
# These differ in lightness and along the blue-yellow axis, so red is never set against green.
COLOR_BLIND_CELL = {**CELL, "Red": (138, 18, 14), "Green": (52, 200, 164)}
# The same three, light enough to stand on a dark panel.
CELL_ON_DARK = {"Red": (255, 92, 100), "Green": (56, 208, 116), "Blue": (96, 150, 255)}


def of_kind(kind: int) -> Color:
    return KIND[kind % len(KIND)]


def mix(start: Color, end: Color, share: float) -> Color:
    """The colour `share` of the way from `start` to `end`."""
    share = 0.0 if share < 0 else 1.0 if share > 1 else share
    (r, g, b), (to_r, to_g, to_b) = start, end  # written out, as a frame mixes hundreds
    return (
        round(r + (to_r - r) * share),
        round(g + (to_g - g) * share),
        round(b + (to_b - b) * share),
    )
