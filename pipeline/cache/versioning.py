"""The version of a piece of code: a digest of its modules, of all that they import, and of the libraries among that."""

import ast
import hashlib
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from pipeline.runtime.files import UTF8, digest, file_digest

ROOT = Path(__file__).parents[2]
_PACKAGES = ("pipeline", "features", "model")
# These word messages, lock, download, schedule or free memory. No result depends on them.
_WITHOUT_EFFECT = (
    "pipeline.errors", "pipeline.cache.versioning",
    *(f"pipeline.runtime.{name}" for name in ("home", "memory", "progress", "startup")),
    "distributed", "filelock", "huggingface_hub", "joblib", "platformdirs", "pooch", "psutil", "tqdm",
)  # fmt: skip
_DISTRIBUTIONS = {"sklearn": "scikit-learn"}


class _Summary(NamedTuple):
    digest: str  # of what the code does
    imports: list[str]


@cache
def code_version(*names: str) -> str:
    """Return a digest of the named code and of its libraries' versions.

    Each name is a module, whose imports count too, or a pattern for single files, such as `tasks/*.py`.
    """
    modules = with_imports(_source_of_named(name) for name in names if "/" not in name)
    files = modules | {path for name in names if "/" in name for path in _matching(name)}
    libraries = {name.partition(".")[0] for path in modules for name in imports_of(path)}
    libraries -= {*_PACKAGES, *_WITHOUT_EFFECT, *sys.stdlib_module_names}
    return digest(
        {library: _library_version(library) for library in libraries},
        {path.relative_to(ROOT).as_posix(): _content_digest(path) for path in files},
    )


def with_imports(sources: Iterable[Path]) -> set[Path]:
    """Return these source files, and the project's files that they import, directly or not."""
    reached: set[Path] = set()
    pending = list(sources)
    while pending:
        if (path := pending.pop()) not in reached:
            reached.add(path)
            ours = (name for name in imports_of(path) if name.partition(".")[0] in _PACKAGES)
            pending += filter(None, (_source(name) for name in ours if name not in _WITHOUT_EFFECT))
    return reached


def imports_of(path: Path) -> list[str]:
    """Return the absolute names that a file imports anywhere. `from a import b` gives both `a` and `a.b`."""
    return _summary(path).imports


@cache
def _summary(path: Path) -> _Summary:
    """Summarise a source file. Parsing them all takes half a second, so the user's cache keeps the result."""
    name, source = path.relative_to(ROOT), path.read_bytes()
    kept = _summaries_folder() / digest(name.as_posix(), hashlib.sha256(source).hexdigest())
    with suppress(OSError, ValueError):
        return _Summary(*json.loads(kept.read_bytes()))
    tree = _syntax_tree(source)
    summary = _Summary(digest(ast.dump(tree, annotate_fields=False)), sorted(_imports(tree, ".".join(name.parts[:-1]))))
    with suppress(OSError):  # a file that is half written is not JSON, and so counts as missing
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(summary), UTF8)
    return summary


@cache
def _summaries_folder() -> Path:
    return user_cache_path("igi") / "sources" / digest(sys.version, file_digest(Path(__file__)))


def _imports(tree: ast.Module, package: str) -> set[str]:
    names = set()
    for statement in _statements(tree):
        if isinstance(statement, ast.ImportFrom):
            module = resolve_name("." * statement.level + (statement.module or ""), package)
            names |= {module, *(f"{module}.{alias.name}" for alias in statement.names)}
        elif isinstance(statement, ast.Import):
            names |= {alias.name for alias in statement.names}
    return names


@cache
def _source(module: str) -> Path | None:
    path = ROOT.joinpath(*module.split("."))
    return next((file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()), None)


def _source_of_named(module: str) -> Path:
    if not (path := _source(module)):
        raise LookupError(f"a key names the module {module}, which does not exist")
    return path


def _matching(pattern: str) -> list[Path]:
    if not (paths := [path for path in ROOT.glob(pattern) if path.is_file()]):
        raise LookupError(f"a key names {pattern}, which matches no file")
    return paths


@cache
def _library_version(library: str) -> str:
    try:
        return version(_DISTRIBUTIONS.get(library, library))
    except PackageNotFoundError:  # an extra that is not installed
        return ""


@cache
def _content_digest(path: Path) -> str:
    return _summary(path).digest if path.suffix == ".py" else file_digest(path)


def _syntax_tree(source: bytes) -> ast.Module:
    """Parse a file, without its comments, docstrings and error messages, so that rewording recomputes nothing."""
    tree = ast.parse(source)
    for statement in (tree, *_statements(tree)):
        if isinstance(statement, ast.Raise) and isinstance(statement.exc, ast.Call):
            statement.exc.args = []
        elif isinstance(statement, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(statement, False):
            del statement.body[0]
    return tree


def _statements(block: ast.AST) -> Iterator[ast.AST]:
    """Yield a block's statements at any depth. It is much quicker than `ast.walk`, which visits expressions too."""
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        for statement in getattr(block, field, ()):
            yield statement
            yield from _statements(statement)
