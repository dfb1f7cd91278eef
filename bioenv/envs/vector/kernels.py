"""The compiled loops of the vector environments. Each runs over all copies of the body."""

import numpy as np

from bioenv import body
from bioenv.jit import compiled
from bioenv.rules.conditions import Mask
from bioenv.sampling.kernels import spawn, spawn_one, write_bits
from bioenv.world import Bits, Floats, Ints

NO_KIND = -1

meet = compiled()(body.meet)


@compiled()
def step(
    actions: Ints,
    cells: Ints,
    rules: Ints,
    energies: Floats,
    ages: Ints,
    ended: Mask,
    draws: int,
    tickets: Ints,
    padded: Bits,
    kinds_by_rule: Ints,
    payoffs: Floats,
    full_energy: float,
    length: int,
    bits: Bits,
    rewards: Floats,
    died: Mask,
    survived: Mask,
    kinds: Ints,
    met: Mask,
) -> int:
    """Each copy meets its cell and faces a new one; a copy that had ended starts anew instead.

    Updates the state, `cells` to `ended`, fills the last six arrays, and returns how many copies
    have ended. Returns -1, with nothing changed, if an action is out of range. The work is split
    into short loops, so that the processor can take several copies at a time.
    """
    n = len(actions)
    highest = np.uint64(0)
    for i in range(n):
        highest = max(highest, np.uint64(actions[i]))  # a negative action wraps to a huge one
    if highest >= np.uint64(len(payoffs)):
        return -1

    for i in range(n):
        kind = kinds_by_rule[rules[i], cells[i]]
        kinds[i], rewards[i] = kind, payoffs[np.uint8(kind), np.uint8(actions[i])]

    for i in range(n):
        energy, age, dies, survives = meet(energies[i], ages[i], rewards[i], full_energy, length)
        kind, reward, anew = kinds[i], rewards[i], ended[i]
        if anew:
            energy, age, dies, survives, kind, reward = full_energy, 0, False, False, NO_KIND, 0.0
        energies[i], ages[i], ended[i] = energy, age, dies | survives
        kinds[i], rewards[i], died[i], survived[i], met[i] = kind, reward, dies, survives, not anew

    spawn(tickets, draws, cells)
    write_bits(cells, padded, bits)
    return int(np.count_nonzero(ended))


@compiled()
def restart(
    copies: Ints,
    cells: Ints,
    energies: Floats,
    ages: Ints,
    ended: Mask,
    draws: int,
    tickets: Ints,
    padded: Bits,
    full_energy: float,
    bits: Bits,
) -> None:
    """These copies start anew, each before a new cell, whose bits replace those of the last."""
    for i in copies:
        energies[i], ages[i], ended[i] = full_energy, 0, False
        cells[i] = spawn_one(tickets, draws + i)
        for bit in range(bits.shape[1] if len(padded) else 0):
            bits[i, bit] = padded[cells[i], bit]
