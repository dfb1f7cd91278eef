import re
import string
import sys

import polib
import pytest
from update_catalogue import ROOT, in_python, in_template, source_messages, update

from bioenv import language, read_world
from bioenv.language import (
    CATALOGUES,
    LANGUAGES,
    current_language,
    in_every_language,
    later,
    nearest_language,
    set_language,
    system_language,
    tr,
    trn,
)
from bioenv.rules import parse_rule

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    set_language("en")


@pytest.fixture(scope="module", params=sorted(set(LANGUAGES) - {"en"}))
def catalogue(request):
    return polib.pofile(CATALOGUES / f"{request.param}.po")


def forms(entry):
    """Each English text of an entry, with its translation."""
    if entry.msgid_plural:
        return [(entry.msgid, entry.msgstr_plural[0]), (entry.msgid_plural, entry.msgstr_plural[1])]
    return [(entry.msgid, entry.msgstr)]


def fields(text):
    return {field[1:] for field in string.Formatter().parse(text) if field[1] is not None}


def test_the_catalogue_holds_the_messages_of_the_source_and_no_others(catalogue):
    held = [(entry.msgid, entry.msgid_plural) for entry in catalogue]
    assert sorted(held) == sorted(source_messages()), "run scripts/update_catalogue.py"
    assert not catalogue.obsolete_entries()


def test_every_message_is_translated(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_a_translation_has_the_fields_of_its_message(catalogue):
    pairs = [pair for entry in catalogue for pair in forms(entry)]
    assert [(english, other) for english, other in pairs if fields(english) != fields(other)] == []


def test_the_rules_that_messages_give_as_examples_can_be_typed():
    wanted = parse_rule("outer_color=Red|Blue -> Enemy; else Food").kinds
    example = "For example: if outer colour is red or blue then Enemy, otherwise Food"
    for text in in_every_language(example):
        assert (parse_rule(text.partition(": ")[2]).kinds == wanted).all()
    set_language("es")
    with pytest.raises(ValueError, match="vacía") as refusal:
        parse_rule(" ")
    assert set(parse_rule(str(refusal.value).split("'")[1]).kinds) == {1, 2}


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("si el color exterior es rojo es enemigo, y si no, comida", "outer_color=Red"),
        ("si el giro es a la izquierda entonces Enemigo, el resto Comida", "rotation=Left"),
        (
            "Enemigo si color exterior es igual al color interior, las demás son Comida",
            "outer_color=inner_color",
        ),
    ],
)
def test_a_rule_is_understood_as_a_student_says_it(text, condition):
    assert (parse_rule(text).kinds == parse_rule(f"{condition} -> Enemy; else Food").kinds).all()


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("si forma exterior es cuadrada entonces Enemigo", "¿Quisiste decir cuadrado?"),
        ("si jiro es derecha entonces Enemigo", "¿Quisiste decir giro?"),
        ("si giro es derecha entonces Enemigo", "anillo simple"),
    ],
)
def test_a_mistake_in_a_rule_is_explained_in_the_players_words(text, advice):
    set_language("es")
    with pytest.raises(ValueError, match=re.escape(advice)):
        parse_rule(text)


def test_the_spanish_guide_names_buttons_as_the_game_does():
    guide = " ".join((ROOT / "docs" / "teach" / "teaching.es.md").read_text("utf-8").split())
    bold = re.findall(r"\*\*(.+?)\*\*", guide)
    buttons = {name for text in bold if not text.endswith(":") for name in text.split(" > ")}
    assert buttons
    assert buttons <= {entry.msgstr for entry in polib.pofile(CATALOGUES / "es.po")}


@pytest.mark.parametrize(
    ("english", "spanish", "kind"),
    [("dragons", "dragones", "gruñón"), ("potions", "pociones", "rana")],
)
def test_a_spanish_example_table_is_the_english_one_in_other_words(english, spanish, kind):
    worlds = [read_world(f"example:{name}") for name in (english, spanish)]
    assert kind in worlds[1].kinds
    for one, other in zip(*([*world.values.T, world.truth] for world in worlds), strict=True):
        assert len(set(zip(one, other, strict=True))) == len(set(one)) == len(set(other))


def test_messages_are_found_in_fields_constants_and_templates():
    source = 'A = later("a" "b")\ntr("c {x}", x=tr("d"))\ntrn("e", "f", n)\ntr(A["g"])'
    assert list(in_python(source)) == [("ab", ""), ("c {x}", ""), ("d", ""), ("e", "f")]
    assert list(in_template('{{ tr("h {x}", x=1) }} {{ tr(name) }}')) == [("h {x}", "")]


@pytest.mark.parametrize("call", ['tr(f"{a}")', 'tr("a" + b)', 'later("a" if b else "c")'])
def test_a_message_that_is_put_together_is_refused(call):
    with pytest.raises(ValueError, match="whole sentence"):
        list(in_python(call))


def test_an_update_keeps_translations_adds_messages_and_drops_the_rest():
    entries = polib.pofile('#: a.py:1\nmsgid "a"\nmsgstr "A"\n\nmsgid "gone"\nmsgstr "G"\n')
    update(entries, [("one", "many"), ("a", "")])
    assert [forms(entry) for entry in entries] == [[("one", ""), ("many", "")], [("a", "A")]]
    assert "a.py" not in str(entries)


def test_a_message_is_translated_when_it_is_shown():
    set_language("es")
    constant = later("Line {number}")
    assert (constant, tr(constant, number=2)) == ("Line {number}", "Línea 2")
    assert (tr(""), tr("not in the catalogue")) == ("", "not in the catalogue")


def test_braces_in_a_users_text_stay_text():
    assert tr("{name}") == "{name}"
    assert tr("Line {number}", number="{0}") == "Line {0}"


@pytest.mark.parametrize(
    ("name", "n", "ending"),
    [("en", 1, "1 label"), ("en", 0, "0 labels"), ("es", 1, "1 etiqueta"), ("es", 2, "etiquetas")],
)
def test_the_number_chooses_the_form(name, n, ending):
    set_language(name)
    assert trn("right, from {n} label", "right, from {n} labels", n).endswith(ending)


def test_the_pseudo_language_is_bracketed_and_a_third_longer():
    set_language("pseudo")
    assert tr("Line {n} on", n=2) == "[Line 2 onééé]"
    assert trn("a", "{n} as", 2) == "[2 aséé]"


def test_an_unknown_language_is_refused_and_changes_nothing():
    set_language("es")
    with pytest.raises(ValueError, match="Choose from en, es"):
        set_language("fr")
    assert current_language() == "es"


@pytest.mark.parametrize("tag", ["es", "es-419", "es_MX.UTF-8", "ES", "es:en"])
def test_every_spanish_is_spanish(tag):
    assert nearest_language(tag) == "es"


@pytest.mark.parametrize("tag", ["", "C", "en-GB", "fr_FR", "est"])
def test_a_language_that_we_lack_is_english(tag):
    assert nearest_language(tag) == "en"


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "es_AR.UTF-8"}, "es"),
        ({"LANG": "es_AR.UTF-8", "LC_ALL": "en_US.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "", "LANGUAGE": "es"}, "es"),
        ({}, "es"),
    ],
)
def test_the_system_language_follows_the_variables_and_then_the_locale(
    monkeypatch, variables, expected
):
    for name in VARIABLES:
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr(language.locale, "getlocale", lambda: ("es_ES", "UTF-8"))
    monkeypatch.setattr(sys, "platform", "linux")
    assert system_language() == expected
