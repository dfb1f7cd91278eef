"""Whether a program is written in Python 2."""

import ast
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

ONLY_NAMES = {"xrange", "raw_input", "basestring", "unicode", "long", "reduce", "execfile"}
ONLY_MODULES = {"cPickle", "cStringIO", "StringIO", "Tkinter", "ConfigParser", "urllib2", "Queue"}
ONLY_ATTRIBUTES = {"has_key", "iteritems", "iterkeys", "itervalues", "maxint", "izip"}


def sign_of_python2(script: Path) -> str | None:
    """The first thing that only Python 2 accepts, in a script or the modules that it imports."""
    if re.match(rb"#!.*python2", script.read_bytes()):
        return f"{script.name}, line 1"
    files = [script]
    for file in files:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(file.read_bytes())
        except SyntaxError as error:
            is_old = "Missing parentheses" in error.msg or is_valid_python2(file)
            return f"{file.name}, line {error.lineno}" if is_old else None
        line = min([*_old_words(tree), *_text_pickles(tree)], default=None)
        if line and is_valid_python2(file):
            return f"{file.name}, line {line}"
        for name in _imported(tree):
            for folder in (file.parent, script.parent):
                place = folder.joinpath(*name.split("."))
                found = Path(f"{place}.py"), place / "__init__.py"
                files += [other for other in found if other not in files and other.is_file()]
    return None


def is_valid_python2(file: Path) -> bool:
    from .translate import translate  # fissix loads slowly, and most of Python 3 never gets here

    try:
        translate(file.read_bytes(), str(file))
    except SyntaxError:
        return False
    return True


def _imported(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module or ''}.{alias.name}" for alias in node.names)
            yield node.module or ""


def _old_words(tree: ast.AST) -> Iterator[int]:
    """The lines that use one of Python 2's names, unless the file itself gives it a meaning."""
    defined = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name):
                defined.add(name)
            case ast.ImportFrom(source, aliases) if source != "itertools":
                defined.update(alias.asname or alias.name for alias in aliases)
    # `import *` may have brought the other names.
    names = ({"xrange", "raw_input"} if "*" in defined else ONLY_NAMES) - defined
    modules = ONLY_MODULES - defined
    for node in _unguarded(tree):
        match node:
            case ast.Name(name) if name in names:
                yield node.lineno
            case ast.alias(module) | ast.ImportFrom(str(module)) if module in modules:
                yield node.lineno
            case ast.BinOp(ast.Name("print")):  # print >>file
                yield node.lineno
            case ast.Attribute(owner, name) if name in ONLY_ATTRIBUTES - defined:
                if ast.unparse(owner) != "six":
                    yield node.lineno


def _text_pickles(tree: ast.AST) -> Iterator[int]:
    """The lines that pickle with a file opened as text."""
    is_text: dict[str, bool] = {}
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.withitem(value, ast.Name(name)):
                is_text[name] = is_text.get(name, True) and _opens_text(value)
    for node in _unguarded(tree):
        match node:
            case ast.Call(ast.Attribute(ast.Name("pickle"), "dump"), [_, file, *_]) | ast.Call(
                ast.Attribute(ast.Name("pickle"), "load"), [file]
            ) if _opens_text(file) or is_text.get(ast.unparse(file)):
                yield node.lineno


def _opens_text(call: ast.expr) -> bool:
    match call:
        case ast.Call(ast.Name("open"), [_] | [_, ast.Constant("r" | "w")], []):
            return True
    return False


def _unguarded(node: ast.AST) -> Iterator[ast.AST]:
    """Every node, except where a script that runs in both versions tells them apart."""
    match node:
        case ast.If(test) | ast.IfExp(test) if re.search("version|PY[23]", ast.unparse(test)):
            return
        case ast.Try(_, handlers):
            caught = " ".join(ast.unparse(h.type) if h.type else "NameError" for h in handlers)
            if re.search("(Name|Import|ModuleNotFound|Attribute)Error", caught):
                return
    yield node
    for child in ast.iter_child_nodes(node):
        yield from _unguarded(child)
