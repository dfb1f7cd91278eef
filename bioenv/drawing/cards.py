"""An item of any world: a cell as its picture, and a table's row as a card."""

from functools import lru_cache
from itertools import cycle

from bioenv.cells import CELL_WORLD
from bioenv.drawing import colors
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.geometry import Point, Rect
from bioenv.world import World

# By the place of a value in its attribute, so that cards that are alike look alike.
VALUE_COLORS = (
    (226, 214, 232), (36, 98, 236), (240, 150, 20), (14, 160, 74),
    (228, 44, 58), (130, 70, 190), (20, 170, 190), (90, 70, 60),
)  # fmt: skip
NAMED_COLORS = {
    "red rojo": (228, 44, 58), "green verde": (14, 160, 74), "blue azul": (36, 98, 236),
    "yellow gold amarillo dorado": (236, 190, 20), "orange naranja": (240, 130, 20),
    "purple morado": (130, 70, 190), "pink rosa": (244, 130, 180), "brown marrón": (130, 84, 44),
    "black negro": (30, 26, 36), "white blanco": (222, 222, 222), "grey gray gris": (140, 140, 146),
}  # fmt: skip
INK, FAINT_INK = colors.WINDOW, (104, 92, 120)
SMALLEST_TEXT, NARROWEST_WORD = 10, 30
MOST_PATCHES, MOST_LETTERS = 24, 10


def draw_item(
    canvas: Canvas, world: World, item: int, middle: Point, size: float, still: bool = False
) -> None:
    if world is CELL_WORLD:
        canvas.cell(item, middle, size, still=still)
    else:
        _draw_small_card(canvas, world, item, Rect.around(middle, size * 0.96))


def title_of(world: World, item: int) -> str:
    """The row's name in its table, if it has one."""
    return world.names[item] if world.names else ""


def facts_of(world: World, item: int) -> list[tuple[str, str]]:
    """Each attribute and its value, as a player reads them."""
    values = zip(world.attributes, world.values[item].tolist(), strict=True)
    return [(attribute.title, attribute.say(value)) for attribute, value in values]


def _draw_small_card(canvas: Canvas, world: World, item: int, box: Rect) -> None:
    """Its name and its values, as words where they fit and otherwise as patches of colour."""
    canvas.box(box, colors.CYTOPLASM, box.width * 0.12)
    inner = box.inflate(-box.width * 0.14, -box.width * 0.14)
    if (title := title_of(world, item)) and box.width >= 40:
        size = max(min(box.width * 0.17, 15), SMALLEST_TEXT - 1)
        at = (inner.centerx, inner.top + size * 0.6)
        canvas.text(title, at, size, INK, anchor="center", bold=True, width=box.width - 4)
        inner = Rect(inner.left, inner.top + size * 1.4, inner.width, inner.height - size * 1.4)
    shades = _colors_of(world, item)[:MOST_PATCHES]
    step = min(inner.height / len(shades), 18)
    if step >= SMALLEST_TEXT and _values_speak(world):
        for row, (shade, (_, word)) in enumerate(zip(shades, facts_of(world, item), strict=False)):
            y = inner.top + step * (row + 0.5)
            canvas.circle((inner.left + 4, y), 3.5, shade)
            canvas.text(word, (inner.left + 11, y), min(step * 0.9, 14), INK, width=inner.width - 9)
        return
    columns = int(len(shades) ** 0.5 * 1.2 + 0.5)
    width, height = inner.width / columns, inner.height / -(-len(shades) // columns)
    for place, shade in enumerate(shades):
        down, across = divmod(place, columns)
        patch = Rect(inner.left + across * width, inner.top + down * height, width, height)
        canvas.box(patch.inflate(-1.5, -1.5), shade, 0)


def draw_strip(canvas: Canvas, world: World, item: int, box: Rect) -> None:
    """A card as one line, so that the values of several stand in columns."""
    canvas.box(box, colors.CYTOPLASM, 5)
    patches, size = _strip_columns(world, box)
    if title := title_of(world, item):
        at, width = (box.left + 4, box.centery), patches[0].left - box.left - 7
        canvas.text(title, at, 12, INK, bold=True, width=width)
    facts, shades = facts_of(world, item), _colors_of(world, item)
    for patch, shade, (_, word) in zip(patches, shades, facts, strict=False):
        canvas.box(patch, colors.mix(colors.CYTOPLASM, shade, 0.3) if size else shade, 0)
        if size:
            canvas.text(word, patch.center, size, INK, anchor="center", width=patch.width + 1.5)


def draw_strip_titles(canvas: Canvas, world: World, box: Rect) -> None:
    """The attributes' names, to stand above strips of the same width."""
    patches, size = _strip_columns(world, box)
    for patch, attribute in zip(patches, world.attributes, strict=False):
        name, width = attribute.title, patch.width + 1.5
        canvas.text(name, patch.center, size, colors.MUTED, anchor="center", width=width)


def strips_have_words(world: World, box: Rect) -> bool:
    return _strip_columns(world, box)[1] > 0


@lru_cache(maxsize=128)
def _strip_columns(world: World, box: Rect) -> tuple[list[Rect], float]:
    """Each attribute's patch, and the size of its text, which is 0 where no words fit."""
    inner, attributes = box.inflate(-8, -6), world.attributes[:MOST_PATCHES]
    left = inner.left + (min(inner.width * 0.36, 90) if world.names else 0)
    room = inner.right - left
    words_fit = room / len(attributes) >= NARROWEST_WORD
    # A column is as wide as its longest word needs, within reason.
    letters = [
        min(max(map(len, (one.title[:7], *one.values))), MOST_LETTERS) + 1 if words_fit else 1
        for one in attributes
    ]
    letter, patches = room / sum(letters), []
    for count in letters:
        patches.append(Rect(left, inner.top, count * letter - 1.5, inner.height))
        left += count * letter
    return patches, min(max(letter * 1.9, SMALLEST_TEXT - 1), 12) if words_fit else 0


def draw_card(canvas: Canvas, world: World, item: int, box: Rect) -> None:
    """A card large enough to read, in up to three columns. Too many attributes end in a count."""
    canvas.box(box, colors.CYTOPLASM, 12)
    inner = box.inflate(-20, -16)
    if title := title_of(world, item):
        canvas.text(title, (inner.left, inner.top + 11), 17, INK, bold=True, width=inner.width)
        inner = Rect(inner.left, inner.top + 26, inner.width, inner.height - 26)
    facts, shades = facts_of(world, item), _colors_of(world, item)
    most_rows = max(int(inner.height / (SMALLEST_TEXT + 2.5)), 1)
    columns = min(-(-len(facts) // most_rows), max(int(inner.width / 110), 1))
    rows = min(-(-len(facts) // columns), most_rows)
    if len(facts) > rows * columns:
        facts = [*facts[: rows * columns - 1], (f"+{len(facts) - rows * columns + 1}", "")]
    step, width = min(inner.height / rows, 26), (inner.width + 8) / columns
    size = min(step * 0.8, 15 if columns == 1 else 12)
    for place, (name, word) in enumerate(facts):
        across, down = divmod(place, rows)
        left, y = inner.left + across * width, inner.top + step * (down + 0.5)
        canvas.circle((left + 4, y), 3.5, shades[place])
        end = (left + width - 8, y)
        value = canvas.text(word, end, size, INK, anchor="midright", bold=True, width=width * 0.5)
        canvas.text(name, (left + 11, y), size, FAINT_INK, width=value.left - left - 14)


def card_size(world: World) -> tuple[float, float]:
    """The room in which `draw_card` shows the most."""
    count = min(len(world.attributes), 45)
    columns = -(-count // 15)
    return 20 + 220 * columns**0.5, 16 + 26 * bool(world.names) + 19 * -(-count // columns)


def _colors_of(world: World, item: int) -> list[colors.Color]:
    palettes = _palettes(world)
    return [
        shades[value] for shades, value in zip(palettes, world.values[item].tolist(), strict=True)
    ]


@lru_cache(maxsize=4)
def _palettes(world: World) -> list[list[colors.Color]]:
    """A value that names a colour has that colour."""
    named = {word: color for words, color in NAMED_COLORS.items() for word in words.split()}
    return [
        [
            named.get(value.lower(), shade)
            for value, shade in zip(attribute.values, cycle(VALUE_COLORS))
        ]
        for attribute in world.attributes
    ]


@lru_cache(maxsize=4)
def _values_speak(world: World) -> bool:
    """Whether a value tells its attribute, which a column of "yes" and "no" does not."""
    return len({attribute.values for attribute in world.attributes}) == len(world.attributes)
