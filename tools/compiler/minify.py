"""Minifies the names in a compiled module.

MicroPython interns every distinct name (a qstr) for good, in tables that double in size. It
searches them all for each name of a module that it loads, and for each new str. So three kinds go:

- A parameter that is only ever passed by position loses its name. Tracebacks show none of these.
  A lambda or a comprehension loses its name too, and shows as `*`.
- A private function or class that stays inside its module becomes `_0`, `_1` and so on, which all
  modules share. The number is a tenth of its line or just over, so `in _13` in a traceback means
  the function near line 130.
- A private variable or attribute takes the name of a built-in exception that its module does not
  mention, since those names are loaded without a search. When they run out, it gets a number.
"""

import ast
import re
import symtable
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count

from pocket52.tools.compiler import mpy_format

_UNNAMED = {b"<lambda>", b"<genexpr>", b"<listcomp>", b"<setcomp>", b"<dictcomp>"}


def is_private(name: str) -> bool:
    return name[:1] == "_" and name[1:2] != "_"


def keywords(tree: ast.AST) -> set[str]:
    """The names that this code may pass arguments by."""
    found = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.keyword) and node.arg:
            found.add(node.arg)
        elif isinstance(node, ast.Dict):  # for `**`
            found |= {str(key.value) for key in node.keys if isinstance(key, ast.Constant)}
    return found


def public_parameters(tree: ast.AST) -> set[str]:
    """The names that other people's code may pass arguments by."""
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    public = (each for each in functions if each.name[0] != "_" or each.name == "__init__")
    return {parameter.arg for each in public for parameter in each.args.args}


def shared(trees: Sequence[ast.Module]) -> set[str]:
    """The private names that must stay as they are spelt.

    They are those that are reached from outside their module or class, or by a string; and all of
    a module with a base class for other modules, whose numbers would meet a subclass's.
    """
    bases = {
        (ast.unparse(base).rpartition(".")[2], tree)
        for tree in trees
        for node in _classes(tree)
        for base in node.bases
    }
    found = set[str]()
    for tree in trees:
        classes = {node.name for node in _classes(tree)}
        if any(name in classes and user is not tree for name, user in bases):
            found |= _private(tree)
        for node in ast.walk(tree):
            match node:
                case ast.Attribute(value=ast.Name("self")):
                    pass
                case ast.Attribute(attr=name) | ast.alias(name) | ast.Constant(str(name)):
                    found |= {name, *name.split(".")}
    return set(filter(is_private, found))


def with_relative_imports(source: str, module: str) -> str:
    """Each module spells out what it imports, and a neighbour's short name takes less flash.

    An import inside a function stays as it is, since working the full name out takes time. So does
    one whose relative name would have a dot, which would be one more name to intern.
    """
    own = module.split(".")

    def shortened(found: re.Match[str]) -> str:
        parts = found[1].split(".")
        for common in range(min(len(own) - 1, len(parts)), max(len(parts) - 2, 0), -1):
            if parts[:common] == own[:common]:
                return f"from {'.' * (len(own) - common)}{''.join(parts[common:])} import"
        return found[0]

    return re.sub(r"^from (pocket52(?:\.[a-z]\w*)+) import", shortened, source, flags=re.MULTILINE)


def minified(code: bytes, source: str, kept: Collection[str], public: bool = False) -> bytes:
    """`code`, which is `source` compiled, with fewer names.

    Those to be `kept` stay, and so do the parameters of a `public` module.
    """
    tree = ast.parse(source)
    parameters = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    needed = {*kept, *_spelt_out(tree), *_globals(symtable.symtable(source, "module", "exec"))}
    table = mpy_format.names(code)
    # The first name is the file's, for tracebacks, and a parameter may be called the same.
    dropped = {name.encode() for name in parameters - needed if not public} - {table[0]}
    dropped |= _UNNAMED
    private = {name.encode() for name in _private(tree) if name not in kept} - dropped
    private.intersection_update(table)  # A constant leaves no name, and must not use one up.
    defined = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef))
    lines = {node.name.encode(): node.lineno for node in defined}
    spelling: dict[mpy_format.Name, mpy_format.Name] = dict.fromkeys(dropped, mpy_format.STAR)
    for name in sorted(private, key=lambda name: (name not in lines, lines.get(name), name)):
        numbers = (b"_%d" % number for number in count(lines.get(name, 0) // 10))
        offered = chain[mpy_format.Name](() if name in lines else mpy_format.EXCEPTIONS, numbers)
        spelling[name] = next(each for each in offered if each not in (*table, *spelling.values()))
    return mpy_format.with_names(code, [spelling.get(entry, entry) for entry in table])


def _classes(tree: ast.AST) -> list[ast.ClassDef]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]


def _private(tree: ast.AST) -> set[str]:
    variables = (node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
    names = (name for name in (*variables, *_spelt_out(tree)) if isinstance(name, str))
    return set(filter(is_private, names))


def _spelt_out(tree: ast.AST) -> Iterator[object]:
    """The names that the code needs as they are, variables aside."""
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=name) | ast.keyword(name) | ast.Constant(name):
                yield name
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.alias(name):
                yield from (name, *name.split("."))
            case ast.ImportFrom(module):
                yield module
            case ast.arguments(kwonlyargs=named):
                yield from (each.arg for each in named)


def _globals(scope: symtable.SymbolTable) -> Iterator[str]:
    """The variables that are found by name: those of modules and classes, and built-ins."""
    is_function = isinstance(scope, symtable.Function)
    for symbol in scope.get_symbols():
        if not is_function or symbol.is_global():
            yield symbol.get_name()
    for inner in scope.get_children():
        yield from _globals(inner)
