"""Stating a rule, with pictures or in words. Each way writes the other."""

from collections.abc import Callable, Iterator
from functools import partial

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError
from bioenv.language import later, tr
from bioenv.play.host import TextField
from bioenv.play.state.dialog import Buttons, Dialog, Entry, Option, Part, Pictured, Words
from bioenv.play.state.view import View
from bioenv.rules import ClassColumn, Clause, Rule, parse_rule
from bioenv.rules.conditions import And, Condition, Is
from bioenv.world import Attribute, World

LONGEST_RULE = 20_000
MOST_LINES, MOST_ATTRIBUTES, MOST_VALUES = 6, 24, 12  # that get buttons


class RuleEditor:
    """The parts of a dialog that state one rule. `rule` is None while none is stated."""

    def __init__(self, world: World, rule: Rule | None) -> None:
        self.world, self.rule = world, None if isinstance(rule, ClassColumn) else rule
        self.field = TextField(
            label=tr("Type the rule, or pick it from the buttons below"), limit=LONGEST_RULE
        )
        self.field.set(self.rule.in_words() if self.rule else "", selected=True)
        self.problem = ""
        self._line, self._new_kind = 0, 0  # the clause being edited, which may be one past the last
        self._read = self.field.text

    def read(self) -> None:
        if self.field.text == self._read:
            return
        self._read, self.problem = self.field.text, ""
        try:
            self.rule = parse_rule(self._read, self.world) if self._read.strip() else None
        except BioenvError as error:
            self.problem = str(error)
        self._line = min(self._line, len(self._clauses))

    def parts(self) -> Iterator[Part]:
        yield Entry("rule text", self.field)
        if self.problem:
            yield Words(self.problem, "alarm")
        elif self.world is CELL_WORLD and not self.rule:
            example = tr("For example: if outer colour is red or blue then Enemy, otherwise Food")
            yield Words(example, "muted")
        if self.rule:
            yield Pictured(self.rule)
            yield from (Words(words, "alarm") for words in dead_lines(self.rule))
        yield Words(tr("The first line that fits decides the kind."), "muted")
        yield from self._builder()

    @property
    def _clauses(self) -> tuple[Clause, ...]:
        return self.rule.clauses if self.rule else ()

    def _builder(self) -> Iterator[Part]:
        clauses, line, world = self._clauses, self._line, self.world
        lines = [
            Option(
                f"line {n}",
                tr("Line {number}", number=n + 1) if n < len(clauses) else tr("Add a line"),
                partial(setattr, self, "_line", n),
                n == line,
            )
            for n in range(min(len(clauses) + 1, MOST_LINES))
        ]
        if line < len(clauses):
            lines.append(Option("remove line", tr("Remove it"), partial(self._set_tests, {})))
        if clauses:
            yield Buttons(lines)
        tests = _tests(clauses[line].condition) if line < len(clauses) else {}
        for attribute in world.attributes[:MOST_ATTRIBUTES]:
            options = [
                Option(
                    f"value {attribute.name} {place}",
                    attribute.say(place),
                    partial(self._toggle, tests, attribute, place),
                    on=place in tests.get(attribute, ()),
                    value=(attribute.name, value) if world is CELL_WORLD else None,
                )
                for place, value in enumerate(attribute.values[:MOST_VALUES])
            ]
            yield Buttons(options, attribute.title)
        kind = clauses[line].kind if line < len(clauses) else self._new_kind
        yield self._kinds("then", tr("Those are"), kind, self._set_kind)
        otherwise = self.rule.otherwise if self.rule else None
        yield self._kinds("otherwise", tr("All the others are"), otherwise, self._set_otherwise)

    def _kinds(
        self, name: str, caption: str, chosen: int | None, choose: Callable[[int], None]
    ) -> Buttons:
        world = self.world
        options = [
            Option(f"{name} {k}", world.say(word), partial(choose, k), k == chosen, kind=k)
            for k, word in enumerate(world.kinds)
        ]
        return Buttons(options, caption)

    def _toggle(self, tests: dict[Attribute, frozenset[int]], one: Attribute, value: int) -> None:
        self._set_tests(tests | {one: tests.get(one, frozenset()) ^ {value}})

    def _set_tests(self, tests: dict[Attribute, frozenset[int]]) -> None:
        clauses, line = list(self._clauses), self._line
        parts = [Is(a, tests[a]) for a in self.world.attributes if tests.get(a)]
        kind = clauses[line].kind if line < len(clauses) else self._new_kind
        clauses[line : line + 1] = [Clause(And.join(*parts), kind)] if parts else []
        otherwise = self.rule.otherwise if self.rule else None
        self._set(clauses, self.world.n_kinds - 1 if otherwise is None else otherwise)

    def _set_kind(self, kind: int) -> None:
        clauses, self._new_kind = list(self._clauses), kind
        if self.rule and self._line < len(clauses):
            clauses[self._line] = clauses[self._line]._replace(kind=kind)
            self._set(clauses, self.rule.otherwise)

    def _set_otherwise(self, kind: int) -> None:
        self._set(list(self._clauses), kind)

    def _set(self, clauses: list[Clause], otherwise: int | None) -> None:
        self.rule, self.problem = Rule(tuple(clauses), otherwise, self.world), ""
        self._read = self.rule.in_words()
        self.field.set(self._read)


def _tests(condition: Condition) -> dict[Attribute, frozenset[int]]:
    """The values that each attribute may have, or nothing where buttons cannot say it."""
    parts = condition.parts if isinstance(condition, And) else (condition,)
    tests = {part.attribute: part.values for part in parts if isinstance(part, Is)}
    return tests if len(tests) == len(parts) else {}


def dead_lines(rule: Rule) -> list[str]:
    return [
        tr("Line {number} never applies: nothing gets that far and passes it.", number=line + 1)
        for line in rule.dead_clauses()
    ]


class RuleDialog(Dialog):
    heading = later("State the body's rule")
    width = 700

    def __init__(self, view: View) -> None:
        self._view = view
        game = view.sandbox
        guess = game.guess.found if game.guess else None
        likeliest = guess.rule if guess and guess.pattern == "rule" else None
        self._editor = RuleEditor(game.world, game.board.rule or likeliest)
        self.field = self._editor.field

    def parts(self) -> Iterator[Part]:
        return self._editor.parts()

    def update(self) -> None:
        self._editor.read()

    def actions(self) -> list[Option]:
        editor, world = self._editor, self._view.sandbox.world
        editor.read()
        table = None if world.truth is None else parse_rule(None, world)
        words = tr("Go by the table") if table else tr("Guess it from my labels")
        use = partial(self._use, editor.rule or table)
        return [
            Option("no rule", words, partial(self._use, table)),
            Option("accept", tr("Use this rule"), None if editor.problem else use),
        ]

    def _use(self, rule: Rule | None) -> None:
        self._view.sandbox.set_rule(rule)
        self._view.show(None)
