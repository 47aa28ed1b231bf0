"""The version of a stage's code: a digest of its modules and of all the project's modules that they import."""

import ast
from functools import cache
from importlib.metadata import version
from pathlib import Path

from pipeline.files import digest, file_digest

_ROOT = Path(__file__).parent.parent
_PACKAGES = ("pipeline", "features", "model")


def _source(module: str) -> Path | None:
    path = _ROOT.joinpath(*module.split("."))
    return next((found for found in (path.with_suffix(".py"), path / "__init__.py") if found.is_file()), None)


@cache
def _imports(path: Path) -> frozenset[Path]:
    modules = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module:
            modules |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
    return frozenset(filter(None, (_source(module) for module in modules if module.split(".")[0] in _PACKAGES)))


@cache
def code_version(*names: str) -> str:
    """Each name is a module, a pattern for data files such as `features/data/*`, or `pip:` and a library."""
    files = {path for name in names if "/" in name for path in _ROOT.glob(name)}
    libraries = [version(name.removeprefix("pip:")) for name in names if name.startswith("pip:")]
    pending = [_source(name) or _ROOT / name for name in names if "/" not in name and ":" not in name]
    while pending:
        if (path := pending.pop()) not in files:
            files.add(path)
            pending += _imports(path)
    return digest(libraries, sorted((path.relative_to(_ROOT).as_posix(), file_digest(path)) for path in files))
