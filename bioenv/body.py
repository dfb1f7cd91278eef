"""The body: what each action earns, and when a life ends."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from bioenv.cells import PAYOFFS
from bioenv.errors import check_number
from bioenv.world import Payoffs, World, as_payoffs

MAX_LENGTH = 10**9


@dataclass(frozen=True)
class Body:
    """The options of a life. The defaults are those of the game and of every published score."""

    payoffs: Payoffs = PAYOFFS  # by kind, then by action
    energy: float = 100.0  # at the start, and at most
    length: int = 100  # cells in a life

    def __post_init__(self) -> None:
        check_number("energy", self.energy, 1e-9)
        check_number("length", self.length, 1, MAX_LENGTH, whole=True)
        object.__setattr__(self, "payoffs", as_payoffs(self.payoffs))
        object.__setattr__(self, "energy", float(self.energy))
        object.__setattr__(self, "length", int(self.length))

    @staticmethod
    def of(
        world: World, payoffs: ArrayLike | None = None, energy: float = 100.0, length: int = 100
    ) -> Body:
        """A body whose payoffs suit the world's kinds. By default they are the world's own."""
        table = world.payoffs if payoffs is None else as_payoffs(payoffs, world.n_kinds)
        return Body(table, energy, length)


def meet(
    energy: float, age: int, payoff: float, full_energy: float, length: int
) -> tuple[float, int, bool, bool]:
    """The virus meets one cell. Returns its energy and age, and whether it died or survived.

    The single environments call this as it stands, and Numba compiles it for the vector ones.
    """
    energy += payoff
    if energy > full_energy:
        energy = full_energy
    age += 1
    died = energy <= 0
    return energy, age, died, age >= length and not died
