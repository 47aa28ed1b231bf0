"""What the names of files and folders say: a document's part of the split, and what tells it from its namesakes."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pipeline.runtime.files import uncompressed

_PARTS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "devel", "development", "val", "valid", "validation"), "dev"),
    **dict.fromkeys(("test", "testing"), "test"),
}


class Place(NamedTuple):
    """Where a document lies, as its user sees it: an archive counts as a folder."""

    doc_id: str
    path: Path  # absolute
    source: Path  # the path that the user named, at or above it


def absolute(path: Path) -> Path:
    """Return the absolute path without `..`. Links are not resolved, since one called `test` names a part."""
    return Path(os.path.normpath(path.absolute()))


def parts_of(places: list[Place]) -> list[str]:
    """Return each document's part of the split, or "", from the names below the folder that holds all the sources.

    A name such as `dev` or `dev.jsonl` always counts. One that is less sure, such as `genia_devel_data` or a `dev` far
    above a source, counts only if some documents are named as the training part too.
    """
    common = Path(os.path.commonpath([place.source for place in places]))
    sure, possible = [], []
    for place in places:
        holder = place.path.parent if place.path.name.startswith(f"{place.doc_id}.") else place.path
        named = [path for path in (holder, *holder.parents) if common in path.parents]
        near = [path for path in named if path.is_relative_to(place.source.parent)]
        sure.append(_first_part(path.name.split(".")[0] for path in near))
        possible.append(sure[-1] or _first_part(word for path in named for word in re.split("[^A-Za-z]", path.name)))
    return possible if "train" in possible else sure


def _first_part(names: Iterable[str]) -> str:
    return next((part for name in names if (part := _PARTS.get(name.lower()))), "")


def distinct_ids(documents: Iterable[tuple[str, Path]]) -> dict[tuple[str, Path], str]:
    """Return new ids for documents that share one across files: `2023/01` for 2023/01.txt, `jan/7` for jan.csv."""
    files: dict[str, list[Path]] = defaultdict(list)
    for doc_id, path in documents:
        files[doc_id].append(path)
    renamed = {}
    for doc_id, paths in files.items():
        if len(distinct := set(paths)) == 1:
            continue
        common = os.path.commonpath([path.parent for path in distinct])
        short = {path: _qualified(doc_id, path.relative_to(common)) for path in distinct}
        counts = Counter(short.values())
        for path, name in short.items():
            whole = f"{path.relative_to(common).as_posix()}/{doc_id}".removesuffix(f"/{path.stem}")
            renamed[doc_id, path] = name if counts[name] == 1 else whole
    return renamed


def _qualified(doc_id: str, file: Path) -> str:
    holder = uncompressed(file).with_suffix("")
    is_named_after_file = re.fullmatch(rf"{re.escape(holder.name)}(-\d+)?", doc_id)
    return "/".join((*(holder.parent if is_named_after_file else holder).parts, doc_id))
