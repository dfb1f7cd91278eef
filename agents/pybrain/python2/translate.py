"""Python 2 source as a code object that keeps the source's line numbers.

fissix mends the syntax. What depends on a value's type is left to `runtime`, at run time.
"""

import ast
import re
import warnings
from functools import cache, lru_cache
from importlib.util import decode_source
from tokenize import STRING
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


@lru_cache(maxsize=1)  # a script is translated to judge it, and then to run it
def translate(source: bytes, filename: str) -> CodeType:
    """Raises a SyntaxError for what is not Python 2."""
    try:
        tree = _tool().refactor_string(decode_source(source) + "\n", filename)
    except ParseError as error:
        raise SyntaxError("invalid syntax", (filename, error.context[1][0], None, None)) from None
    except TokenError as error:
        message, (line, _) = error.args
        raise SyntaxError(message, (filename, line, None, None)) from None
    except UnicodeError as error:
        raise SyntaxError(f"{filename}: {error}") from None
    except SyntaxError as error:  # of indentation
        raise SyntaxError(error.msg, (filename, error.lineno, None, None)) from None
    text, old_lines = _text_of(tree)
    with warnings.catch_warnings(action="ignore"):  # of escapes such as "\d"
        module = ast.parse(text, filename)
        module = ast.fix_missing_locations(_Meaning(filename, tree.future_features).visit(module))
        node: Any
        for node in ast.walk(module):
            if hasattr(node, "lineno"):
                node.lineno = node.end_lineno = old_lines[node.lineno]
                node.col_offset = node.end_col_offset = -1  # so a traceback underlines nothing
        return compile(module, filename, "exec", dont_inherit=True)


@cache
def _tool() -> RefactoringTool:
    return RefactoringTool([f"fissix.fixes.fix_{name}" for name in FIXERS.split()])


def _text_of(tree: Any) -> tuple[str, dict[int, int]]:
    """The Python 3 text, and the line of the source that each of its lines came from."""
    parts, old_lines, line, added = [], {1: 1}, 1, 0
    for leaf in tree.leaves():
        value = _string(leaf.value) if leaf.type == STRING else leaf.value.expandtabs()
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


class _Meaning(ast.NodeTransformer):
    """Hands to `runtime` whatever Python 3 would understand differently."""

    def __init__(self, filename: str, futures: frozenset[str]) -> None:
        self.filename, self.futures = filename, futures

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
                raise SyntaxError(
                    "Python 2 has no such syntax", (self.filename, node.lineno, None, None)
                )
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
