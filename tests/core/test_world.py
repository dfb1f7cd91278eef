import copy
import json
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bioenv
from bioenv import BioenvError, World, generate_world
from bioenv.cells import CELL_WORLD
from bioenv.rules.families import families_of, family_rule
from bioenv.words import command_line, plain
from bioenv.world import default_payoffs, pack

worlds = st.builds(
    generate_world, st.integers(3, 40), st.integers(2, 6), st.integers(2, 5), items=st.just(300)
)


@given(worlds)
def test_bits_decode_and_sort_at_any_width(world):
    assert (world.decode(world.bits) == world.values).all()
    assert (world.values[world.ids_of(world.bits)] == world.values).all()
    rows = world.bits[np.argsort(pack(world.bits))].tolist()
    assert rows == sorted(rows)


def test_an_unknown_value_sets_no_bit():
    bits = CELL_WORLD.encode(np.array([[-1, 0, 2, -1, 1]]))
    assert bits.sum() == 3
    assert CELL_WORLD.decode(bits).tolist() == [[-1, 0, 2, -1, 1]]


@given(worlds)
def test_a_world_survives_json_and_pickle(world):
    assert World.from_dict(json.loads(json.dumps(world.to_dict()))) == world
    assert pickle.loads(pickle.dumps(world)) == world != CELL_WORLD


def test_the_default_world_is_never_copied():
    assert pickle.loads(pickle.dumps(CELL_WORLD)) is copy.deepcopy(CELL_WORLD) is CELL_WORLD


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("values", [[9, 9, 9]]),
        ("kinds", "ab"),
        ("weights", [10**15] * 8),
        ("attributes", [{"name": "a", "values": ["x"], "edges": [2, 1]}]),
        ("payoffs", [[1]]),
    ],
)
def test_a_damaged_world_is_refused(key, value):
    with pytest.raises(BioenvError, match="damaged"):
        World.from_dict({**generate_world(3, 2, 2).to_dict(), key: value})


@settings(max_examples=10)
@given(st.integers(2, 12), st.integers(0, 1000))
def test_all_five_families_give_every_kind_its_share(kinds, seed):
    world = generate_world(10, 12, kinds, items=1000)
    assert len(families_of(world)) == 5
    for family in families_of(world):
        rule = family_rule(family, seed, world)
        assert rule.shares.min() > 0.35 / kinds
        assert bioenv.parse_rule(str(rule), world) == rule


def test_a_family_that_does_not_fit_says_why():
    world = generate_world(6, 2, 3)
    assert "single" not in families_of(world)
    with pytest.raises(BioenvError, match="an attribute with 3 values"):
        bioenv.parse_rule("single:1", world)


@pytest.mark.parametrize("kinds", [2, 3, 10, 50])
def test_by_default_guessing_starves_and_nine_in_ten_thrives(kinds):
    payoffs = np.array(default_payoffs(kinds))
    assert payoffs.mean() < -3
    assert 0.9 * payoffs[0, 0] + 0.1 * payoffs[0, 1] > 2


def test_a_table_is_scored_on_the_rows_that_were_not_given():
    world = bioenv.read_world("example:dragons")
    task = bioenv.draw_task(0, world=world)
    assert sorted(np.flatnonzero(task.weights == 0)) == sorted(task.labels.cells)
    assert bioenv.make_agent("id3", world=world).world.truth is None


def test_numbers_keep_their_signs_and_points():
    assert len({plain(word) for word in ["1.5", "15", "-1", "1", "1-5", ".5", "5", "-", "."]}) == 9
    assert plain("Outer Colour") == plain("outer_color") == plain(" outer-COLOR")


def test_commands_are_quoted_for_cmd():
    words = ["bioenv", "a=b -> c|d", 'say "hi"', "C:\\my files\\"]
    assert command_line(words, windows=True) == (
        'bioenv "a=b -> c|d" "say ""hi""" "C:\\my files\\\\"'
    )


@pytest.mark.parametrize(
    ("table", "labels", "scored"),
    [
        ("0x 0x 1y 1y 2x", "0x 0x 0x 1y 1y 1y", 5),  # other people, who look the same
        ("0x 0x 1y 1y 2x", "0x 1y", 3),  # a part of the table
        ("0x 1y 2x", "0x 1x 3y", 1),  # all rows differ, so an equal row is the same row
    ],
)
def test_labels_from_another_file_take_only_their_own_rows_out_of_a_score(table, labels, scored):
    def rows(text):
        values = [[int(row[0])] for row in text.split()]
        return generate_world(1, 4, 2).with_rows(values, [row[1] == "y" for row in text.split()])

    given = rows(labels)
    labels = bioenv.Labels(tuple(range(given.size)), tuple(given.truth.tolist()), given)
    assert np.count_nonzero(bioenv.make_task(labels=labels, world=rows(table)).weights) == scored
