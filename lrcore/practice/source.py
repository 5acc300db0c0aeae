"""Read functions' source: to show a solution, and the code that a student starts from."""

import ast
import inspect
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from textwrap import dedent
from types import ModuleType
from typing import Any

from lrcore import maths
from lrcore.maths.undefined import UNDEFINED
from lrcore.practice.inspection import global_names, is_copy_of


def header(function: Callable[..., Any], name: str) -> str:
    """The name, and the function's parameters without annotations: "loss(theta, X, y)"."""
    parameters = inspect.signature(function).parameters.values()
    bare = inspect.Signature([p.replace(annotation=p.empty) for p in parameters])
    return f"{name}{bare}"


def stub(function: Callable[..., Any], name: str) -> str:
    """A definition with the function's parameters, or the class's methods, and nothing in it."""
    if not inspect.isclass(function):
        return f"def {header(function, name)}:\n    # your code here\n    ..."
    methods = [
        f"    def {header(method, key)}:\n        raise NotImplementedError"
        for key, method in vars(function).items()
        if inspect.isfunction(method) and (key == "__init__" or not key.startswith("_"))
    ]
    return f"class {name}:\n" + "\n\n".join(methods)


def definition(function: Callable[..., Any], name: str) -> str:
    """The source of a function or class, under this name and without annotations."""
    try:
        source = dedent(inspect.getsource(function)).rstrip()
    except OSError, TypeError:
        advice = "Define it in a .py file, and import it from there."
        raise ValueError(f"The source of {function.__name__} cannot be read. {advice}") from None
    if function.__name__ == "<lambda>":
        return f"def {header(function, name)}:\n    return {_lambda_body(function)}"
    own_name = rf"(?<![\w.]){function.__name__}(?=[(:])"
    return re.sub(own_name, name, _without_annotations(source))


def standalone(source: str, namespace: Mapping[str, Any], imports: Iterable[str] = ()) -> str:
    """The source, after whatever it needs from the namespace to run in a fresh kernel."""
    lines, definitions = set(imports), []
    seen = {getattr(node, "name", "") for node in ast.parse(source).body}

    def add(source: str) -> None:
        for name in global_names(compile(source, "<solution>", "exec")):
            if name in seen or name not in namespace or name.startswith("__"):
                continue
            seen.add(name)
            value = namespace[name]
            if isinstance(value, ModuleType) or value is UNDEFINED:
                lines.add(import_line(value, name))
            elif not callable(value):
                shown = f"np.array({value.tolist()})" if hasattr(value, "tolist") else repr(value)
                add(f"{name} = {shown}")
            elif getattr(value, "__module__", "") == namespace["__name__"]:
                add(definition(value, name))
            else:
                lines.add(import_line(value, name))
        definitions.append(source)

    add(source)
    return "\n\n\n".join([_import_block(lines), *definitions]).strip()


def namespace_of(function: Callable[..., Any]) -> dict[str, Any]:
    return getattr(function, "__globals__", None) or vars(inspect.getmodule(function))


def import_line(value: Any, name: str) -> str:
    """The statement that gives this module or function this name."""
    if value is UNDEFINED:
        return f"from lrcore.maths.metrics import {name}"
    if getattr(maths, name, None) is value:
        return f"from lrcore.maths import {name}"
    alias = "" if value.__name__ == name else f" as {name}"
    if isinstance(value, ModuleType):
        return f"import {value.__name__}{alias}"
    return f"from {value.__module__} import {value.__name__}{alias}"


def _import_block(lines: set[str]) -> str:
    names = defaultdict(list)
    for line in sorted(lines):
        home, _, name = line.partition(" import ")
        names[home].append(name)
    return "\n".join(
        f"{home} import {', '.join(names[home])}" if home.startswith("from") else home
        for home in sorted(names, key=lambda home: (home.startswith("from"), home))
    )


def _lambda_body(function: Callable[..., Any]) -> str:
    """A lambda's lines need not parse by themselves, and may hold other lambdas."""
    tree = ast.parse("".join(inspect.findsource(function)[0]))
    line = function.__code__.co_firstlineno
    there = [
        node for node in ast.walk(tree) if isinstance(node, ast.Lambda) and node.lineno == line
    ]
    return ast.unparse(max(there, key=lambda node: is_copy_of(function, ast.unparse(node))).body)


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
