"""The parser of rule text, in signs or in sentences. `names.PHRASES` spells each keyword.

rule      = clause {(";" | "." | "," | a new line) clause}
clause    = ["else"] (["if"] head "then" KIND | KIND "if" head) | "else" KIND | KIND "always"
            | KIND "else"
head      = condition | "nearest" "(" a value of each attribute ")"
condition = terms joined by "and", "xor", "or", which bind in that order
term      = test | "not" term | "(" condition ")" | (["at least"] N "of" | "odd") "(" conditions ")"
test      = ATTRIBUTE (("=" | "!=") (VALUE {"|" VALUE} | ATTRIBUTE) | ("matches" | "~") ATTRIBUTE
            | ["="] (">" N ["and" "<=" N] | "<=" N))
"""

import re
from collections.abc import Callable
from typing import NoReturn

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, quote
from bioenv.language import tr
from bioenv.rules.conditions import And, AtLeast, Condition, Is, Match, Nearest, Or, Values, Xor
from bioenv.rules.families import FAMILIES, family_rule
from bioenv.rules.names import number_text
from bioenv.rules.rule import ClassColumn, Clause, Rule
from bioenv.rules.scanner import Scanner
from bioenv.world import Attribute, World

MAX_LENGTH = 100_000  # an exception for each of the 600 cells fits
MAX_DEPTH = 20

_JUNCTIONS = (Or, Xor, And)
_OPERATORS = ("=", "!=", "matches", "~", ">", "<=")

Head = Condition | Values  # a condition, or a prototype


def parse_rule(rule: str | Rule | None, world: World = CELL_WORLD) -> Rule:
    """The rule that a text spells out, or that `FAMILY:SEED` names. None is a table's own truth."""
    if isinstance(rule, Rule):
        return rule
    column = ClassColumn(world=world)
    if world.truth is not None and rule in (None, str(column)):
        return column
    if not isinstance(rule, str):
        raise BioenvError(f"a rule must be text or FAMILY:SEED, not {quote(rule)}")
    if len(rule) > MAX_LENGTH:
        raise BioenvError(
            tr("the rule is longer than the limit of {limit:,} characters", limit=MAX_LENGTH)
        )
    family, _, seed = (part.strip() for part in rule.partition(":"))
    if re.fullmatch(r"(?i)(?!else|otherwise)\w+", family) and world.find_kind(family) is None:
        if not re.fullmatch("[0-9]{1,30}", seed):
            raise BioenvError(
                tr(
                    "the rule {rule} is neither text like 'outer_color=Red -> Enemy; else Food' "
                    "nor FAMILY:SEED like list:7. The families are {families}.",
                    rule=quote(rule),
                    families=", ".join(FAMILIES),
                )
            )
        return family_rule(family, int(seed), world)
    return _parse_text(rule, world)


def _parse_text(text: str, world: World) -> Rule:
    clauses, otherwise = _Parser(text, world).clauses()
    if not clauses and otherwise is None:
        raise BioenvError(
            tr("the rule is empty. Write one like 'if outer colour is red then Enemy, else Food'.")
        )
    among = tuple(head for head, _ in clauses if isinstance(head, tuple))
    finished = (
        Clause(Nearest(world.attributes, head, among) if isinstance(head, tuple) else head, kind)
        for head, kind in clauses
    )
    rule = Rule(tuple(finished), otherwise, world)
    rule.kinds  # noqa: B018  refuses a rule that leaves an item without a kind
    return rule


class _Parser(Scanner):
    def __init__(self, text: str, world: World) -> None:
        super().__init__(text)
        self.world = world
        self.depth = 0

    def refuse_name(self, look_up: Callable[[str], object], wanted: str) -> NoReturn:
        if word := self.unknown_name():
            look_up(word)  # raises, and suggests a name
        raise self.unexpected(wanted)

    # Clauses

    def clauses(self) -> tuple[list[tuple[Head, int]], int | None]:
        clauses: list[tuple[Head, int]] = []
        otherwise = None
        while not self.at_end:
            if self.accept(";", ".", ","):
                continue
            start = self.place
            try:
                if otherwise is not None:
                    raise BioenvError(tr("it comes after 'else', so it could never apply"))
                head, kind = self.clause()
                if not (self.at_end or self.at_new_line or self.ahead(self.between_clauses)):
                    raise self.unexpected(tr("';' after the clause"))
            except BioenvError as error:
                stop = (*self.keys, ";").index(";", self.place)
                raise BioenvError(
                    tr(
                        "rule clause {number}, {clause}: {problem}",
                        number=len(clauses) + 1 + (otherwise is not None),
                        clause=quote(self.span(start, stop)),
                        problem=error,
                    )
                ) from None
            if head is None:
                otherwise = kind
            else:
                clauses.append((head, kind))
        return clauses, otherwise

    def between_clauses(self) -> str:
        return self.accept(";", ".", ",", "else", "if")

    def clause(self) -> tuple[Head | None, int]:
        after_else = self.attempt(self.else_keyword)
        if after_else:
            self.accept(",", "then")
        if (kind := self.attempt(self.leading_kind)) is not None:
            if self.accept_after_comma("always") or self.attempt(self.closing_else):
                return None, kind
            if self.ahead(self.else_keyword) or self.at_new_line or not self.accept("if"):
                return None, kind
            return self.head(), kind
        if not self.accept("if") and after_else and not self.ahead(self.starts_test):
            return None, self.kind()
        head = self.head()
        if not (self.accept(",") + self.accept("then") or self.ahead(lambda: self.accept("it is"))):
            raise self.unexpected(tr("'->' or 'then'"))
        return head, self.kind()

    def else_keyword(self) -> bool:
        """In Spanish, "si no" also begins "if not"."""
        return bool(self.accept("else")) and not (
            self.key(-1) == "no" and self.key() in ("(", "se")
        )

    def closing_else(self) -> bool:
        """The end of "Food otherwise"."""
        return bool(self.accept_after_comma("else")) and self.key() in ("", ".", ";")

    def leading_kind(self) -> int | None:
        """A kind that begins a clause, and is not the start of an attribute's name."""
        if self.ahead(self.starts_test):
            return None
        kind = self.find_kind()
        ends = self.at_end or self.at_new_line or self.ahead(self.between_clauses)
        return kind if ends or self.ahead(lambda: self.accept("always")) else None

    def find_kind(self) -> int | None:
        kind = self.name(self.world.find_kind)
        if kind is None and self.accept("it is"):
            kind = self.name(self.world.find_kind)
        return kind

    def kind(self) -> int:
        kind = self.attempt(self.find_kind)
        if kind is None:
            self.refuse_name(self.world.kind_index, tr("a kind"))
        return kind

    def head(self) -> Head:
        if not self.accept("nearest"):
            return self.condition()
        self.expect("(")
        values: list[int] = []
        for attribute in self.world.attributes:
            if values and not self.accept(","):
                break
            values.append(self.value(attribute))
        if len(values) < len(self.world.attributes) or not self.accept(")"):
            names = ", ".join(attribute.title for attribute in self.world.attributes)
            raise BioenvError(tr("nearest needs one value each for {names}", names=names))
        return tuple(values)

    # Conditions

    def condition(self, level: int = 0) -> Condition:
        if level == len(_JUNCTIONS):
            return self.term()
        junction = _JUNCTIONS[level]
        parts = [self.condition(level + 1)]
        while self.accept_after_comma(junction.word):
            parts.append(self.condition(level + 1))
        return junction.join(*parts)

    def listed(self) -> list[Condition]:
        self.expect("(")
        parts = [self.condition()]
        while self.accept(",", ";"):
            parts.append(self.condition())
        self.expect(")")
        return parts

    def term(self) -> Condition:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise BioenvError(tr("it nests deeper than the limit of {limit}", limit=MAX_DEPTH))
        if self.ahead(self.starts_test):
            term = self.test()
        elif self.accept("not"):
            term = ~self.term()
        elif self.accept("("):
            term = self.condition()
            self.expect(")")
        elif self.accept("odd"):
            term = Xor.join(*self.listed())
        elif (count := self.attempt(self.count)) is not None:
            term = self.at_least(count)
        else:
            term = self.test()
        self.depth -= 1
        return term

    def count(self) -> float | None:
        self.accept("at least")
        return self.number()

    def at_least(self, count: float) -> Condition:
        self.expect("of")
        parts = self.listed()
        if count not in range(1, len(parts) + 1):
            raise BioenvError(
                tr("the number before 'of' must be from 1 to {count}", count=len(parts))
            )
        return AtLeast(int(count), tuple(parts))

    # Tests

    def starts_test(self) -> bool:
        return self.name(self.world.find_column) is not None and bool(self.accept(*_OPERATORS))

    def attribute(self) -> Attribute:
        column = self.name(self.world.find_column)
        if column is None:
            self.accept("the")
            self.refuse_name(self.world.column, tr("an attribute"))
        return self.world.attributes[column]

    def value(self, attribute: Attribute) -> int:
        value = self.name(attribute.find)
        if value is None:
            self.refuse_name(attribute.index, tr("a value of {name}", name=attribute.title))
        return value

    def test(self) -> Condition:
        attribute = self.attribute()
        operator = self.accept(*_OPERATORS)
        if not operator:
            raise self.unexpected(tr("'=', '!=' or 'is'"))
        if operator in ("matches", "~"):
            return Match(attribute, self.attribute(), by_place=operator == "~")
        if operator in (">", "<="):
            return self.bands(attribute, operator)
        test: Condition
        if attribute.edges and (bound := self.accept(">", "<=")):
            test = self.bands(attribute, bound)
        elif (other := self.attempt(lambda: self.other_attribute(attribute))) is not None:
            test = Match(attribute, self.world.attributes[other])
        else:
            values = {self.value(attribute)}
            while self.attempt(lambda: self.more_values(attribute)):
                values.add(self.value(attribute))
            test = Is(attribute, frozenset(values))
        return ~test if operator == "!=" else test

    def other_attribute(self, attribute: Attribute) -> int | None:
        """The attribute after "=", unless a value of the same name or a longer one stands there."""
        start = self.place
        self.name(attribute.find)
        after_value, self.place = self.place, start
        column = self.name(self.world.find_column)
        return column if self.place > after_value else None

    def more_values(self, attribute: Attribute) -> bool:
        """Pass the sign before another value. "Or" and a comma may begin something else."""
        if self.key() == "|" != self.key(1):
            return bool(self.accept("|"))
        comma, word = self.accept(","), self.accept("|")
        if not (comma or word) or self.ahead(self.starts_test):
            return False
        if self.ahead(lambda: self.number() is not None and self.accept("of")):
            return False
        if self.ahead(lambda: self.accept("not") and self.accept("(")):
            return False
        if self.ahead(lambda: self.name(attribute.find) is not None):
            return True
        # A misspelt value should get its own message.
        return bool(word) and not comma and self.ahead(self.is_lone_word)

    def is_lone_word(self) -> bool:
        word = self.unknown_name()
        self.place += len(word.split())
        return bool(word) and (self.at_end or bool(self.accept("then", "and", "|", ",", ".", ")")))

    def bands(self, attribute: Attribute, operator: str) -> Condition:
        if not attribute.edges:
            raise BioenvError(tr("{name} is not a number", name=attribute.title))
        cut, last = self.edge(attribute), attribute.n_bands
        if operator == "<=":
            return Is(attribute, frozenset(range(cut)))
        if self.attempt(lambda: self.accept("and") and self.accept("<=")):
            last = self.edge(attribute)
        return Is(attribute, frozenset(range(cut, last)))

    def edge(self, attribute: Attribute) -> int:
        """How many bands lie at or below the number ahead."""
        number = self.number()
        if number is None:
            raise self.unexpected(tr("a number"))
        if number not in attribute.edges:
            raise BioenvError(
                tr(
                    "{name} comes in bands, so compare it with one of {numbers}",
                    name=attribute.title,
                    numbers=", ".join(map(number_text, attribute.edges)),
                )
            )
        return attribute.edges.index(number) + 1
