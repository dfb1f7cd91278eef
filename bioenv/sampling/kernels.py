"""Compiled loops that draw items by the million. Importing this module loads Numba.

Their random numbers are SplitMix64's: draw number n is a hash of n. Handing a NumPy generator to a
kernel would cost more than a whole step of 16 environments.
"""

import numpy as np
from numpy.lib.stride_tricks import as_strided

from bioenv.jit import compiled
from bioenv.rules.conditions import Mask
from bioenv.sampling.source import TRIES
from bioenv.splits import division
from bioenv.world import Bits, Ints

NARROW = 32  # bits; a row up to this long is copied by a single instruction
_RECORD = np.dtype([("bits", np.int8, NARROW)])

# A loop that makes no array can do without Numba's reference counting, which slows short calls.
kernel = compiled(_nrt=False)

_scramble = kernel(division.scramble)


@kernel
def ticket(draw: int, n_tickets: int) -> np.uint64:
    high = _scramble(np.uint64(draw)) >> np.uint64(32)
    return high * np.uint64(np.uint32(n_tickets)) >> np.uint64(32)


@kernel
def spawn_one(tickets: Ints, draw: int) -> int:
    return tickets[ticket(draw, len(tickets))]


@kernel
def spawn(tickets: Ints, draws: int, cells: Ints) -> None:
    """Fill `cells`. With two loops, the processor takes several draws at a time."""
    for i in range(len(cells)):
        cells[i] = ticket(draws + i, len(tickets))
    for i in range(len(cells)):
        cells[i] = tickets[cells[i]]


@compiled(_nrt=True)  # which `as_strided` needs
def write_bits(cells: Ints, padded: Bits, bits: Bits) -> None:
    """Fill `bits` with rows of a table that is padded to `NARROW`, unless that table is empty.

    Each row is copied with its padding, which the next row overwrites.
    """
    if len(padded) == 0:
        return
    width, flat = bits.shape[1], bits.reshape(-1)
    whole = max(0, (len(flat) - NARROW) // width + 1)  # rows whose padding fits
    if whole:
        rows = padded.reshape(-1).view(_RECORD)
        places = as_strided(flat[:NARROW].view(_RECORD), (whole,), (width,))
        for i in range(whole):
            places[i] = rows[cells[i]]
    for i in range(whole, len(cells)):
        for bit in range(width):
            bits[i, bit] = padded[cells[i], bit]


@kernel
def encode(cells: Ints, values: Ints, first_bit: Ints, bits: Bits) -> None:
    """`World.encode` of these cells' values, for a world whose bits are too many to keep."""
    for i in range(len(cells)):
        row, of_cell = bits[i], values[cells[i]]
        row[:] = 0
        for attribute in range(len(first_bit)):
            if of_cell[attribute] >= 0:
                row[np.uintp(first_bit[attribute] + of_cell[attribute])] = 1


@kernel
def draw_labelled(
    kinds: Ints, kinds_to_show: int, tickets: Ints, draws: int, taken: Mask, cells: Ints
) -> int:
    """Fill `cells` with distinct spawns that show enough of a rule's kinds. Returns the last draw.

    `taken` is all false, and is left so.
    """
    for _ in range(TRIES):
        place = 0
        while place < len(cells):
            draws += 1
            cell = cells[place] = spawn_one(tickets, draws)
            place += not taken[cell]
            taken[cell] = True
        seen = 0
        for cell in cells:
            taken[cell] = False
            seen |= 1 << kinds[cell]
        for _ in range(kinds_to_show - 1):
            seen &= seen - 1  # clears the lowest bit that is set
        if seen:
            break
    return draws


@kernel
def draw_labelled_rows(
    rules: Ints,
    kinds_by_rule: Ints,
    kinds_to_show: int,
    tickets: Ints,
    draws: int,
    taken: Mask,
    cells: Ints,
) -> None:
    for row, rule in enumerate(rules):
        draws = draw_labelled(kinds_by_rule[rule], kinds_to_show, tickets, draws, taken, cells[row])


@kernel
def avoid(labelled: Ints, tickets: Ints, draws: int, cells: Ints) -> None:
    """Draw again each of `cells` that is among the labelled cells of its row."""
    for row in range(len(cells)):
        for column in range(cells.shape[1]):
            while cells[row, column] in labelled[row]:
                draws += 1
                cells[row, column] = spawn_one(tickets, draws)


@kernel
def look_up(tables: Ints, choices: Ints, cells: Ints, found: Ints) -> None:
    """For each row of `cells`, what its choice of table holds for them."""
    for row, choice in enumerate(choices):
        for column in range(cells.shape[1]):
            found[row, column] = tables[choice, cells[row, column]]
