"""What an output format cannot hold of a corpus. Parquet and JSON Lines hold everything."""

from collections import Counter

from pipeline.documents import ANSWER, ARGUMENT, ENTITY, KINDS, TRIGGER, Annotation, Document


def count_losses(documents: list[Document], format: str) -> Counter[str]:
    losses: Counter[str] = Counter()
    format = "brat" if format == "a2" else format
    if format not in ("brat", "csv", "tbf"):
        return losses
    has_events = any(document.of_kind(TRIGGER) for document in documents)
    kinds = {"brat": KINDS, "csv": (TRIGGER, ARGUMENT) if has_events else KINDS, "tbf": (TRIGGER,)}[format]
    for document in documents:
        losses["documents' markup regions"] += bool(document.regions or document.hidden)
        members = Counter(
            row.cluster for row in document.annotations if row.cluster and not (format == "tbf" and row.kind == TRIGGER)
        )
        losses["clusters"] += 0 if format == "brat" else sum(count > 1 for count in members.values())
        fillers = {row.filler_id for row in document.of_kind(ARGUMENT) if format == "csv"}
        for row in document.annotations:
            if row.kind not in kinds:
                losses[f"{row.kind} rows"] += not (row.kind == ENTITY and row.id in fillers)
            held = [name for name in row.attributes if row.kind in kinds and _holds(format, row, name)]
            losses["attribute values"] += len(row.attributes) - len(held)
            losses["annotations' subtypes, extents and other details"] += bool(
                row.details.items() - {("category", ANSWER)}
            )
    return +losses


def _holds(format: str, row: Annotation, attribute: str) -> bool:
    return attribute == "realis" if format == "tbf" else row.kind != ARGUMENT
