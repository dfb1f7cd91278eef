import importlib.util
from pathlib import Path

import pytest

from bioenv.language import set_language


@pytest.fixture(scope="session")
def plays():
    spec = importlib.util.spec_from_file_location("plays", Path(__file__).with_name("plays.py"))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")
    yield
    set_language("en")
