"""The `leave_out` setting: kinds of mention and regions of text that an experiment neither reads nor scores."""

from dataclasses import replace

from pipeline.documents import Annotation, Document

_CATEGORIES = {"values": ("value",), "times": ("time",)}
_REGIONS = {"headlines": ("HEADLINE",), "speakers": ("SPEAKER", "POSTER", "POSTDATE"), "quotes": ("QUOTE",)}
CHOICES = (*_CATEGORIES, *_REGIONS)


def leave_out(document: Document, choices: tuple[str, ...]) -> Document:
    categories = {category for choice in choices for category in _CATEGORIES.get(choice, ())}
    names = {name for choice in choices for name in _REGIONS.get(choice, ())}
    spans = [(region.start, region.end) for region in document.regions if region.name in names]

    def is_dropped(node: Annotation) -> bool:
        return node.category in categories or any(start <= node.start < end for start, end in spans)

    dropped = {row.id for row in document.annotations if row.is_node and is_dropped(row)}
    kept = [row for row in document.annotations if not dropped & {row.id, row.parent_id, row.filler_id}]
    return replace(document, annotations=kept, hidden=document.hidden + spans)
