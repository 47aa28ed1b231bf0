"""A corpus's own split, as its file and folder names tell it."""

from pathlib import Path

_PARTS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "devel", "development", "valid", "validation"), "dev"),
    "test": "test",
}


def part_of(path: Path, root: Path) -> str:
    """The part named by the innermost folder below the root, or by a JSON Lines file such as `dev.jsonl`."""
    names = list(path.relative_to(root).parts)
    if path.suffix not in (".jsonl", ".json"):
        names = names[:-1]
    return next((part for name in reversed(names) if (part := _PARTS.get(name.split(".")[0].lower()))), "")
