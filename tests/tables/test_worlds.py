import csv
import io
import itertools
import re
import subprocess
import sys
from unittest import mock

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioenv import BioenvError, Labels, generate_world, read_labels, read_world
from bioenv.labels import labels_as_csv
from bioenv.labels.items import read_items
from bioenv.tables import EXAMPLES, KindColumnError, blocks, encode_rows, make_world, split, worlds
from bioenv.tables.attributes import column_numbers
from bioenv.tables.bands import BANDS, choose_bands
from bioenv.tables.numbers import row_numbers
from bioenv.tables.readings import plainest, readings
from bioenv.world import Attribute

CLEAN = EXAMPLES["dragons"].read_text()
HEADER, *ROWS = CLEAN.splitlines()
BODY = "\n".join(ROWS) + "\n"
DRAGONS = read_world("example:dragons")


def upload(contents):
    return "mine.csv", contents.encode() if isinstance(contents, str) else contents


def read(contents, kind=None):
    return read_world(upload(contents), kind)


def one_column(*fields):
    """The attribute that these fields make, and the value of each."""
    rows = (f"{field};{'ab'[row % 2]}\n" for row, field in enumerate(fields))
    world = read("x;class\n" + "".join(rows))
    return world.attributes[0], [world.item(row)[0] for row in range(world.size)]


def as_workbook(text):
    book = openpyxl.Workbook()
    for row in csv.reader(text.splitlines()):
        book.active.append([None, *(int(f) if f.isdigit() else f for f in row)])
    book.save(contents := io.BytesIO())
    return contents.getvalue()


def test_the_examples_follow_their_rules():
    assert DRAGONS.names[0] == ROWS[0].split(",")[0]
    assert "identifiers or remarks: name." in " ".join(DRAGONS.notes)
    is_old = DRAGONS.values[:, 4] > DRAGONS.attribute("age").edges.index(100)
    assert (is_old == (DRAGONS.truth == DRAGONS.kinds.index("sleepy"))).all()
    assert read_world("example:potions").kinds == ("fly", "frog", "giggle", "invisible")


@pytest.mark.parametrize(
    ("contents", "note"),
    [
        (CLEAN.replace(",", ";").encode("utf-16"), ""),
        (CLEAN.replace(",", "  "), ""),
        (CLEAN + CLEAN.partition("\n")[0] + "\n,,,,,,\n", ""),
        (as_workbook("Our dragons\n\n" + CLEAN), "Row 1 stands above"),
        ("Dragons, by Ana\nClass:,7b\n" + CLEAN, "Rows 1, 2 stand above"),
        ("# a, b, c, d, e, f, g\n" + CLEAN, "Row 1 stands above"),
        ("# " + CLEAN, ""),
        ("One,title,in,each,of,seven,fields\n" + CLEAN, "Row 1 stands above"),
        (re.sub(r"(\d+),", r"\1 years,", CLEAN), ""),
        (f"{HEADER}\ns,d,d,d,d,c,d\nmeta,,,,,,class\n{BODY}", "Rows 2, 3 describe"),
        (f"{HEADER}\n,,,,,years,\n{BODY}", "Row 2 describes"),
        (CLEAN + "Total,,,,,9000,\n", "Row 122 is a total"),
        (CLEAN + "#Zed,red,tiny,ice,cave,3,grumpy\n", "Row 122 starts with #"),
        (CLEAN + "Zed,pink,tiny,ice,cave,3,\n", "Row 122 has no mood"),
        (CLEAN.replace("gold", " GOLD", 1), "one value: "),
        ("".join(f"{n - 1 if n else ''},{r}\n" for n, r in enumerate([HEADER, *ROWS])), "column_1"),
        (f"{HEADER},Any notes?\n{ROWS[0]},a big one\n" + "\n".join(ROWS[1:]), "name, Any notes"),
    ],
    ids=itertools.count(),
)
def test_a_table_as_people_save_it_is_the_same_world(contents, note):
    world = read(contents)
    assert world == DRAGONS
    assert note in " ".join(world.notes)


def test_a_table_with_no_header_keeps_its_first_row():
    world = read(BODY)
    assert (world.values == DRAGONS.values).all()
    assert world.kind_column == "column_7"
    assert read("5.1,3.5,a\n4.9,3.0,b\n4.7,3.2,a\n").size == 3
    assert read("2019,2020,class\n5,3,a\n4,3,b\n4,2,a\n5,1,b\n").kind_column == "class"
    assert read("0,1,2\n5,3,1\n4,3,0\n4,2,1\n").size == 3


def test_new_rows_with_no_header_go_by_place_with_or_without_the_kind():
    world = read("".join(f"{row.split(',')[-1]},{row.rpartition(',')[0]}\n" for row in ROWS), "1")
    row = ROWS[0].rpartition(",")[0]
    for text in (row, f"sleepy,{row}"):
        items = read_items(upload(text), world, with_kind=False)
        assert items.values.tolist() == DRAGONS.values[:1].tolist()


def test_a_kind_called_average_is_no_total():
    assert read("x,grade\n1,Low\n2,Low\n3,High\n4,Average\n5,Average\n").size == 5
    assert read("grade,x\nLow,1\nLow,2\nHigh,3\nAverage,4\nAverage,5\n", "grade").size == 5


def test_the_kind_is_named_numbered_or_guessed():
    assert read(CLEAN, "Home").kind_column == read(CLEAN, "5").kind_column == "home"
    assert read(CLEAN.replace("wings", "Class")).kind_column == "Class"
    assert read(f"{HEADER}\ns,d,d,d,d,c,d\n,class,,,,,\n{BODY}").kind_column == "colour"


def test_arff_keeps_its_order_quotes_and_sparse_rows():
    world = read(
        "% a comment\n@RELATION pets\n@attribute 'fur colour' {white, 'red, dark'}\n"
        "@attribute legs{4,2}\n@attribute kilos REAL\n@attribute pet {dog,cat}\n@data\n"
        "'red, dark', 2, 1.5, cat % small\nwhite,4,?,dog\n{0 \"red, dark\", 3 cat}\n"
    )
    assert [world.item(row) for row in range(3)] == [
        ("red, dark", "2", "1.5"),
        ("white", "4", "?"),
        ("red, dark", "4", "0"),
    ]
    assert (world.kinds, world.truth.tolist()) == (("dog", "cat"), [1, 0, 1])
    assert (world.attribute("legs").values, world.attribute("legs").edges) == (("4", "2"), ())


@pytest.mark.parametrize(
    ("fields", "values"),
    [
        (["1,5", "1.200", "-3"], ["1.5", "1200", "-3"]),
        (["$1,200.50", "(3)", "7%", "NA", "-"], ["1200.5", "-3", "7", "?", "?"]),
        (["1.5", "15", "-1", "1", "1.0"], ["1.5", "15", "-1", "1", "1"]),
        (["02134", "10001", "94110"], ["02134", "10001", "94110"]),
        (["AA", "Aa", "aa", "AA"], ["AA", "Aa", "aa", "AA"]),
        (["yes", "Yes ", "yes", "None", ""], ["yes", "yes", "yes", "None", "?"]),
        (["A+", "A-", "A", "+", "-"], ["A+", "A-", "A", "+", "-"]),
    ],
)
def test_fields_become_the_right_values(fields, values):
    assert one_column(*fields)[1] == values


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=40))
def test_bands_are_ordered_and_none_is_empty(numbers):
    names, edges = choose_bands(np.array(numbers), np.ones(len(numbers), int))
    assert list(edges) == sorted(set(edges))
    assert len(set(names)) == len(edges) + 1 == len(set(np.searchsorted(edges, numbers)))


def test_ties_waste_no_band():
    attribute, values = one_column(*[0] * 900, *range(1, 101))
    assert (len(attribute.values), values.count("≤0")) == (BANDS, 900)


@pytest.mark.parametrize(
    ("contents", "kind", "message"),
    [
        (CLEAN, "age", "'age' cannot hold the kinds.*would do: colour, wings"),
        (CLEAN + "Zed,red,tiny,ice,cave,1O,grumpy\n", None, "row 122, column age: '1O' is not"),
        ("x,class\n1.5,a\n2.5,b\nold,a\n7,b\n", None, "row 4, column x: 'old' is not a number"),
        (CLEAN, "mod", "no column is named 'mod'. Did you mean mood"),
        (CLEAN.replace("wings", "home"), None, "row 1: two columns are named 'home'"),
        (CLEAN + "Zed,dark,red,tiny,ice,cave,3,grumpy\n", None, "row 122: has more fields"),
        (CLEAN + "\nknight,sword,horse,shield,town,years,fate\n", None, "row 123: a second table"),
        (f"{ROWS[0]}\n{CLEAN}", None, "row 1: this row stands above the header"),
        ("x;class\n1,200;a\n3,400;b\n", None, "row 2, column x: 1,200 may show decimals"),
        ("x;class\n950;a\n3.400;b\n", None, "row 3, column x: 3.400 may show decimals"),
        (CLEAN.replace("tiny", '""""', 1), None, "column wings: a ditto mark"),
        ("a\nb\nc\n", None, "no table with two or more columns"),
        ('{\n"format": "bioenv-agent",\n"version": 2}', None, "this is JSON"),
        (HEADER, None, "no rows below the header"),
        ("name,class\nAda,x\nBo,y\n", None, "no column is left"),
        (
            "@relation r\n@attribute a {x}\n@attribute b {y}\n@data\nx\n",
            None,
            "row 5: does not fit",
        ),
        ("a,class\n" + "".join(f"x,k{n % 51}\n" for n in range(200)), None, "from 2 to 50"),
        (
            "".join(f"a{n}," for n in range(201))
            + "class\n"
            + "x," * 201
            + "y\n"
            + "x," * 201
            + "z",
            None,
            "limit of 200",
        ),
    ],
    ids=itertools.count(),
)
def test_a_bad_table_names_the_cause(contents, kind, message):
    with pytest.raises(BioenvError, match=f"mine.csv.*{message}"):
        read(contents, kind)


def test_the_limit_on_rows_is_exact(monkeypatch):
    monkeypatch.setattr(worlds, "MAX_ROWS", 120)
    assert read(CLEAN + ",,,,,,\n" * 5000).size == 120
    for extra in (ROWS[0], BODY * 50):
        with pytest.raises(BioenvError, match="more rows than the limit of 120"):
            read(CLEAN + extra)


@given(
    st.lists(st.sampled_from(["a", "é", "a long word", ",", ",", '"', " ", "\n", "\r\n", "\r"])),
    st.integers(0, 2),
)
def test_the_compiled_splitter_agrees_with_the_csv_module(pieces, below):
    def outcome(large_bytes):
        reading = plainest(readings(upload("\ufeff" + "".join(pieces))))
        with (
            mock.patch.multiple(blocks, LARGE_BYTES=large_bytes),
            mock.patch.object(split, "BLOCK_FIELDS", 8),
        ):
            try:
                numbers, columns = blocks.read_columns(reading, below, 4, 100)
            except BioenvError as error:
                return str(error)
        rows = [(number, [column[row] for column in columns]) for row, number in enumerate(numbers)]
        return [(number, "|".join(row).rstrip("|")) for number, row in rows if any(row)]

    assert outcome(0) == outcome(2**30)


@pytest.mark.parametrize("form", ["{}", "{:.2f}", "{:.18e}", "{:.0f}", "{:,.1f}"])
def test_the_compiled_splitter_reads_every_number_as_python_does(monkeypatch, form):
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=3000) * 10.0 ** rng.integers(-3, 9, 3000)
    fields = [form.format(number) for number in numbers.tolist()]
    fields[-2] = "NA"
    text = "x;class\n" + "".join(f"{field};{field[0] == '-'}\n" for field in fields)
    by_rows = read(text)
    monkeypatch.setattr(blocks, "LARGE_BYTES", 0)
    monkeypatch.setattr(blocks, "_split_rows", None)
    monkeypatch.setattr(split, "BLOCK_FIELDS", 1000)
    assert read(text) == by_rows
    _, (column, _) = blocks.read_columns(readings(upload(text))[0], 1, 2, 3000, figures=True)
    expected = [float(field.replace(",", "").replace("NA", "nan")) for field in fields]
    assert np.isfinite(column.figures).any()
    np.testing.assert_array_equal(row_numbers(column, column_numbers(column, ".")), expected)


def test_a_few_numbers_and_a_word_are_words_and_a_note_says_so():
    world = read("doors,class\n" + "2,a\n3,b\n4,a\n5more,b\n" * 3)
    assert world.attributes[0] == Attribute("doors", ("2", "3", "4", "5more"))
    assert world.notes[-1].endswith("these are not numbers: 5more.")


def test_columns_are_set_aside_by_title_or_number():
    for ignore in (["Wings", "age"], "wings, 6"):
        world = read_world(upload(CLEAN + "Zed,red,tiny,ice,cave,1O,grumpy"), ignore=ignore)
        assert [attribute.name for attribute in world.attributes] == ["colour", "breath", "home"]
    survey = CLEAN.replace("wings", '"Wings, if any?"').replace("home", "Home?")
    assert len(read_world(upload(survey), "home", "age,Wings, if any?,2").attributes) == 2
    assert read_world("example:dragons", ignore="mood,age").kind_column == "home"
    with pytest.raises(BioenvError, match="'mood' holds the kinds"):
        read_world("example:dragons", "mood", ignore="mood")


@pytest.mark.parametrize("word", ["niño", "Sí", "café", "Größe", "Nº", "São"])
def test_one_accent_in_a_short_windows_file_is_kept(word):
    world = read(f"x,class\n1.5,{word}\n7,no\n2,no\n".encode("cp1252"))
    assert word in world.kinds
    assert "CSV UTF-8" in world.notes[-1]


def test_the_columns_that_could_hold_the_kinds_are_offered():
    with pytest.raises(KindColumnError) as caught:
        read(CLEAN, "age")
    assert caught.value.columns["mood"] == 3


@given(st.sampled_from([CLEAN[:400].encode(), as_workbook(CLEAN[:400])]), st.data())
def test_damage_is_never_a_crash(contents, data):
    start = data.draw(st.integers(0, len(contents)))
    try:
        outcome = read(contents[:start] + data.draw(st.binary(max_size=4)) + contents[start + 2 :])
    except BioenvError as error:
        outcome = "mine.csv" in str(error)
    assert outcome


def test_a_second_file_gets_the_same_bands_and_may_have_new_values(caplog):
    text = "Mood,age,home,breath,wings,colour\n"
    text += "Sleepy,100,moon,ice,,RED\ngrumpy,9999,cave,ice,tiny,red\n"
    labels = read_labels(upload(text), DRAGONS)
    assert labels.world.item(0) == ("red", "?", "ice", "?", "70\N{EN DASH}100")
    assert (labels.world.item(1)[4], labels.kinds) == (">130", (2, 0))
    assert labels.X.sum(axis=1).tolist() == [3, 5]
    assert "In home, these values are new, and count as unknown: moon." in caplog.text
    with pytest.raises(BioenvError, match="row 3, column Mood: unknown value 'cross'"):
        read_labels(upload(text.replace("grumpy", "cross")), DRAGONS)


@pytest.mark.parametrize(
    "world",
    [
        DRAGONS,
        read(BODY),
        generate_world(3, 3, 2),
        make_world(
            {"=x": ["=1", "+", 'a,"b"', None], "y": [-1.5, 0, 2, None]}, ["+", "-", "-", "+"]
        ),
    ],
)
def test_labels_of_any_world_are_saved_and_opened(world):
    labels = Labels((3, 0, 1, 2), (1, 0, 0, 1), world)
    opened = read_labels(upload(labels_as_csv(labels)), world)
    assert (opened.values == labels.values).all()
    assert opened.kinds == labels.kinds


def test_columns_in_memory_make_the_world_that_their_file_makes():
    columns = dict(zip(HEADER.split(","), zip(*csv.reader(ROWS), strict=True), strict=True))
    classes = columns.pop("mood")
    columns["age"] = np.array(columns["age"], float)
    assert make_world(columns, classes) == DRAGONS
    assert (encode_rows(DRAGONS, columns) == DRAGONS.values).all()
    world = make_world(
        {"n": [1, 5, None, 9.5], "on": [0, 1, 1, 0], "t": ["a", np.nan, "b", "a"]}, [7, 2, 7, 2]
    )
    new = {
        "n": ["5", np.nan, 100, "many"],
        "on": np.array([1.0, 0, 2, np.nan]),
        "t": [None, "B", "c", 1],
    }
    with pytest.warns(UserWarning, match="column n: 'many' is not a number"):
        values = encode_rows(world, new)
    assert values.T.tolist() == [[1, 3, 2, -1], [1, 0, -1, -1], [2, 1, -1, -1]]
    assert world.kinds == ("2", "7")


def test_reading_loads_nothing_that_a_browser_lacks():
    script = "import bioenv, sys; bioenv.read_world('example:dragons'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pandas", "scipy", "sklearn", "numba", "pygame", "openpyxl"} & set(loaded)


def test_a_spanish_export_with_euro_signs_keeps_its_letters():
    rows = [
        f"{100 + 3 * n:05};{('pequeño', 'grande')[n % 2]};{n},50 €;{('Sí', 'No')[n % 2]}"
        for n in range(10)
    ]
    text = "\n".join(["Nº cliente;Tamaño;Precio;Compró", *rows])
    world = read_world(("ventas.csv", text.encode("cp1252")))
    assert world == read_world(("ventas.csv", text.encode()))
    assert [attribute.name for attribute in world.attributes] == ["Tamaño", "Precio"]


def test_each_rating_has_its_own_band():
    assert one_column(*[*range(1, 13)] * 3)[0].values == tuple(map(str, range(1, 13)))
    assert len(one_column(*[*range(1, 14)] * 3)[0].values) <= BANDS
