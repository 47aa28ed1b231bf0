"""Keeping the texts of a table that the user has renamed, copied or moved, when its old name is written again."""

import logging
import shutil
from contextlib import suppress
from pathlib import Path

from pipeline.errors import IgiError
from pipeline.runtime.files import atomic, copy_permissions, file_digest
from pipeline.tables import TEXTS_SUFFIX, find_texts, texts_path

log = logging.getLogger("igi")


def keep_needed_texts(table: Path, new_texts: Path) -> None:
    """Copy the texts beside `table`, which `new_texts` will replace, for the tables that still need them."""
    old_texts = texts_path(table)
    if not old_texts.is_file() or (checksum := file_digest(old_texts)) == file_digest(new_texts):
        return
    spare = table.with_name(f"{table.stem}.{checksum[:8]}{TEXTS_SUFFIX}")
    nearby = [*table.parent.glob("*.parquet"), *table.parent.glob("*/*.parquet")]
    readers = [other for other in nearby if other != table and _reads(other, old_texts)]
    copies = {spare if texts_path(other).exists() else texts_path(other): other for other in readers}
    if not (readers or table.exists()):  # it may have been moved anywhere
        copies = {spare: old_texts}
    for copy, reader in sorted(copies.items()):
        with atomic(copy) as draft:
            draft.touch(0o600)
            shutil.copyfile(old_texts, draft)
            copy_permissions(old_texts, draft, reader.stat().st_mode & 0o077 | 0o700)
        log.info("The texts of the earlier %s are now in %s", table.name, copy)


def _reads(table: Path, texts: Path) -> bool:
    with suppress(IgiError):  # not a table
        is_candidate = not (table.name.endswith(TEXTS_SUFFIX) or table.parent.name.startswith("."))
        its_texts = find_texts(table) if is_candidate else None
        return its_texts is not None and its_texts.samefile(texts)
    return False
