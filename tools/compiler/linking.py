"""What the firmware's bytecode still needs at run time, once its constants are inlined."""

import ast
import functools
from collections.abc import Iterable
from pathlib import Path

from pocket52 import games
from pocket52.tools.compiler import minify, sources
from pocket52.tools.compiler.concatenation import Joined
from pocket52.tools.compiler.inline import Inliner
from pocket52.tools.compiler.program import (
    Imported,
    Kernel,
    Module,
    Program,
    Refusal,
    definition,
    firmware,
    is_inert,
    is_viper,
)

NATIVE = "pocket52.native."
STAYS_VIPER = "pocket52.native.shuffle"
# Each of these games is one module on a board. Tracebacks then name no file, so small ones are not.
JOINED = ("pocket52.solitaire", "pocket52.cassino")
ALL = "_all"  # what that module is called, in the game's folder
# Other people's programs may read these modules' constants on a board, and call them by keyword.
_PUBLIC = (
    "pocket52.boards.",
    "pocket52.cards.",
    "pocket52.cassino.rules.",
    "pocket52.keys.",
    "pocket52.solitaire.catalog.",
    "pocket52.solitaire.game.",
    "pocket52.solitaire.hint.",
    "pocket52.solitaire.moves.",
    "pocket52.solitaire.position.",
    "pocket52.solitaire.solver.",
    "pocket52.solitaire.winnable.",
)


class Linkage:
    """`scripts` run on a board as they are written, so all that they read must be there."""

    def __init__(self, program: Program, scripts: Iterable[Path] = ()) -> None:
        self.program = program
        self._inliners: dict[Path, Inliner] = {}
        self._joined: dict[str, Joined] = {}
        self._reads: set[Imported] = set()
        self._loose_names: set[str] = set()
        # What is read of the joined games from outside them, beginning with their ways in.
        self._crossing = {Imported(f"pocket52.{entry.screen}", "enter") for entry in games.GAMES}
        trees = []
        for module in map(program.module, program.paths):
            if not self.is_optimised(module):
                trees.append(module.tree)
                self._reads |= self._inliner(module).reads
                self._loose_names |= self._inliner(module).loose_names
                own = f"{game_of(module)}."
                reads = self._inliner(module).reads
                self._crossing |= {each for each in reads if not each.module.startswith(own)}
        for script in map(program.at, scripts):
            trees.append(script.tree)
            self._reads |= self._inliner(script).reads | self._inliner(script).constants
            self._crossing |= self._inliner(script).reads | self._inliner(script).constants
        self.kept_names = minify.shared(trees).union(*map(minify.keywords, trees))

    def is_optimised(self, module: Module) -> bool:
        native = module.name.startswith(NATIVE) and module.name != STAYS_VIPER
        return native and bool(self.program.kernels(module))

    def is_called_by_others(self, module: Module) -> bool:
        ours = module.name in self.program.paths and module.name != STAYS_VIPER
        return not ours or f"{module.name}.".startswith(_PUBLIC)

    def is_on_board(self, module: Module) -> bool:
        if game_of(module):
            return bool(self.facade(module))
        if self._is_imported(module):
            return True
        if self.is_optimised(module):
            return False
        return not all(map(is_inert, ast.parse(self.source(module)).body))

    def source(self, module: Module) -> str:
        """What mpy-cross is given."""
        if game_of(module):
            return self.facade(module)
        return self._inliner(module).text(functools.partial(self._is_read, module))

    def joined(self, game: str) -> Joined:
        if game not in self._joined:
            texts = {each: self._inliner(each).text(lambda _: False) for each in self.members(game)}
            packages = {name.rpartition(".")[0] for name in self.program.paths}
            self._joined[game] = Joined(texts, self.kept_names, packages)
        return self._joined[game]

    def members(self, game: str) -> list[Module]:
        modules = map(self.program.module, sorted(self.program.paths))
        return [module for module in modules if game_of(module) == game]

    def facade(self, module: Module) -> str:
        """What stands in for a module of a joined game, or "" if nothing outside it needs that."""
        game = game_of(module)
        names = {each.name for each in self._crossing if each.module == module.name and each.name}
        numbers = {
            name: value
            for name in module.scope.names
            if isinstance(value := self.program.member(module, name), int)
        }
        if f"{module.name}.".startswith(_PUBLIC) or "*" in names:
            names.discard("*")
            own = (name for name, to in module.scope.names.items() if not isinstance(to, Imported))
            names |= {name for name in (*own, *numbers) if name[0] != "_"} - {"TYPE_CHECKING"}
        lines = [f"{name} = {numbers[name]}" for name in sorted(names & numbers.keys())]
        lines += self.joined(game).facade(module.name, names - numbers.keys(), f"{game}.{ALL}")
        return "\n".join(lines)

    def exports(self, module: Module) -> dict[str, Kernel]:
        for node in module.tree.body:
            if not (is_inert(node) or self._is_declaration(module, node)):
                reason = "beside kernels there can be only imports and integer constants"
                raise Refusal(module.path, node.lineno, reason)
        kernels = self.program.kernels(module)
        return {name: each for name, each in kernels.items() if self._is_read(module, name)}

    def _is_declaration(self, module: Module, node: ast.stmt) -> bool:
        if defined := definition(node):
            return isinstance(self.program.member(module, defined[0]), int)
        is_kernel = isinstance(node, ast.FunctionDef) and is_viper(node)
        return is_kernel or isinstance(node, ast.Import | ast.ImportFrom)

    def _inliner(self, module: Module) -> Inliner:
        if module.path not in self._inliners:
            self._inliners[module.path] = Inliner(self.program, module)
        return self._inliners[module.path]

    def _is_imported(self, module: Module) -> bool:
        return any(
            module.name in (each.module, f"{each.module}.{each.name}") for each in self._reads
        )

    def _is_read(self, module: Module, name: str) -> bool:
        if Imported(module.name, name) in self._reads:
            return True
        if name.startswith("_") or name == "TYPE_CHECKING":
            return False
        if Imported(module.name, "*") in self._reads or f"{module.name}.".startswith(_PUBLIC):
            return True
        # A module that is loaded by its name can be read through any variable.
        return name in self._loose_names and not module.name.startswith(NATIVE)


def game_of(module: Module) -> str:
    """The joined game that this module is part of, or ""."""
    game = ".".join(module.name.split(".")[:2])
    return game if game in JOINED and module.path.stem != "__init__" else ""


@functools.cache
def of_firmware() -> Linkage:
    scripts = sources.folder("pocket52.firmware").glob("[!_]*.py")
    return Linkage(firmware(), scripts)
