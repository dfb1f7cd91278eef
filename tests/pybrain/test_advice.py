"""The advice goes by the words of other libraries' errors, so these tests raise the real ones."""

import numpy as np
import pytest

from agents.pybrain.advice import advice_for
from agents.pybrain.xmlfile import NetworkReader


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("float(np.zeros(1))", ".item()"),
        ("'%f' % np.zeros(1)", ".item()"),
        ("np.zeros(2)[1.0]", "int(...)"),
        ("np.zeros(2)[:1.0]", "int(...)"),
        ("np.zeros(np.ceil(1.5))", "int(...)"),
        ("np.zeros(2).reshape(2.0, 1)", "int(...)"),
        ("np.array([[1], [1, 2]])", "dtype=object"),
        ("max(None, 1)", "float('-inf')"),
        ("b'1,2'.split(',')", "without 'b'"),
        ("list(next(iter(())) for _ in 'a')", "return"),
        ("exec(b'# a\\xf1o')", "coding: latin-1"),
        ("from numpy import bool8", "release notes"),
        ("import numpy.oldnumeric", "numpy has no part oldnumeric"),
        ("import md5", "hashlib"),
        ("import my_helpers", "pip install PACKAGE"),
        ("open('beside.xml')", "lies beside the script"),
        ("NetworkReader.readFrom('beside.xml')", "lies beside the script"),
        ("open('/home/ana/absent.csv')", "full path"),
    ],
)
def test_an_old_habit_gets_its_advice(source, advice, tmp_path):
    (tmp_path / "beside.xml").touch()
    with pytest.raises(Exception, match=r"\w") as caught:
        exec(source, {"np": np, "NetworkReader": NetworkReader})
    assert advice in advice_for(caught.value, tmp_path / "script.py")


def test_an_ordinary_mistake_gets_none(tmp_path):
    assert advice_for(ZeroDivisionError("division by zero"), tmp_path / "script.py") is None
