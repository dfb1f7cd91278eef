import csv
import io
import itertools
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioenv import BioenvError, Labels, read_labels, write_labels
from bioenv.cells import CELL_WORLD
from bioenv.labels import EXAMPLES
from bioenv.labels.items import read_items
from bioenv.labels.predictions import with_kinds
from bioenv.language import set_language
from bioenv.tables import readings as table
from bioenv.tables import sources

CLEAN = EXAMPLES["spin"].read_text()
HEADER, *ROWS = CLEAN.splitlines()
LABELS = read_labels("example:spin")


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    path = tmp_path_factory.mktemp("labels") / "cells.csv"

    def write(contents):
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    return write


def upload(contents):
    return "cells.csv", contents.encode() if isinstance(contents, str) else contents


def predicted(source, world=CELL_WORLD):
    """What `predict` prints if every row is of the second kind."""
    items = read_items(source, world, with_kind=False)
    return "".join(with_kinds(items, np.ones(len(items.table), int)))


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(contents := io.BytesIO())
    return contents.getvalue()


@given(st.dictionaries(st.integers(0, 599), st.integers(0, 2), min_size=1))
def test_saved_labels_open_unchanged(save, kind_of):
    labels = Labels(tuple(kind_of), tuple(kind_of.values()))
    write_labels(path := save(""), labels)
    assert read_labels(path) == labels


@given(
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    case=st.sampled_from([str, str.upper, str.lower]),
    spelling=st.sampled_from(["outer_color", "Outer Colour", "OuterColor", " outer-color "]),
    order=st.permutations(range(7)),
    title=st.sampled_from([[], [["Zellen für Klasse 7b; März"], []], [['"My" cells', "", "kind"]]]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_files_as_people_save_them(
    save, separator, encoding, line_end, case, spelling, order, title, quoting
):
    rows = [[*HEADER.replace("outer_color", spelling).split(","), "note"]]
    rows += [[*row.split(","), "café, or not"] for row in ROWS]
    rows = [[case(row[place]) for place in order] for row in rows]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows([*title, *rows[:5], [], [""] * 7, *rows[5:], []])
    assert read_labels(save(text.getvalue().encode(encoding))) == LABELS


@pytest.mark.parametrize(
    "contents",
    [
        CLEAN + CLEAN,
        CLEAN.replace(",", ", "),
        CLEAN.replace(",", "   "),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN + "# the end\n",
        workbook(Notes="nothing here", Cells="Our cells\n\n" + CLEAN),
    ],
    ids=["joined", "spaces", "aligned", "sep line", "comment", "workbook"],
)
def test_other_ordinary_files(save, contents):
    assert read_labels(save(contents)) == LABELS


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (
            f"Title\n{HEADER}\n\nSimple,None,Gren,Black,Left,Food",
            "row 4, column outer_color.*Green",
        ),
        (f"{HEADER}\nSimple,,Red,Blue,Left,Food", "row 2, column inner_shape: empty.*None"),
        (f"{HEADER}\nSimple,None,Red,Black,Left", "row 2, column kind: empty"),
        (
            f"{HEADER}\nSimple,None,Red,Black,Left,Food\n\nsimple,none,red,black,left,enemy",
            "Food in row 2 but Enemy in row 4",
        ),
        (CLEAN.replace("rotation", "turn"), "no column named rotation"),
        (f"{HEADER},Kind\n", "two columns are named 'kind'"),
        (f'{HEADER},note\n{ROWS[0]},"open\n{ROWS[1]},x\n', "stray quote"),
        (HEADER, "no labelled cells"),
        ("", "no header row"),
        (workbook(A=CLEAN, B=CLEAN), "sheets 'A' and 'B'"),
        (workbook(A=CLEAN)[:-40], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "Save it as CSV or xlsx"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_names_the_cause(save, contents, message):
    with pytest.raises(BioenvError, match=f"cells.csv.*{message}"):
        read_labels(save(contents))


@given(st.sampled_from([CLEAN.encode(), workbook(A=CLEAN)]), st.data())
def test_damage_is_never_a_crash(save, contents, data):
    start = data.draw(st.integers(0, len(contents)))
    damaged = contents[:start] + data.draw(st.binary(max_size=4)) + contents[start + 2 :]
    try:
        outcome = set(read_labels(save(damaged)).cells) <= set(LABELS.cells)
    except BioenvError as error:
        outcome = "cells.csv" in str(error)
    assert outcome


def test_limits(save, monkeypatch):
    with pytest.raises(BioenvError, match="a line is longer than 2 MB"):
        read_labels(save(CLEAN + "," * 2 * table.MAX_LINE_BYTES + "\n"))
    assert read_labels(save(CLEAN + "," * table.MAX_LINE_BYTES + "\n" + CLEAN)) == LABELS
    monkeypatch.setattr(table, "MAX_ROWS", 20)
    for line_end in "\n\r":
        with pytest.raises(BioenvError, match="more rows than the limit"):
            read_labels(save(CLEAN.replace("\n", line_end) * 2))
    monkeypatch.setattr(sources, "MAX_BYTES", 2000)
    with pytest.raises(BioenvError, match="larger than the limit"):
        read_labels(save(CLEAN * 9))
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(table.MAX_UNPACKED_STRINGS + 1))
    monkeypatch.undo()
    with pytest.raises(BioenvError, match="unpacks to more than"):
        read_labels(save(bomb.getvalue()))


def test_predictions_keep_other_columns_as_text(save):
    notes = ["=1+1", "-3.5", "@x", 'a "b",\nc', "a\rb", ""]
    text = io.StringIO()
    csv.writer(text).writerows(
        [["=note", *HEADER.split(",")]] + [[n, *ROWS[0].split(",")] for n in notes]
    )
    header, *rows = csv.reader(io.StringIO(predicted(save(text.getvalue())), newline=""))
    assert header == [*HEADER.split(","), "'=note", "given_kind"]
    assert [row[5:7] for row in rows] == [
        ["Enemy", n] for n in ["'=1+1", "-3.5", "'@x", notes[3], "a\nb", ""]
    ]


@pytest.mark.parametrize(("note", "encoding"), [("讽辈获丰", "utf-8"), ("niño", "cp1252")])
def test_a_lone_foreign_word_survives(save, note, encoding):
    text = f"{HEADER},note\n" + f"{ROWS[0]},\n" * 6000 + f"{ROWS[1]},{note}\n"
    assert predicted(save(text.encode(encoding))).endswith(f",{note}\n")


def test_a_table_in_one_column_and_a_bare_example_name_say_so(save):
    with pytest.raises(BioenvError, match="row 1: the whole header stands in one column"):
        read_labels(save("".join(f'"{line}"\n' for line in CLEAN.splitlines())))
    with pytest.raises(BioenvError, match="write example:shapes"):
        read_labels("shapes")


def with_column(title, values, first=False):
    lines = zip([HEADER, *ROWS], [title, *values], strict=True)
    return "".join(f"{new},{old}\n" if first else f"{old},{new}\n" for old, new in lines)


def with_kinds_as(*words):
    text = CLEAN
    for kind, word in zip(CELL_WORLD.kinds, words, strict=True):
        text = text.replace(kind, word)
    return text


OTHER = "CircleFill,SquareFill,Green,Green,Left,Target"
NUMBERED = with_column("id", range(15), first=True)


@pytest.mark.parametrize(
    ("contents", "note"),
    [
        (f"{NUMBERED}# 99,{OTHER}\n", "Row 17 starts with #"),
        (f"{CLEAN}#{OTHER}\n", "Row 17 starts with #"),
        (f"{CLEAN}Total,,,,,15\n", "Row 17 is a total"),
        (f"{CLEAN}\nSorted by class 7b\n", "Row 18 holds no item"),
        (f"{NUMBERED}15,,,,,,\n16,-,-,-,-,-,-\n", "Rows 17, 18 hold no item"),
        (workbook(Cells=CLEAN, More=OTHER), "The sheet 'More' is not read"),
        (with_column("id", [f"#{n}" for n in range(15)], first=True), ""),
        (with_column("clase", ["7b"] * 15) + with_column("note", ["big, red"] * 15), ""),
        (NUMBERED.replace(",None,", ",,").removeprefix("id"), ""),
        (CLEAN.replace(",None,", ",NA,"), ""),
        (with_kinds_as("0", "1.0", "2"), ""),
        (with_kinds_as("targets", "ENEMIES", "Foods"), ""),
        (with_kinds_as("attack", "Defend", "eat"), ""),
        (with_kinds_as("objetivos", "Enemigo", "comer"), ""),
    ],
    ids=itertools.count(),
)
def test_all_15_are_read_and_what_is_left_out_is_told(caplog, contents, note):
    assert read_labels(upload(contents)) == LABELS
    assert note in caplog.text
    assert bool(caplog.text) == bool(note)


def beside(gap):
    """A workbook with a second table to the right of the first, `gap` rows further down."""
    right = [""] * gap + [HEADER, OTHER]
    rows = itertools.zip_longest([HEADER, *ROWS], right, fillvalue=",,,,,")
    return workbook(A="\n".join(f"{left},,{other}" for left, other in rows))


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (beside(0), "row 1: two columns are named"),
        (beside(5), "row 6: a second table"),
        (beside(20), "row 21: a second table"),
        (workbook(A=f"{CLEAN},,,,,,,{OTHER}"), "row 17: a second table"),
        (workbook(A=CLEAN + "," * 1200 + "x"), "row 17: more columns"),
        (f"{OTHER}\n{CLEAN}", "row 1: this row stands above the header"),
        (CLEAN + OTHER.replace(",", ";"), "row 17, column outer_shape"),
        (with_column("note", ['"', '"', *"x" * 13]), "row 2: a stray quote"),
        (with_column("note", ["x", '"', *"x" * 12, '"'], first=True), "row 3: a stray quote"),
        (with_column("note", ['"big', 'about 5"', *"x" * 13]), "row 2: a stray quote"),
        (with_column("id", [*(f"#{n}" for n in range(14)), 14], True), "row 2: most rows start"),
        (with_kinds_as("1", "2", "3"), "row 2, column kind: 3 is no kind"),
    ],
    ids=itertools.count(),
)
def test_data_is_never_skipped_in_silence(contents, message):
    with pytest.raises(BioenvError, match=message):
        read_labels(upload(contents))


def test_a_file_in_spanish_gets_its_labels_and_its_errors():
    text = "Forma exterior;forma interior;color exterior;color interior;giro;tipo\n"
    text += "Cuadrado doble;círculo hueco;rojo;azul;izquierda;enemigo\n"
    english = f"{HEADER}\nDoubleSquare,CircleStroke,Red,Blue,Left,Enemy"
    assert read_labels(upload(text.encode("cp1252"))) == read_labels(upload(english))
    set_language("pseudo")
    try:
        with pytest.raises(BioenvError, match=r"^\[.*row 2.*\]: \[unknown value 'gris'"):
            read_labels(upload(text.replace("azul", "gris")))
    finally:
        set_language("en")


def test_predictions_lose_no_column_and_cut_no_field():
    cell = "Square,None,Red,Black,Left"
    header = HEADER.removesuffix(",kind")
    output = predicted(upload(f",{header},Kind,given_kind\ncell-A,{cell},Food,x\n"))
    assert output == f"{HEADER},,given_given_Kind,given_kind\n{cell},Enemy,cell-A,Food,x\n"
    assert predicted(upload(workbook(A=f"{header}\n{cell},,margin"))).endswith(",Enemy,margin\n")
    with pytest.raises(BioenvError, match="row 2: has more fields than the header"):
        predicted(upload(f"{header},notes\n{cell},big, red, fast\n"))
