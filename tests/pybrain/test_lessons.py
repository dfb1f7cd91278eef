"""scripts/linear_neuron.py and scripts/sweep.py."""

from dataclasses import replace

import linear_neuron
import numpy as np
import openpyxl
import pytest
import sweep
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from linear_neuron import LESSON, descend, forecast_total, largest_stable_rate, read_points

import bioenv
from bioenv.errors import BioenvError


def test_the_published_values():
    line, diverging, slow = map(descend, LESSON)
    assert line.costs[:2] == pytest.approx([5.11226131444927, 3.663623523618105], rel=1e-12)
    assert (line.w, line.b) == pytest.approx((1.9517980579111849, -0.8505583310279576), rel=1e-12)
    assert diverging.costs[:2] == pytest.approx([2329.049574848616, 55625.00301483141], rel=1e-12)
    assert diverging.costs[-1] > 1e100
    assert slow.costs[:2] == pytest.approx([2472.656866335288, 2301.463876719181], rel=1e-12)
    assert round(forecast_total(LESSON[2], slow)) == 1670


@pytest.mark.parametrize("problem", LESSON[:2])
def test_the_largest_stable_rate_is_the_edge(problem):
    limit = largest_stable_rate(problem.x)
    below, above = (descend(replace(problem, rate=f * limit, epochs=400)) for f in (0.99, 1.01))
    assert below.costs[-1] < below.costs[0] < above.costs[-1]


@pytest.mark.parametrize(
    "contents",
    [
        b"-1,0.5\n2.5,3\n",
        b"My points\r\n\r\nx;y\r\n-1;0,5\r\n;\r\n2,5;3\r\n",
        'x,y\n"\N{MINUS SIGN}1","0,5"\n"2,5",3\n'.encode("utf-8-sig"),
        "Tag\tHöhe\n-1\t0,5\n2,5\t3".encode("utf-16"),
        b"  -1   5e-1\n 2.5   3.\n",
        b"-1, 0.5\n2.5, 3\n",
    ],
)
def test_points_as_people_save_them(contents, tmp_path):
    (tmp_path / "points").write_bytes(contents)
    assert np.array(read_points(tmp_path / "points")).tolist() == [[-1, 2.5], [0.5, 3]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no table"),
        ("1,2,3\n4,5,6", "two columns, x and y, not 3"),
        ("x,y\n1,2\n2,\n3,4", "row 3"),
        ("1,2\n2,nan", "row 2"),
        ("1;1,200\n2;1,350", "decimals or thousands"),
        ("1,2\n1,3", "different x"),
        ("1,2\n2,1e999", "within"),
    ],
)
def test_a_bad_file_is_named(text, message, tmp_path):
    (tmp_path / "points").write_text(text)
    with pytest.raises(BioenvError, match=message):
        read_points(tmp_path / "points")


@settings(max_examples=30)
@given(
    st.lists(
        st.tuples(st.integers(-9999, 9999), st.integers(-9999, 9999)),
        min_size=2,
        max_size=6,
        unique_by=lambda p: p[0],
    ),
    st.sampled_from([",.", ";.", ";,", "\t,", " ."]),
)
def test_any_points_come_back(tmp_path_factory, hundredths, style):
    separator, decimal = style
    points, path = np.array(hundredths) / 100, tmp_path_factory.getbasetemp() / "points"
    path.write_text("".join(f"{x}{separator}{y}\n".replace(".", decimal) for x, y in points))
    assert (np.transpose(read_points(path)) == points).all()


def test_the_script_fits_and_draws_a_workbook(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [("x", "y"), (-1, -2.5), (0, 0.5), (1, 3.5)]:
        workbook.active.append(row)
    workbook.save(tmp_path / "line.xlsx")
    arguments = [str(tmp_path / "line.xlsx"), "--plot", str(tmp_path / "line.png")]
    output = CliRunner().invoke(linear_neuron.main, arguments).output
    assert "largest stable rate: 2\n" in output
    assert "least squares: w = 3, b = 0.5" in output
    assert "not there yet" not in output
    assert (tmp_path / "line.png").read_bytes().startswith(b"\x89PNG")
    assert "diverges" in CliRunner().invoke(linear_neuron.main, [*arguments, "--rate", "99"]).output
    assert CliRunner().invoke(linear_neuron.main, [*arguments, "--rate", "nan"]).exit_code == 2


def test_the_sweep_finds_the_recipe_stable_and_a_high_rate_not(tmp_path):
    tasks = [bioenv.draw_task(0, index) for index in range(5)]
    accuracy, epochs, diverged = sweep.measure(tasks)
    assert (accuracy > 0.6, epochs < 200, diverged) == (True, True, 0)
    assert sweep.measure(tasks, learning_rate=2)[2] == 1
    CliRunner().invoke(sweep.main, ["--tasks", "1", "--plot", str(tmp_path / "sweep.png")])
    assert (tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG")
