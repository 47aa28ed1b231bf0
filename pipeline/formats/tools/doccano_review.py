"""Which records of a doccano export are a person's work.

An export says neither who made a span nor which texts are confirmed. By default it lists every text in every
annotator's file, and the imported suggestions in the importer's.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise, permutations
from pathlib import Path

from pipeline.formats.tools.items import CHECKSUMS, DOC_ID, EVENT_TYPES, FINISHED, UNFINISHED, Files, Item, Link, Span
from pipeline.runtime.files import digest

_ADVICE = 'comment "done" on a checked text, or export only approved texts and use --format doccano-approved'
UNTOUCHED = f"that hold only igi's suggestions ({_ADVICE})"
EMPTY = f"{UNFINISHED}, or that have no span ({_ADVICE})"
_LARGEST_STEP = 3  # between two texts' span ids. A small gap shows a deletion, but not in which of the two.
_SHARED_FILE = "all"  # the stem of the one file of a project with "Share annotations"


def checksums(spans: list[Span], links: list[Link]) -> str:
    """Return the checksums of what igi writes, of its spans alone, and of those that do not overlap an earlier one."""
    flat: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if not flat or span.start >= flat[-1].end:
            flat.append(span)
    return f"{_checksum(spans, links)} {_checksum(spans, [])} {_checksum(flat, [])}"


def _checksum(spans: list[Span], links: list[Link]) -> str:
    places = {span.id: (span.start, span.end, span.label.strip()) for span in spans}
    arcs = [(places[link.source], places[link.target], link.label.strip()) for link in links]
    return digest(sorted(places.values()), sorted(arcs))[:12]


def leave_out_unreviewed(files: Files) -> None:
    """Set `left_out` on each item that nobody has changed or confirmed."""
    folders: dict[Path, Files] = defaultdict(dict)
    for path, items in files.items():
        folders[path.parent][path] = items
    for export in folders.values():
        if not _is_of_approved_texts(export):
            _review(export)


def _is_of_approved_texts(export: Files) -> bool:
    """Tell whether the annotators' files list different texts, as they do only if just approved ones are exported."""
    ids = [{item.id for item in items if isinstance(item.id, int)} for items in export.values()]
    if any(ids) and not all(export.values()):
        return True

    def skips(listed: set[int], others: set[int]) -> bool:  # an earlier export of a project only lacks later texts
        return min(others - listed, default=max(listed)) < max(listed)

    return any(first & second and skips(first, second) for first, second in permutations(ids, 2))


def _review(export: Files) -> None:
    with_spans = {_identity(item) for items in export.values() for item in items if item.spans}
    numbered_by_import = _numbered_by_import(export.values())
    for path, items in export.items():
        copies = Counter(map(_identity, items))
        as_written = [_is_as_written(item, copies[_identity(item)] > 1) for item in items]
        has_imported_spans = any(item.spans and is_same for item, is_same in zip(items, as_written))
        shows_suggestions = path.stem == _SHARED_FILE or has_imported_spans
        for item, is_same in zip(items, as_written):
            if item.is_confirmed:
                continue
            metadata = item.metadata
            if item.spans:
                is_untouched = is_same or id(item) in numbered_by_import
                item.left_out = UNTOUCHED if is_untouched and not metadata.get(FINISHED) else ""
            elif metadata.get(CHECKSUMS):
                is_emptied = shows_suggestions and not is_same
                item.left_out = "" if is_emptied or (is_same and metadata.get(FINISHED)) else EMPTY
            else:
                item.left_out = "" if metadata.get(FINISHED) and _identity(item) not in with_spans else EMPTY


def _identity(item: Item) -> tuple[str, str]:
    return str(item.metadata.get(DOC_ID)), item.text


def _is_as_written(item: Item, is_repeated: bool) -> bool:
    """Tell whether an item holds what igi wrote, or as much of it as its project could take.

    Without "Allow overlapping spans", an import fails before the relations, and is retried. `is_repeated` says that the
    file has this text more than once, as it then does.
    """
    whole, *partial = (item.metadata.get(CHECKSUMS) or "").split(" ")
    checksum = _checksum(item.spans, item.links)
    return checksum == whole or (checksum in partial and (is_repeated or not item.can_have_links))


def _numbered_by_import(files: Iterable[list[Item]]) -> set[int]:
    """Return the identities of the untouched items among those that earlier releases wrote, with no checksum.

    An import numbers its spans without a gap from text to text, before any annotator adds one. Adding or deleting a
    span or a relation breaks that run.
    """
    old = [
        [item for item in items if item.spans and EVENT_TYPES in item.metadata and CHECKSUMS not in item.metadata]
        for items in files
    ]
    untouched = {id(item) for items in old for item in items if item.id is None}  # never imported
    exported = [[item for item in items if isinstance(item.id, int)] for items in old]
    first_ids = [min(min(_span_ids(item)) for item in items) if items else None for items in exported]
    for items, first_id in zip(exported, first_ids):
        texts = {item.id for item in items}
        rivals = (first for others, first in zip(exported, first_ids) if any(item.id in texts for item in others))
        if first_id is not None and first_id == min(first for first in rivals if first is not None):
            untouched |= _unbroken(sorted(items, key=lambda item: int(str(item.id))))
    return untouched


def _unbroken(items: list[Item]) -> set[int]:
    """Return the identities of the items whose spans and relations are numbered in one run with a neighbour's."""
    joined: set[int] = set()
    for item, following in pairwise(items):
        first = min(_span_ids(following))
        if any(0 < first - number <= _LARGEST_STEP for number in _span_ids(item)):
            joined |= {id(item), id(following)}
    return {id(item) for item in items if id(item) in joined and _is_run(_span_ids(item)) and _is_run(_link_ids(item))}


def _span_ids(item: Item) -> list[int]:
    in_text_order = sorted(item.spans, key=lambda span: (span.start, span.end))
    return [span.id if isinstance(span.id, int) else 0 for span in in_text_order]


def _link_ids(item: Item) -> list[int]:
    return sorted(link.id for link in item.links if isinstance(link.id, int))


def _is_run(numbers: list[int]) -> bool:
    return all(number + 1 == following for number, following in pairwise(numbers))
