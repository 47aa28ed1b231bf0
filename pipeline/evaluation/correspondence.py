"""Whether two annotation tables are about the same texts. Scores between any others would mean nothing."""

from pathlib import Path

from pipeline.documents import collapse, unescape
from pipeline.errors import IgiError, some
from pipeline.evaluation.scoring import Annotations
from pipeline.tables import find_texts, read_annotations, read_documents, table_metadata


def read_corresponding(gold_path: Path, predicted_path: Path) -> tuple[Annotations, Annotations]:
    """Read a gold and a predicted table, and refuse them unless they are about the same texts."""
    paths = (gold_path, predicted_path)
    gold, predicted = map(read_annotations, paths)
    fingerprints = [table_metadata(path).get("texts") for path in paths]
    if not all(fingerprints):
        has_texts = fingerprints[0] and find_texts(gold_path)
        gold_ids = {document.doc_id for document in read_documents(gold_path)} if has_texts else None
        cause = _row_difference(gold, predicted, gold_ids)
    elif fingerprints[0] != fingerprints[1]:
        cause = _text_difference(gold_path, predicted_path) or "they were made from different documents or texts"
    else:
        cause = _row_difference(gold, predicted, {*gold, *predicted})
    if cause:
        raise IgiError(f"{gold_path} and {predicted_path} do not correspond: {cause}")
    return gold, predicted


def _text_difference(*paths: Path) -> str | None:
    if not all(map(find_texts, paths)):
        return None
    first, second = ({document.doc_id: document.text for document in read_documents(path)} for path in paths)
    if lone := sorted(first.keys() ^ second.keys()):
        return f"only one of them has the documents {some(lone)}"
    return f"the texts differ in {some(doc_id for doc_id in first if first[doc_id] != second[doc_id])}"


def _row_difference(gold: Annotations, predicted: Annotations, gold_ids: set[str] | None) -> str | None:
    """Say how the predicted rows show other documents or texts than the gold's, or return None."""
    unknown = sorted(predicted.keys() - (gold_ids or gold.keys()))
    # Without `gold_ids`, a gold table cannot show its documents that have no annotation, so a few may be unknown.
    if unknown and (gold_ids or 2 * len(unknown) > len(predicted)):
        return f"the gold lacks the documents {some(unknown)}"
    for doc_id, rows in predicted.items():
        exact = [row for row in gold.get(doc_id, ()) if len(row.text or "") == row.end - row.start]
        letters = {row.start + at: letter for row in exact for at, letter in enumerate(row.text)}
        for row in rows:
            if len(row.text or "") == row.end - row.start:
                known = "".join(letters.get(row.start + at, letter) for at, letter in enumerate(row.text))
                if collapse(unescape(known)) != collapse(unescape(row.text)):
                    place = f"in {doc_id}, characters {row.start}-{row.end}"
                    return f"{place} are {row.text!r} in one and {known!r} in the other"
    return None
