"""Run code as a notebook runs a cell."""

import ast
import linecache
import re
from typing import Any


def execute(code: str, variables: dict[str, Any], name: str = "<cell>") -> Any:
    """The value of the last line, unless it is no expression or ends in a semicolon."""
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    module = ast.parse(code, name)
    last = module.body[-1] if module.body else None
    if not isinstance(last, ast.Expr) or _is_silenced(last, code):
        return exec(compile(module, name, "exec"), variables)
    module.body.pop()
    exec(compile(module, name, "exec"), variables)
    return eval(compile(ast.Expression(last.value), name, "eval"), variables)


def _is_silenced(last: ast.Expr, code: str) -> bool:
    """Whether a semicolon comes straight after it. Columns are counted in bytes."""
    line = code.encode().splitlines()[(last.end_lineno or 1) - 1]
    return line[last.end_col_offset :].lstrip().startswith(b";")


def overwritten(printed: str) -> str:
    """Printed text as a terminal leaves it, once a progress bar has written over its own line."""
    return re.sub(r"(?m)^.*\r(?=.)", "", printed)
