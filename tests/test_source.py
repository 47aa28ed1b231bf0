"""Rules for the source itself."""

import ast
import importlib
from collections import defaultdict
from functools import reduce

import numpy as np
import pytest

from tests.running import ROOT

PACKAGES = ("igi", "tasks", "model", "features", "pipeline", "benchmarks", "scripts")
SOURCES = [ROOT / "workflows.py", *sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))]
DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
EVASIVE_OPENINGS = ("The inverse of", "See ", "The same", "Like ")


@pytest.fixture(scope="module")
def trees():
    return {path.relative_to(ROOT): ast.parse(path.read_bytes()) for path in SOURCES}


def imported(path):
    return importlib.import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))


def public_definitions(block, owners=()):
    """Yield each public function, class and method, with the names of the classes around it."""
    for node in block.body:
        if isinstance(node, DEFINITIONS) and not node.name.startswith("_"):
            yield owners, node
            if isinstance(node, ast.ClassDef):
                yield from public_definitions(node, (*owners, node.name))


def overrides_a_documented_method(path, owners, name):
    """A library's methods count as documented."""
    owner = reduce(getattr, owners, imported(path))
    return any(
        base.__module__.partition(".")[0] not in PACKAGES or vars(base)[name].__doc__
        for base in owner.__mro__[1:]
        if name in vars(base)
    )


def test_every_module_has_a_docstring(trees):
    assert [str(path) for path, tree in trees.items() if not ast.get_docstring(tree)] == []


def test_every_public_function_method_and_class_has_a_docstring(trees):
    lacking = []
    for path, tree in trees.items():
        definitions = list(public_definitions(tree))
        # Overloads and a property's setter share the docstring of their name.
        documented = {(owners, node.name) for owners, node in definitions if ast.get_docstring(node)}
        lacking += [
            f"{path}:{node.lineno}: {node.name}"
            for owners, node in definitions
            if (owners, node.name) not in documented
            and not (owners and overrides_a_documented_method(path, owners, node.name))
        ]
    assert lacking == []


def test_no_docstring_begins_by_pointing_elsewhere(trees):
    evasive = [
        f"{path}: {getattr(node, 'name', 'the module')}"
        for path, tree in trees.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Module | DEFINITIONS) and (ast.get_docstring(node) or "").startswith(EVASIVE_OPENINGS)
    ]
    assert evasive == []


def bound_name(node):
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return name
        case ast.ExceptHandler(name=name) | ast.MatchAs(name=name) | ast.MatchStar(name=name):
            return name


def test_no_variable_or_parameter_is_called_found(trees):
    places = [
        f"{path}:{node.lineno}"
        for path, tree in trees.items()
        for node in ast.walk(tree)
        if bound_name(node) == "found"
    ]
    assert places == []


def test_no_kernel_constant_has_two_meanings(trees):
    """Importing the wrong one of two would compile."""
    meanings = defaultdict(set)
    for path in (path for path in trees if path.parts[0] in ("features", "model") and "encoder" not in path.parts):
        for name, value in vars(imported(path)).items():
            if isinstance(value, np.int64) and not name.startswith("_"):
                meanings[name].add(id(value))
    assert len(meanings) > 100
    assert [name for name, values in meanings.items() if len(values) > 1] == []
