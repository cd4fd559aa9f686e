"""Joins the modules of a large game into one, which is also known as scope hoisting.

On MicroPython each module has its own table of names, its own dictionary and its own path, which
come to about 300 bytes of heap and 250 of flash, and each name in each table is searched for as it
loads. Joined, the modules share all that, and `catalog.name` is one lookup instead of two.

A global keeps its spelling if that is free, and otherwise gets a number, as private ones do. Code
outside the game still imports the old modules, and finds a facade with the names that it needs.
"""

import ast
import builtins
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from graphlib import TopologicalSorter
from itertools import count

from pocket52.tools.compiler.minify import is_private
from pocket52.tools.compiler.program import (
    Imported,
    Module,
    Refusal,
    Scope,
    definition,
    imported,
    is_inert,
    scoped_children,
)

_ONE_BYTE_NAMES = 127  # Bytecode refers to the later names in a module's table with two bytes.
_FEW_NAMES = 2


class Joined:
    """`texts` has each module's source, with its constants inlined. Names to be `kept` stay."""

    def __init__(
        self, texts: Mapping[Module, str], kept: Collection[str], packages: Collection[str]
    ) -> None:
        self._packages = packages
        self._members = {module.name: module for module in texts}
        self._trees = {each.name: _running(texts[each]) for each in texts}
        self._scopes = {name: Scope(tree) for name, tree in self._trees.items()}
        self._numbers = (f"_{number}" for number in count())
        # For each global, the scopes that use it, and how to give it a spelling in each place.
        self._uses: dict[Imported, list[tuple[Scope, Callable[[str], None]]]] = {}
        self._needs: dict[str, list[str]] = {name: [] for name in self._members}
        self._constants: dict[Imported, ast.expr] = {}
        for name, tree in self._trees.items():
            self._link(name, tree, self._scopes[name])
            self._rename_attributes(name, kept)
        self._spelling = self._spell()

    @property
    def numbered(self) -> set[str]:
        """The functions and classes that now have a number for a name."""
        defined = (node.name for tree in self._trees.values() for node in _definitions(tree))
        return {name for name in (*defined, *self._spelling.values()) if name[1:].isdigit()}

    def text(self) -> str:
        body: list[ast.stmt] = []
        for name in TopologicalSorter(self._needs).static_order():
            statements = self._trees[name].body
            body += [ast.Expr(ast.Constant(name))] + [s for s in statements if not _is_import(s)]
        # MicroPython replaces a constant only below its definition.
        body.sort(key=lambda statement: not definition(statement))
        text = "\n".join([*self._imports(), ast.unparse(ast.Module(body, []))])
        return f"if not __name__: __name__.{'.'.join(self._commonest(text))}\n{text}\n"

    def facade(self, member: str, names: Collection[str], joined: str) -> list[str]:
        """The lines of a module that offers these names. `joined` is the module of `text`."""
        lines, aliases = [], []
        for name in sorted(names):
            target = self._target(Imported(member, name))
            if target in self._constants:
                lines.append(f"{name} = {ast.unparse(self._constants[target])}")
            else:
                aliases.append(f"{self._spelling[target]} as {name}")
        return lines + [f"from {joined} import {', '.join(aliases)}"] * bool(aliases)

    def _target(self, name: Imported) -> Imported:
        """What a name leads to: a member, a global that one defines, or something outside."""
        if f"{name.module}.{name.name}" in self._members:
            return Imported(f"{name.module}.{name.name}")
        binding = None
        if name.module in self._members and name.name:
            binding = self._scopes[name.module].names.get(name.name)
        return self._target(binding) if isinstance(binding, Imported) else name

    def _global(self, member: str, node: ast.AST, scope: Scope) -> Imported | None:
        """The target of a name or a dotted name, unless it is a local or an object's attribute."""
        match node:
            case ast.Name(name) if scope.owner(name) is self._scopes[member]:
                return self._target(Imported(member, name))
            case ast.Name(name) if not scope.owner(name) and hasattr(builtins, name):
                return Imported("builtins", name)
            case ast.Attribute(value, name) if inside := self._global(member, value, scope):
                if inside.module in self._members and not inside.name:
                    return self._target(Imported(inside.module, name))
        return None

    def _link(self, member: str, node: ast.AST, scope: Scope) -> None:
        """Note every use of a global below this node, and make each a plain name."""

        def use(target: Imported, where: Scope, spell: Callable[[str], None]) -> None:
            self._uses.setdefault(target, []).append((where, spell))

        top = self._scopes[member]
        for child, inner in list(scoped_children(node, scope)):
            if target := self._global(member, child, inner):
                assert isinstance(child, ast.Name | ast.Attribute)
                if target.module in self._members and not target.name:
                    raise self._refusal(member, child, "a module of this game is used as a value")
                plain = ast.Name("", child.ctx)
                _replace(node, child, plain)
                use(target, inner, _setter(plain, "id"))
                continue
            if isinstance(child, ast.Import | ast.ImportFrom):
                targets = [self._target(imported(child, alias)[1]) for alias in child.names]
                needed = [each.module for each in targets if each.module in self._members]
                if needed and node is not self._trees[member]:
                    raise self._refusal(member, child, "import this at the top of the file")
                self._needs[member] += needed
            elif isinstance(child, ast.Global):
                for at, name in enumerate(child.names):
                    use(Imported(member, name), inner, _item_setter(child.names, at))
            elif isinstance(child, ast.FunctionDef | ast.ClassDef) and inner is top:
                _label(child, member)
                use(Imported(member, child.name), top, _setter(child, "name"))
            elif inner is top and (constant := definition(child)):
                self._constants[Imported(member, constant[0])] = constant[1]
            self._link(member, child, inner)

    def _rename_attributes(self, member: str, kept: Collection[str]) -> None:
        """Private methods get numbers of their own. The modules share the other private names."""
        tree = self._trees[member]
        classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
        inside = [node for each in classes for node in each.body]
        methods = [node for node in inside if isinstance(node, ast.FunctionDef)]
        # A class's body may also set or read a name without a dot.
        others = (node for each in inside if each not in methods for node in ast.walk(each))
        plain = {node.id for node in others if isinstance(node, ast.Name)}
        new: dict[str, str] = {}
        attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
        variables = (f"_v{number}" for number in count())
        for nodes, field, offered in (
            (methods, "name", self._numbers),
            (attributes, "attr", variables),
        ):
            for node in nodes:
                name = getattr(node, field)
                if is_private(name) and name not in kept and name not in plain:
                    if isinstance(node, ast.FunctionDef):
                        _label(node, member)
                    if name not in new:
                        new[name] = next(offered)
                    setattr(node, field, new[name])

    def _spell(self) -> dict[Imported, str]:
        def precedence(target: Imported) -> tuple[bool, bool]:
            return target.module != "builtins", target.module not in self._members

        spelling: dict[Imported, str] = {}
        for target in sorted(self._uses, key=precedence):
            name = target.name or target.module
            uses = self._uses[target]
            hidden = any((owner := scope.owner(name)) and owner.outer for scope, _ in uses)
            if target in self._constants:
                name = f"_CONSTANT_{len(spelling)}"  # It leaves no trace.
            elif is_private(name) or hidden or name in spelling.values():
                name = next(self._numbers)
            spelling[target] = name
            for _, spell in uses:
                spell(name)
        return spelling

    def _imports(self) -> Iterator[str]:
        """Built-ins too: a lookup that misses may have to search the whole large dictionary.

        An `import` searches MicroPython's names twice for each part of a dotted name. So modules
        that give only a name or two are fetched all together from their package.
        """
        outside: dict[str, dict[str, str]] = {}
        for target, name in self._spelling.items():
            if not target.name:
                yield f"import {target.module} as {name}"
            elif target.module not in self._members:
                outside.setdefault(target.module, {})[name] = target.name
        picked = []
        for module, names in list(outside.items()):
            package, _, last = module.rpartition(".")
            if package and module not in self._packages and len(names) <= _FEW_NAMES:
                for name, theirs in outside.pop(module).items():
                    outside.setdefault(package, {})[name] = last
                    picked.append(f"{name} = {name}.{theirs}")
        for module, names in outside.items():
            yield f"from {module} import {', '.join(f'{a} as {b}' for b, a in names.items())}"
        yield from picked

    def _commonest(self, text: str) -> list[str]:
        """The table lists names in the order of their first use, so the text begins with these."""
        stored = (each for each in self._uses if each not in self._constants)
        uses = Counter({self._spelling[each]: len(self._uses[each]) for each in stored})
        for node in ast.walk(ast.parse(text)):
            match node:
                case ast.Attribute(attr=name) | ast.arg(name) | ast.keyword(str(name)):
                    uses[name] += 1
        return [name for name, _ in uses.most_common(_ONE_BYTE_NAMES)]

    def _refusal(self, member: str, node: ast.stmt | ast.expr, reason: str) -> Refusal:
        return Refusal(self._members[member].path, node.lineno, reason)


def _running(text: str) -> ast.Module:
    """The tree, less all that does nothing on a board."""
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
        for field in "body", "orelse", "finalbody":
            if isinstance(block := getattr(node, field, None), list) and block:
                block[:] = [kept for each in block for kept in _instead(each)] or [ast.Pass()]
    return tree


def _instead(statement: ast.stmt) -> list[ast.stmt]:
    match statement:
        case ast.If(ast.Constant(False), _, others):  # TYPE_CHECKING has been inlined.
            return others
        case ast.AnnAssign(target, _, value):
            return [ast.copy_location(ast.Assign([target], value), statement)] if value else []
    return [] if is_inert(statement) else [statement]


def _definitions(tree: ast.AST) -> list[ast.FunctionDef | ast.ClassDef]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef)]


def _label(node: ast.FunctionDef | ast.ClassDef, member: str) -> None:
    """A docstring, so that whoever follows a traceback into the text can find the source."""
    node.body.insert(0, ast.Expr(ast.Constant(f"{node.name}, line {node.lineno} of {member}")))


def _replace(parent: ast.AST, old: ast.AST, new: ast.AST) -> None:
    for field, value in ast.iter_fields(parent):
        if value is old:
            setattr(parent, field, new)
        elif isinstance(value, list):
            value[:] = [new if each is old else each for each in value]


def _setter(node: ast.AST, field: str) -> Callable[[str], None]:
    return lambda name: setattr(node, field, name)


def _item_setter(names: list[str], at: int) -> Callable[[str], None]:
    return lambda name: names.__setitem__(at, name)


def _is_import(node: ast.AST) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)
