"""Rules for the code of the method itself."""

import ast
import importlib
from collections import defaultdict

import numpy as np

from tests.running import ROOT

SOURCES = sorted(path for package in ("features", "model") for path in (ROOT / package).rglob("*.py"))


def test_every_public_name_has_a_docstring():
    def undocumented(block, path):
        for node in block.body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_"):
                if not ast.get_docstring(node):
                    yield f"{path.relative_to(ROOT)}: {node.name}"
                if isinstance(node, ast.ClassDef):
                    yield from undocumented(node, path)

    trees = {path: ast.parse(path.read_bytes()) for path in SOURCES}
    assert [path for path, tree in trees.items() if not ast.get_docstring(tree)] == []
    assert [name for path, tree in trees.items() for name in undocumented(tree, path)] == []


def test_no_kernel_constant_has_two_meanings():
    """Importing the wrong one of two would compile."""
    meanings = defaultdict(set)
    for path in (path for path in SOURCES if "encoder" not in path.parts):
        module = importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
        for name, value in vars(module).items():
            if isinstance(value, np.int64) and not name.startswith("_"):
                meanings[name].add(id(value))
    assert len(meanings) > 100
    assert [name for name, found in meanings.items() if len(found) > 1] == []
