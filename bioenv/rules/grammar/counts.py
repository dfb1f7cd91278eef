"""How many labels of each kind meet each concept."""

import functools

import numpy as np

from bioenv.rules.grammar.atoms import Atoms
from bioenv.rules.grammar.concepts import Concepts, ConceptTable
from bioenv.rules.grammar.probes import every_combination, places_of
from bioenv.rules.grammar.production import Query
from bioenv.rules.grammar.rowsets import RowSets, to_masks, to_sets
from bioenv.world import Ints, World

_FEW_LABELS = 32
_OFTEN = 30  # uses of a table, after which it pays to list the concepts that each item meets


def label_counts(concepts: Concepts, query: Query) -> Ints:
    """(conditions, groups, concepts): how many labels of each group meet each condition."""
    table, examples = concepts.table, query.examples
    if table not in query.counts:
        shape = (table.ways - 1, len(examples.groups), len(table))
        counts = query.counts[table] = np.zeros(shape, np.int8 if len(examples) < 100 else np.int16)
        places = places_of(examples.values, query.world)
        table.uses += 1
        if places is not None and len(examples) <= _FEW_LABELS and table.uses > _OFTEN:
            _count_by_item(counts, table, query, places)
        else:
            _count_by_word(counts, table, query)
    return query.counts[table][..., : len(concepts)]


def _count_by_word(counts: Ints, table: ConceptTable, query: Query) -> None:
    # Narrow words are quicker to move.
    word = np.uint16 if len(query.examples) <= _FEW_LABELS else np.uint64
    labelled = np.array([group.rows for group in query.examples.groups]).view(word)
    atom_sets = query.atom_sets.view(word)
    for place in np.bitwise_or.reduce(labelled).nonzero()[0]:
        sets = table.sets(np.ascontiguousarray(atom_sets[:, place]))
        for group in labelled[:, place].nonzero()[0]:
            counts[:, group] += np.bitwise_count(sets & labelled[group, place]).view(np.int8)


def _count_by_item(counts: Ints, table: ConceptTable, query: Query, places: Ints) -> None:
    met = _concepts_met(table, query.atoms, query.world)
    members = to_masks(np.array([group.rows for group in query.examples.groups]), len(places))
    for group, row in np.argwhere(members).tolist():
        counts[:, group] += to_masks(met[places[row]], len(table)).view(np.int8)


@functools.lru_cache(maxsize=16)
def _concepts_met(table: ConceptTable, atoms: Atoms, world: World) -> list[RowSets]:
    """For each combination of values, a bit for each concept."""
    every = every_combination(world)
    assert every is not None
    words = np.ascontiguousarray(atoms.sets(every).view(np.uint8).T)
    return [to_sets((sets & 1 << bit) > 0) for sets in map(table.sets, words) for bit in range(8)]
