import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bioenv
from bioenv import BioenvError, Rule, parse_rule
from bioenv.cells import CELL_WORLD, CELLS
from bioenv.language import set_language
from bioenv.rules import FAMILIES, Clause
from bioenv.rules.conditions import AtLeast, Is, Match
from bioenv.world import Attribute, World

EXAMPLE = (
    "outer_color=Red -> Enemy; inner_shape=None|CircleFill and rotation=Left -> Food; else Target"
)

# Names that are keywords, signs, numbers, or the start of one another.
AWKWARD = World(
    (
        Attribute("age", ("≤-1.5", "-1.5 to 30", "30 to 40", ">40", "?"), (-1.5, 30.0, 40.0)),
        Attribute("vote", ("y", "n", "no", "not", "a", "A", "or", "+", "-")),
        Attribute("vote share", ("1.5", "15", "-1", "1", "1-5", 'say "hi"; go', "vote")),
        Attribute("2", ("es", "yes", "yes or no", "if", "the end.")),
    ),
    ("yes", "no", "vote", "if so"),
    np.indices((5, 9, 7, 5)).reshape(4, -1).T,
)


def conditions_in(world):
    attributes = st.sampled_from(world.attributes)
    tests = attributes.flatmap(
        lambda a: st.frozensets(st.integers(0, len(a.values) - 1)).map(lambda v: Is(a, v))
    )
    return st.recursive(
        tests | st.builds(Match, attributes, attributes, st.booleans()),
        lambda inner: st.one_of(
            inner.map(lambda a: ~a),
            st.builds(lambda a, b: a & b, inner, inner),
            st.builds(lambda a, b: a | b, inner, inner),
            st.builds(lambda a, b: a ^ b, inner, inner),
            st.builds(AtLeast, st.integers(1, 3), st.tuples(inner, inner, inner)),
        ),
        max_leaves=6,
    )


def rules_in(world):
    kinds = st.integers(0, world.n_kinds - 1)
    clauses = st.lists(st.builds(Clause, conditions_in(world), kinds), max_size=3)
    return st.builds(Rule, clauses.map(tuple), kinds, st.just(world))


conditions, rules = conditions_in(CELL_WORLD), rules_in(CELL_WORLD)


def words_of(rule, language):
    set_language(language)
    try:
        return rule.in_words()
    finally:
        set_language("en")


def test_the_first_matching_clause_wins():
    def kind(cell):
        if cell.outer_color == "Red":
            return 1
        return 2 if cell.inner_shape in ("None", "CircleFill") and cell.rotation == "Left" else 0

    assert parse_rule(EXAMPLE).kinds.tolist() == [kind(cell) for cell in CELLS]
    assert str(parse_rule(EXAMPLE)) == EXAMPLE


@pytest.mark.parametrize(
    "text",
    [
        EXAMPLE.upper(),
        EXAMPLE.replace(" -> ", "->").replace("; ", ";") + ";",
        EXAMPLE.replace("; ", "\r\n").replace(" and ", "\n  and "),
        "if Outer Colour == red => enemy; else if InnerShape = none | circle fill "
        "AND rotation != right -> food; else -> target",
    ],
)
def test_case_and_spacing_are_free(text):
    assert parse_rule(text) == parse_rule(EXAMPLE)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("outer_color=inner_color", lambda c: c.outer_color == c.inner_color),
        ("outer_color!=Red|Blue", lambda c: c.outer_color == "Green"),
        (
            "rotation=Left or outer_color=Red and inner_color=Red",
            lambda c: c.rotation == "Left" or c.outer_color == c.inner_color == "Red",
        ),
        ("rotation=Left xor outer_color=Red", lambda c: (c[4] == "Left") != (c[2] == "Red")),
        (
            "2 of (rotation=Left, outer_color=Red, inner_color=Red)",
            lambda c: (c[4] == "Left") + (c[2] == "Red") + (c[3] == "Red") >= 2,
        ),
    ],
)
def test_each_sort_of_condition(text, holds):
    rule = parse_rule(f"{text} -> Enemy; else Target")
    assert rule.kinds.tolist() == [holds(cell) for cell in CELLS]


@given(rules | rules_in(AWKWARD))
def test_a_printed_rule_parses_back(rule):
    assert parse_rule(str(rule), rule.world) == rule


@given(rules | rules_in(AWKWARD), st.sampled_from(["en", "es"]))
def test_a_rule_in_words_parses_back(rule, language):
    assert (parse_rule(words_of(rule, language), rule.world).kinds == rule.kinds).all()


@pytest.mark.parametrize(
    "text",
    [
        "if outer colour is red or blue then Enemy, otherwise Food",
        "If the outer color is red, or blue, it is an enemy. Else food.",
        "Enemy if outer colour isn't green, otherwise it's food",
        "if outer colour is red then enemy\nif outer colour is blue then enemy\nelse food",
        "if outer colour is red or outer colour is blue: enemy else: food",
        "Enemy if outer colour isn\N{RIGHT SINGLE QUOTATION MARK}t “green”, Food otherwise.",
        "if outer_color == red && spin == left —> Enemy elif outer_color == red || blue --> Enemy"
        " else Food",
        "si el color exterior es rojo o azul entonces Enemigo, si no Comida",
        "Enemigo si color exterior no es verde. En caso contrario, comida",
    ],
)
def test_a_rule_may_be_typed_as_a_sentence(text):
    assert parse_rule(text).kinds.tolist() == [1 + (c.outer_color == "Green") for c in CELLS]


def test_bands_are_compared_with_numbers():
    rule = parse_rule("if age is over 30 then yes, otherwise no", AWKWARD)
    assert rule.clauses[0].condition.values == {2, 3}
    assert rule.in_words() == "yes if age is over 30. Otherwise no."
    with pytest.raises(BioenvError, match=r"one of -1\.5, 30, 40"):
        parse_rule("age > 35 -> yes; else no", AWKWARD)


def test_clauses_that_can_never_fire_are_found():
    text = "spin=Left -> Food; spin=Left and outer_color=Red -> Enemy; spin=Right -> Target"
    assert parse_rule(f"{text}; else Food").dead_clauses() == [1, 3]
    assert parse_rule(EXAMPLE).dead_clauses() == []


@given(conditions)
def test_negation_holds_exactly_elsewhere(condition):
    assert ((~condition).mask() != condition.mask()).all()


@given(rules, st.data())
def test_damaged_text_parses_or_is_refused_clearly(rule, data):
    text = str(rule)
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    try:
        parsed = parse_rule(text[:start] + data.draw(st.text(max_size=3)) + text[end:])
    except BioenvError:
        return
    assert parse_rule(str(parsed)) == parsed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("outer_color=Rde -> Enemy; else Food", "clause 1.*Did you mean red"),
        ("rotation=Left -> Food; shape=Square -> Enemy", "clause 2.*unknown attribute"),
        ("outer_color=Red -> Enemy", "otherwise Target"),
        ("if outer colour is red or bleu then Enemy, else Food", "Did you mean blue"),
        ("if spin is left then Enemmy, else Food", "Did you mean Enemy"),
        ("if spin is left then Enemy, else Fod", "Did you mean Food"),
        ("else Food; rotation=Left -> Enemy", "never apply"),
        ("rotation=Left Enemy; else Food", "expected '->'"),
        ("4 of (rotation=Left) -> Food; else Enemy", "from 1 to 1"),
        ("lisst:7", "Did you mean list"),
        ("list:-1", "FAMILY:SEED"),
        ("(" * 5000, "nests deeper"),
        ("not " * 5000, "nests deeper"),
        ("a " * 60_000, "longer than"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_rule_names_the_cause(text, message):
    with pytest.raises(BioenvError, match=message):
        parse_rule(text)


@given(st.sampled_from(list(FAMILIES)), st.integers(0, 10**9))
def test_generated_rules_cover_every_kind_and_print(family, seed):
    rule = parse_rule(f"{family}:{seed}")
    assert min(CELL_WORLD.share[rule.kinds == kind].sum() for kind in range(3)) > 0.12 - 1e-9
    assert parse_rule(str(rule)) == rule == parse_rule(f" {family.upper()} : {seed}")
    assert parse_rule(words_of(rule, "es")) == rule == parse_rule(rule.in_words())


def test_a_name_keeps_its_rule():
    assert (
        str(parse_rule("list:7"))
        == "rotation=Right -> Enemy; inner_color=Green|Black -> Food; else Target"
    )


@given(st.integers(0, 10**9))
def test_a_prototype_rule_gives_the_kind_of_the_nearest(seed):
    rule = parse_rule(f"prototype:{seed}")
    for cell in range(0, 600, 7):
        shared = [sum(c.condition.prototype == CELL_WORLD.values[cell]) for c in rule.clauses]
        assert rule.kinds[cell] == rule.clauses[np.argmax(shared)].kind


@given(st.integers(0, 2**40), st.integers(0, 1000))
def test_a_task_is_15_distinct_cells_of_all_kinds(seed, index):
    task = bioenv.draw_task(seed, index)
    assert len(set(task.labels.cells)) == 15
    assert set(task.labels.kinds) == {0, 1, 2}
    assert CELL_WORLD.share[list(task.labels.cells)].all()
    assert (task.rule.classify(task.labels.X) == task.labels.y).all()
    assert task.rule == parse_rule(task.name)


def test_a_task_can_be_drawn_for_a_rule_with_one_kind():
    assert set(bioenv.draw_task(0, rule="else Food").labels.kinds) == {2}
