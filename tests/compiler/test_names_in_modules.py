import ast

from pocket52.host_sim.runtime import interpreter
from pocket52.tools.compiler import minify, mpy_format
from pocket52.tools.compiler.modules import cross_compile

SOURCE = """
shared = 1
class Thing:
    inside = 2
    def method(self, plain, shared, inside, field, word, named, inner, unpacked, *, only=3):
        self.field = field
        def inner():
            return plain + only
        return inner() + shared + inside + self.field + named + unpacked, "word", word
def sizes(len): return len
print(Thing().method(10, 20, 30, 40, 50, inner=0, named=60, **{"unpacked": 70}), shared, len("ab"))
"""


def test_only_names_that_nothing_reads_are_dropped(tmp_path):
    code = cross_compile(SOURCE, "sample.py", "host")
    shorter = minify.minified(code, SOURCE, minify.keywords(ast.parse(SOURCE)))
    assert set(mpy_format.names(code)) - set(mpy_format.names(shorter)) == {b"plain"}
    (tmp_path / "sample.mpy").write_bytes(shorter)
    printed = interpreter.run(f"import sys; sys.path.append({str(tmp_path)!r}); import sample")
    assert printed == "(233, 'word', 50) 1 2\n"


MODULES = {
    "base": """
class Base:
    def __init__(self):
        self._of_base = 1
    def total(self):
        return self._of_base + self._hook()
""",
    "other": """
_imported, _reached, _spelt, _inside = 10, 20, 30, 40
def inside():
    return _inside
""",
    "user": """
import other
from base import Base
from other import _imported
class Derived(Base):
    def __init__(self):
        super().__init__()
        self._first, self._second = 2, 3
    def _hook(self):
        return self._first * self._second
print(Derived().total(), _imported, other._reached, getattr(other, "_spelt"), other.inside())
""",
}


def test_only_private_names_that_stay_in_their_module_are_numbered(tmp_path):
    kept = minify.shared([ast.parse(source) for source in MODULES.values()])
    gone = set()
    for name, source in MODULES.items():
        code = cross_compile(source, name, "host")
        shorter = minify.minified(code, source, kept, public=True)
        gone |= set(mpy_format.names(code)) - set(mpy_format.names(shorter))
        (tmp_path / f"{name}.mpy").write_bytes(shorter)
    assert gone == {b"_inside", b"_first", b"_second"}
    printed = interpreter.run(f"import sys; sys.path.append({str(tmp_path)!r}); import user")
    assert printed == "7 10 20 30 40\n"


def test_a_private_variable_never_hides_an_exception_that_its_module_uses(tmp_path):
    variables = [f"_v{number}" for number in range(40)]
    source = f"""
{", ".join(variables)} = range(40)
try:
    {{}}[0]
except (ArithmeticError, KeyError, ZeroDivisionError):
    print(sum([{", ".join(variables)}]), sum(name[0] == "_" != name[1] for name in globals()))
"""
    shorter = minify.minified(cross_compile(source, "sample.py", "host"), source, {"_"})
    (tmp_path / "sample.mpy").write_bytes(shorter)
    printed = interpreter.run(f"import sys; sys.path.append({str(tmp_path)!r}); import sample")
    assert printed == "780 16\n"  # 24 exceptions are free, and the other variables get numbers.


def test_a_file_keeps_its_name_though_a_parameter_has_the_same():
    source = "def open_list(picker): return picker"
    shorter = minify.minified(cross_compile(source, "picker", "host"), source, ())
    assert mpy_format.names(shorter)[0] == b"picker"


def test_only_imports_of_neighbours_become_relative():
    for full, short in {
        "from pocket52.solitaire.screens.table import A": "from .table import A",
        "from pocket52.solitaire.screens import a": "from . import a",
        "from pocket52.solitaire.game import A": "from ..game import A",
        "from pocket52.ticks import a": "from ...ticks import a",
        "from pocket52.ui.menu import A": "from pocket52.ui.menu import A",
        "    from pocket52.solitaire import a": "    from pocket52.solitaire import a",
    }.items():
        assert minify.with_relative_imports(full, "pocket52.solitaire.screens.picker") == short


def test_a_constant_uses_up_no_exceptions_name():
    source = "".join(f"_C{number} = const({number})\n" for number in range(40)) + "_v = _C1"
    shorter = minify.minified(cross_compile(source, "sample", "host"), source, ())
    assert mpy_format.EXCEPTIONS[0] in mpy_format.names(shorter)


def test_a_parameter_is_not_kept_for_another_modules_attribute():
    assert minify.shared([ast.parse("print(other.size, other._size)")]) == {"_size"}
