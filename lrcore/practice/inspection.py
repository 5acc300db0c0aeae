"""What a student's code says, read without running it."""

import ast
import dis
import inspect
import linecache
import re
from collections.abc import Iterator
from numbers import Number
from textwrap import dedent
from types import CodeType, FunctionType
from typing import Any

from lrcore.practice.running import is_students


def signature(function: Any) -> inspect.Signature | None:
    try:
        return inspect.signature(function)
    except Exception:  # some built-in functions have none
        return None


def call_fault(function: Any, arguments: tuple) -> str:
    """Why the function cannot be called with these arguments, if it cannot."""
    try:
        if known := signature(function):
            known.bind(*arguments)
    except TypeError as error:
        return str(error)
    return ""


def global_names(code: CodeType) -> list[str]:
    loads = ("LOAD_GLOBAL", "LOAD_NAME")
    return [op.argval for op in _instructions(code) if op.opname in loads]


def functions_in(attempt: Any) -> list[FunctionType]:
    """The function itself, or a class's own methods."""
    members = vars(attempt).values() if inspect.isclass(attempt) else [attempt]
    return [member for member in members if isinstance(member, FunctionType)]


def helpers(attempt: Any) -> dict[str, FunctionType]:
    """The student's other functions that it calls, at any depth."""
    found: dict[str, FunctionType] = {}
    queue = functions_in(attempt)
    for function in queue:
        for name, value in _globals_read(function):
            if isinstance(value, FunctionType) and value not in queue:
                found[name] = value
                queue.append(value)
    return {name: function for name, function in found.items() if is_students(function.__code__)}


def leftovers(attempt: Any) -> list[str]:
    """The names of data that it reads from the notebook, rather than from its arguments.

    A name in capitals is a constant, and so is a number or tuple set in the function's own cell.
    """
    names = [
        name
        for function in (*functions_in(attempt), *helpers(attempt).values())
        for name, value in _globals_read(function)
        if _is_data(value)
        and not re.fullmatch(r"[A-Z_][A-Z_\d]+", name)
        and not (isinstance(value, Number | tuple) and name in _set_beside(function))
    ]
    return list(dict.fromkeys(names))


def unused_parameters(function: Any) -> list[str]:
    if not isinstance(function, FunctionType):
        return []
    code = function.__code__
    read = [op.argval for op in _instructions(code) if "LOAD" in op.opname]
    names = {name for item in read for name in (item if isinstance(item, tuple) else [item])}
    return [name for name in code.co_varnames[: code.co_argcount] if name not in names]


def is_unfinished(function: Any) -> bool:
    """Is the body empty, or does it still hold a `...` for the student to fill in?"""
    if not isinstance(function, FunctionType):
        return False
    reads = ("LOAD_FAST", "LOAD_GLOBAL", "LOAD_DEREF")
    if not any(op.opname.startswith(reads) for op in _instructions(function.__code__)):
        return _returns_nothing(function.__code__)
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


def is_copy_of(attempt: Any, original: Any) -> bool:
    """Is it the same code as this function, class or source text, names and comments aside?"""
    if isinstance(original, str):
        codes = _nested(compile(dedent(original), "<starter>", "exec"))
    else:
        codes = [function.__code__ for function in functions_in(original)]
    known = list(map(_fingerprint, codes))
    own = functions_in(attempt)
    return bool(own) and all(_fingerprint(function.__code__) in known for function in own)


def _fingerprint(code: CodeType) -> list[tuple]:
    """Python compiles `np.f()` in two ways, by whether the import is in the same piece of text."""
    return [
        (op.opname, None if op.opcode in dis.hasjrel else op.argval)
        for op in _instructions(code)
        if op.opname not in ("PUSH_NULL", "NOP", "EXTENDED_ARG") and not inspect.iscode(op.argval)
    ]


def _returns_nothing(code: CodeType) -> bool:
    constants = [op.argval for op in _instructions(code) if "CONST" in op.opname]
    return bool(constants) and constants[-1] in (None, Ellipsis)


def _nested(code: CodeType) -> list[CodeType]:
    codes = [code]
    for outer in codes:
        codes.extend(filter(inspect.iscode, outer.co_consts))
    return codes


def _instructions(code: CodeType) -> list[dis.Instruction]:
    return [op for inner in _nested(code) for op in dis.get_instructions(inner)]


def _globals_read(function: FunctionType) -> Iterator[tuple[str, Any]]:
    if is_students(function.__code__):
        for name in global_names(function.__code__):
            if name in function.__globals__:
                yield name, function.__globals__[name]


def _is_data(value: Any) -> bool:
    """Numbers, arrays and objects such as a fitted model, but no functions or modules."""
    ordinary = not callable(value) and not inspect.ismodule(value)
    return ordinary and not type(value).__module__.startswith(("numpy.random", "numpy.lib"))


def _set_beside(function: FunctionType) -> set[str]:
    try:
        cell = ast.parse("".join(linecache.getlines(function.__code__.co_filename)))
    except SyntaxError:
        return set()
    settings = [node for node in cell.body if isinstance(node, ast.Assign | ast.ImportFrom)]
    nodes = [node for setting in settings for node in ast.walk(setting)]
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return {*stored, *(n.asname or n.name for n in nodes if isinstance(n, ast.alias))}
