"""What the buttons' interrupt forbids the rest of the firmware.

`next` passes a generator's result through a global of MicroPython's, which a `for` loop in the
interrupt clears. So about once in tens of thousands of times the result is None. `send(None)` and
`yield from` pass it directly.
"""

import ast

from pocket52.tools.compiler import sources


def results_read_after_next(source):
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Try)
        and any(each.name and "StopIteration" in ast.unparse(each.type) for each in node.handlers)
        and any(isinstance(each, ast.Name) and each.id == "next" for each in ast.walk(node))
    ]


def test_no_generators_result_is_taken_from_next():
    found = {
        name: lines
        for name, path in sources.firmware_files().items()
        if (lines := results_read_after_next(path.read_text("utf-8")))
    }
    assert found == {}
