"""One attribute of a world's items, and the names of its values."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bioenv.errors import BioenvError, quote, suggest
from bioenv.language import in_every_language, tr
from bioenv.words import find_name, plain

MISSING = "?"


@dataclass(frozen=True)
class Attribute:
    """Numbers come in bands: band `i` holds those above `edges[i - 1]`, up to `edges[i]`.

    The bands are then the first values, and only `MISSING` may follow them.
    """

    name: str
    values: tuple[str, ...]
    edges: tuple[float, ...] = ()
    # In the default world: what a player reads for the name, and then for each value.
    wording: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def n_bands(self) -> int:
        return len(self.edges) + 1 if self.edges else 0

    @property
    def title(self) -> str:
        """The name, as a player reads it."""
        return tr(self.wording[0]) if self.wording else self.name

    def say(self, value: int) -> str:
        """A value, as a player reads it."""
        if value < 0:
            return MISSING
        return tr(self.wording[1 + value]) if self.wording else self.values[value]

    def find(self, word: str) -> int | None:
        """The value that a person means by `word`, in any of our languages."""
        return find_in_any_language(word, self.values, self.wording[1:])

    def index(self, word: str) -> int:
        value = self.find(word)
        if value is None:
            problem = tr("unknown {attribute} {word}.", attribute=self.title, word=quote(word))
            raise BioenvError(f"{problem} {suggest(word, map(self.say, range(len(self.values))))}")
        return value


def find_in_any_language(word: str, names: Sequence[str], wording: Sequence[str]) -> int | None:
    index = find_name(word, names)
    if index is not None:
        return index
    key = plain(word)
    spellings = (map(plain, in_every_language(message)) for message in wording)
    return next((index for index, keys in enumerate(spellings) if key in keys), None)
