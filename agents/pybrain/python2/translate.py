"""Python 2 source as a code object that keeps the source's line numbers.

fissix mends the syntax. What depends on a value's type is left to `runtime`, at run time.
"""

import ast
import linecache
import math
import re
import warnings
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import decode_source
from tokenize import NAME, STRING
from types import CodeType
from typing import Any

from fissix.pgen2.parse import ParseError
from fissix.pgen2.tokenize import TokenError
from fissix.refactor import RefactoringTool

from .runtime import METHODS

FIXERS = "except exec metaclass ne numliterals paren print raise repr tuple_params"
SPECIAL_METHODS = {"next": "__next__", "__nonzero__": "__bool__"} | {
    f"__{side}div__": f"__{side}truediv__" for side in ("", "r", "i")
}

TAKE_NUMBERS = {"float", "int", "long", *dir(math)}
SIZE_AT = {"zeros": 0, "ones": 0, "empty": 0, "linspace": 2}  # which argument of NumPy's it is


@lru_cache(maxsize=1)  # a script is translated to judge it, and then to run it
def translate(source: bytes, filename: str) -> CodeType:
    """Raises a SyntaxError for what is not Python 2."""
    try:
        tree = _tool().refactor_string(decode_source(source) + "\n", filename)
    except ParseError as error:
        raise _refusal("invalid syntax", filename, error.context[1][0]) from None
    except TokenError as error:
        message, (line, _) = error.args
        raise _refusal(message, filename, line) from None
    except UnicodeError as error:
        raise SyntaxError(f"{filename}: {error}") from None
    except SyntaxError as error:  # of indentation
        raise _refusal(error.msg, filename, error.lineno or 1) from None
    text, old_lines = _text_of(tree)
    with warnings.catch_warnings(action="ignore"):  # of escapes such as "\d"
        module = ast.parse(text, filename)
        meaning = _Meaning(filename, tree.future_features, _counters(module))
        module = ast.fix_missing_locations(meaning.visit(module))
        node: Any
        for node in ast.walk(module):
            if hasattr(node, "lineno"):
                node.lineno = node.end_lineno = old_lines[node.lineno]
                node.col_offset = node.end_col_offset = -1  # so a traceback underlines nothing
        return compile(module, filename, "exec", dont_inherit=True)


def _refusal(message: str, filename: str, line: int) -> SyntaxError:
    return SyntaxError(message, (filename, line, None, linecache.getline(filename, line)))


@cache
def _tool() -> RefactoringTool:
    return RefactoringTool([f"fissix.fixes.fix_{name}" for name in FIXERS.split()])


def _text_of(tree: Any) -> tuple[str, dict[int, int]]:
    """The Python 3 text, and the line of the source that each of its lines came from."""
    parts, old_lines, line, added = [], {1: 1}, 1, 0
    for leaf in tree.leaves():
        value = _string(leaf.value) if leaf.type == STRING else leaf.value.expandtabs()
        if leaf.type == NAME and value in ("async", "await"):  # they were no keywords yet
            value += "_"
        parts += [leaf.prefix.expandtabs(), value]
        first = line + leaf.prefix.count("\n")
        line = first + value.count("\n")
        if leaf.lineno and value.strip():  # a leaf that fissix made has no line
            added = first - leaf.lineno
        old_lines.update((new, max(new - added, 1)) for new in range(first, line + 1))
    return "".join(parts), old_lines


def _string(literal: str) -> str:
    """Without `ur`, and with a Windows path such as "C:\\Users" as it was."""
    if literal[:2].lower() == "ur":
        return literal[1:]
    if literal[0] not in "'\"":
        return literal
    return re.sub(r"\\.", lambda found: "\\" * (found[0][1] in "uUN") + found[0], literal)


def _call(helper: str, *args: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(f"__{helper}__", ast.Load()), list(args), [])


def _wrapped(helper: str, argument: ast.expr) -> ast.expr:
    return argument if isinstance(argument, ast.Starred) else _call(helper, argument)


def _counters(module: ast.AST) -> set[str]:
    """The names that loop over a range. As indices they need no help, which would cost time."""
    names = set()
    for node in ast.walk(module):
        match node:
            case ast.For(ast.Name(name), loop) | ast.comprehension(ast.Name(name), loop):
                if ast.unparse(loop).startswith(("range(", "xrange(")):
                    names.add(name)
    return names


@dataclass
class _Meaning(ast.NodeTransformer):
    """Hands to `runtime` whatever Python 3 would understand differently."""

    filename: str
    futures: frozenset[str]
    counters: set[str]

    def needs_help(self, index: ast.expr, use: ast.expr_context) -> bool:
        """Whether a subscript may meet a fraction, or be assigned an array of one number."""
        return isinstance(use, ast.Store) or any(
            (isinstance(part, ast.Name) and part.id not in self.counters)
            or (isinstance(part, ast.Constant) and isinstance(part.value, float))
            for part in ast.walk(index)
        )

    def visit(self, node: Any) -> Any:
        node = self.generic_visit(node)
        match node:
            case ast.BinOp(left, ast.Div(), right) if "division" not in self.futures:
                new: Any = _call("divide", left, right)
            case ast.AugAssign(target, ast.Div(), right) if "division" not in self.futures:
                new = _divide_in_place(target, right)
            case ast.Attribute(owner, name, ast.Load()) if name in METHODS:
                new = _call("method", owner, ast.Constant(name))
            case ast.Call(ast.Name("str"), [value], []):
                new = _call("text", value, node.func)
            case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("math"), name), [value]) if (
                name in TAKE_NUMBERS
            ):
                node.args = [_wrapped("number", value)]
                return node
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), args) if name in SIZE_AT:
                size = slice(SIZE_AT[name], SIZE_AT[name] + 1)
                args[size] = [_wrapped("whole", value) for value in args[size]]
                return node
            case ast.BinOp(ast.Constant(str()), ast.Mod(), values):
                new = ast.BinOp(node.left, node.op, _call("printable", values))
            case ast.Subscript(owner, index, use) if self.needs_help(index, use):
                new = ast.Subscript(_call("lenient", owner), index, use)
            case ast.Name("print") if "print_function" not in self.futures:
                new = ast.Name("__print__", ast.Load())
            case ast.ImportFrom(module, [ast.alias("*")], level) if node.col_offset:
                star = f"from {'.' * level}{module or ''} import *"  # it may be in a function
                new = ast.Expr(_call("import_all", ast.Constant(star)))
            case ast.FunctionDef():  # `global` could follow a name's first use
                node.body.sort(key=lambda part: not isinstance(part, ast.Global))
                return node
            case ast.Global() if not node.col_offset:  # outside a function it means nothing
                new = ast.Pass()
            case ast.ClassDef():
                methods = {part.name for part in node.body if isinstance(part, ast.FunctionDef)}
                for old, modern in SPECIAL_METHODS.items():
                    if old in methods and modern not in methods:
                        node.body += ast.parse("\n" * (node.lineno - 1) + f"{modern} = {old}").body
                return node
            case ast.JoinedStr() | ast.AnnAssign() | ast.Nonlocal() | ast.NamedExpr():
                raise _refusal("Python 2 has no such syntax", self.filename, node.lineno)
            case _:
                return node
        return ast.copy_location(new, node)


def _divide_in_place(target: Any, divisor: ast.expr) -> ast.Assign:
    """`a[i] /= n` works out `a` and `i` only once."""
    loaded, stored = dict(ast.iter_fields(target)), dict(ast.iter_fields(target))
    for part in loaded.keys() & {"value", "slice"}:
        loaded[part] = ast.NamedExpr(ast.Name(f"__{part}__", ast.Store()), loaded[part])
        stored[part] = ast.Name(f"__{part}__", ast.Load())
    old = type(target)(**loaded | {"ctx": ast.Load()})
    return ast.Assign([type(target)(**stored)], _call("divide_in_place", old, divisor))
