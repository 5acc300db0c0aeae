"""Read functions' source: to show a solution, and to tell a stub from an attempt."""

import ast
import dis
import inspect
from collections.abc import Callable
from textwrap import dedent
from types import ModuleType
from typing import Any

from lrcore import maths
from lrcore.maths.undefined import UNDEFINED


def header(function: Callable[..., Any]) -> str:
    """The function's name and parameters without annotations, such as "loss(theta, X, y)"."""
    parameters = inspect.signature(function).parameters.values()
    bare = inspect.Signature([p.replace(annotation=p.empty) for p in parameters])
    return f"{function.__name__}{bare}"


def standalone_source(function: Callable[..., Any]) -> str:
    """Source that runs when pasted into a cell: imports, helpers, then the function itself."""
    imports: set[str] = set()
    definitions: dict[str, str] = {}
    seen = {function.__name__}

    def define(item: Callable[..., Any]) -> None:
        source = _without_annotations(dedent(inspect.getsource(item)))
        namespace = vars(inspect.getmodule(item))
        for name in _global_names(source):
            if name in seen or name not in namespace or name.startswith("__"):
                continue
            seen.add(name)
            value = namespace[name]
            if isinstance(value, ModuleType):
                alias = "" if value.__name__ == name else f" as {name}"
                imports.add(f"import {value.__name__}{alias}")
            elif value is UNDEFINED:
                imports.add(f"from lrcore.maths.metrics import {name}")
            elif getattr(maths, name, None) is value:
                imports.add(f"from lrcore.maths import {name}")
            elif not callable(value):
                definitions[name] = f"{name} = {value!r}"
            elif value.__module__ == item.__module__:
                define(value)
            else:
                alias = "" if value.__name__ == name else f" as {name}"
                imports.add(f"from {value.__module__} import {value.__name__}{alias}")
        definitions[item.__name__] = source

    define(function)
    import_lines = sorted(imports, key=lambda line: (line.startswith("from"), line))
    return "\n\n\n".join(["\n".join(import_lines), *definitions.values()]).strip()


def _global_names(source: str) -> list[str]:
    codes, names = [compile(source, "<solution>", "exec")], []
    for code in codes:
        codes.extend(constant for constant in code.co_consts if inspect.iscode(constant))
        loads = ("LOAD_GLOBAL", "LOAD_NAME")
        names += [op.argval for op in dis.get_instructions(code) if op.opname in loads]
    return names


def _without_annotations(source: str) -> str:
    """Students' own functions have none, and names such as Vector mean nothing in their cells."""
    lines = source.rstrip().splitlines()
    annotated = [
        (node, node.returns.end_lineno)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.FunctionDef) and node.returns
    ]
    for node, last_line in sorted(annotated, key=lambda pair: -pair[0].lineno):
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        plain = f"{' ' * node.col_offset}def {node.name}({ast.unparse(node.args)}):"
        lines[node.lineno - 1 : last_line] = [plain]
    return "\n".join(lines)


def is_unfinished(function: Callable[..., Any]) -> bool:
    """Is the body empty, or does it still hold a `...` for the student to fill in?"""
    if not inspect.isfunction(function):
        return False
    reads = ("LOAD_FAST", "LOAD_GLOBAL", "LOAD_DEREF")
    if not any(op.opname.startswith(reads) for op in dis.get_instructions(function)):
        return True
    try:
        tree = ast.parse(dedent(inspect.getsource(function)))
    except Exception:  # no usable source: typed at a prompt, or a lambda in a longer expression
        return False
    return any(
        isinstance(node, ast.Expr | ast.Assign | ast.AugAssign)
        and isinstance(node.value, ast.Constant)
        and node.value.value is Ellipsis
        for node in ast.walk(tree)
    )
