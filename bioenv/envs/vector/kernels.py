"""The compiled loops of the vector environments. Each runs over the copies of the body."""

import numpy as np

from bioenv import body
from bioenv.rules.conditions import Mask
from bioenv.sampling.kernels import draw_labelled, kernel, spawn, spawn_one, ticket, write_bits
from bioenv.world import Bits, Floats, Ints

NO_KIND = -1
# The rows of `state`. They are one array because each argument of a kernel costs time.
CELL, RULE, AGE = range(3)

meet = kernel(body.meet)


@kernel
def _copy(source: Floats, target: Floats) -> None:
    """NumPy's copy takes ten times as long on AMD processors if its target lies just behind."""
    for i in range(len(source)):
        target[i] = source[i]


@kernel
def step(
    actions: Ints,
    state: Ints,
    energies: Floats,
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
    shown_energies: Floats,
) -> int:
    """Each copy meets its cell and faces a new one; a copy that had ended starts anew instead.

    Updates `state`, `energies` and `ended`, fills the last seven arrays, and returns how many
    copies have ended. Returns -1, with nothing changed, if an action is out of range. The work is
    split into short loops, so that the processor can take several copies at a time.
    """
    n, cells, rules, ages = len(actions), state[CELL], state[RULE], state[AGE]
    highest = np.uint64(0)
    for i in range(n):
        highest = max(highest, np.uint64(actions[i]))  # a negative action wraps to a huge one
    if highest >= np.uint64(len(payoffs)):
        return -1

    for i in range(n):
        kind = kinds_by_rule[rules[i], cells[i]]
        kinds[i], rewards[i] = kind, payoffs[np.uint8(kind), np.uint8(actions[i])]

    n_ended = 0
    for i in range(n):
        energy, age, dies, survives = meet(energies[i], ages[i], rewards[i], full_energy, length)
        kind, reward, anew = kinds[i], rewards[i], ended[i]
        if anew:
            energy, age, dies, survives, kind, reward = full_energy, 0, False, False, NO_KIND, 0.0
        energies[i], ages[i], ended[i] = energy, age, dies | survives
        kinds[i], rewards[i], died[i], survived[i], met[i] = kind, reward, dies, survives, not anew
        n_ended += dies | survives

    spawn(tickets, draws, cells)
    write_bits(cells, padded, bits)
    _copy(energies, shown_energies)
    return n_ended


@kernel
def restart(
    copies: Ints,
    state: Ints,
    energies: Floats,
    ended: Mask,
    draws: int,
    tickets: Ints,
    padded: Bits,
    full_energy: float,
    bits: Bits,
    kinds: Ints,
    met: Mask,
    shown_energies: Floats,
) -> None:
    """These copies start anew, each before a new cell. The last four arrays are made to say so."""
    for i in copies.view(np.uintp):  # unsigned, which spares a check on every index
        energies[i], state[AGE, i], ended[i] = full_energy, 0, False
        kinds[i], met[i] = NO_KIND, False
        cell = state[CELL, i] = spawn_one(tickets, draws + np.int64(i))  # type: ignore[arg-type]
        if len(padded):
            row, source = bits[i], padded[cell]
            for bit in range(len(row)):
                row[bit] = source[bit]
    _copy(energies, shown_energies)


@kernel
def draw_tasks(
    copies: Ints,
    state: Ints,
    draws: int,
    tickets: Ints,
    padded: Bits,
    kinds_by_rule: Ints,
    kinds_to_show: int,
    taken: Mask,
    labelled: Ints,
    labelled_kinds: Ints,
    labelled_bits: Bits,
) -> None:
    """Give each of these copies a new rule, and new labels in the last three arrays."""
    for i in copies.view(np.uintp):
        rule = state[RULE, i] = ticket(draws + 1, len(kinds_by_rule))
        kinds, cells = kinds_by_rule[rule], labelled[i]
        draws = draw_labelled(kinds, kinds_to_show, tickets, draws + 1, taken, cells)
        for place, cell in enumerate(cells):
            labelled_kinds[i, place] = kinds[cell]
        write_bits(cells, padded, labelled_bits[i])


@kernel
def find_newborn_and_due(
    ages: Ints, ended: Mask, period: int, newborn: Mask, due: Mask
) -> tuple[int, int]:
    """Mark the copies that have just started and those due to mutate, and count each."""
    n_newborn = n_due = 0
    for i in range(len(ages)):
        age = np.int32(ages[i])
        periods = age / period  # floats divide several at a time, and integers do not
        is_newborn, is_due = age == 0, (age > 0) & (periods == np.floor(periods)) & (not ended[i])
        newborn[i], due[i] = is_newborn, is_due
        n_newborn, n_due = n_newborn + is_newborn, n_due + is_due
    return n_newborn, n_due
