"""`igi explain`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple

from igi.commands.runs import is_run, system_in
from model.explanation.asked import AskedArc, AskedNode
from model.storage.saving import DESCRIPTION
from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER, Annotation, Document
from pipeline.errors import IgiError, some
from pipeline.runtime.outputs import recorded_facts
from pipeline.tables import read_documents, table_metadata
from tasks import inputs
from tasks.options import ExtractOptions

_SCORE_TOLERANCE = 0.1  # an encoder's scores differ a little between processors


class Question(NamedTuple):
    """The decision that the user asks about. Each span is its words, or START:END."""

    trigger: str | None
    argument: str | None
    entity: str | None
    relation: tuple[str, str] | None
    label: str
    role: str


def recorded_options(path: Path) -> dict[str, Any]:
    """Return the options of the extraction or the experiment that made a table or a run."""
    recorded = {}
    if is_run(path):
        recorded = {"model": str(system_in(path) / "model"), "newlines": "", "given": ""}
    elif path.suffix == ".parquet":
        if (path.parent / "model" / DESCRIPTION).is_file():
            recorded["model"] = str(path.parent / "model")
        recorded |= recorded_facts(path)
        recorded |= {name: table_metadata(path).get(name, "") for name in ("newlines", "given")}
    return {
        name: recorded[name] for name in ("model", "types", "fast", "parser", "newlines", "given") if name in recorded
    }


def explain(options: ExtractOptions, doc_id: str | None, question: Question, top: int) -> None:
    """Print why one document's decisions were made or missed, each with its `top` strongest features, or with 0 all."""
    path = Path(options.source[0]).expanduser()
    if is_run(path):
        path = path / "gold.parquet"
    if question.argument and not question.trigger:
        raise IgiError("--argument needs the --trigger that it belongs to")
    if sum(map(bool, (question.trigger, question.entity, question.relation))) > 1:
        raise IgiError("ask about one of --trigger, --entity and --relation at a time")
    texts = inputs.texts(options, extractor := inputs.extractor(options, has_cache=False))
    document = _choose(read_documents(path) if path.suffix == ".parquet" else texts, doc_id, path)
    predicted, explanations = extractor.explain(document, texts.given, _asked(document, question))
    _check_same_decisions(document, predicted, path)
    answers = [explanation.to_text(top) for explanation in explanations]
    print("\n\n".join(answers) or "Nothing was found. Name the words that you expected with --trigger or --entity.")


def _choose(documents: Iterable[Document], doc_id: str | None, path: Path) -> Document:
    matching = list(islice((document for document in documents if doc_id in (None, document.doc_id)), 2))
    if len(matching) != 1:
        raise IgiError(
            f"{path}: choose one document with --doc, from {some(document.doc_id for document in documents)}"
        )
    return matching[0]


def _check_same_decisions(stored: Document, decoded: Document, path: Path) -> None:
    """Refuse a stored table with a prediction that the model does not make. The table may have been filtered."""

    def place(row: Annotation) -> tuple:
        return row.kind, row.label, row.start, row.end, row.parent_start, row.parent_label

    scores: dict[tuple, list[float]] = defaultdict(list)  # two mentions on one span may fill one role
    for row in decoded.annotations:
        scores[place(row)].append(row.score or 0)
    for row in (row for row in stored.annotations if row.score is not None):
        if all(abs(score - (row.score or 0)) > _SCORE_TOLERANCE for score in scores[place(row)]):
            raise IgiError(
                f"{path}: this model does not make the table's decisions about {row.text!r} in {stored.doc_id}. "
                "Name the --model, the --types, --fast, the --newlines and the --given that made the table."
            )


def _asked(document: Document, question: Question) -> list[AskedNode] | list[AskedArc]:
    """Return every span or arc in the document that the question may mean."""

    def nodes(wanted: str, kind: str = "", label: str = "") -> list[AskedNode]:
        return [AskedNode(*span, kind, label) for span in _spans(document, wanted)]

    if question.relation:
        pairs = product(*map(nodes, question.relation))
        return [AskedArc(RELATION, first, second, question.label) for first, second in pairs]
    if question.entity:
        return nodes(question.entity, ENTITY, question.label)
    triggers = nodes(question.trigger, TRIGGER, question.label) if question.trigger else []
    if question.argument:
        return [AskedArc(ARGUMENT, *ends, question.role) for ends in product(triggers, nodes(question.argument))]
    return triggers


def _spans(document: Document, wanted: str) -> list[tuple[int, int]]:
    if offsets := re.fullmatch(r"(\d+):(\d+)", wanted):
        return [(int(offsets[1]), int(offsets[2]))]
    pattern = r"\s+".join(map(re.escape, wanted.split()))
    if not (spans := [match.span() for match in re.finditer(pattern, document.text, re.IGNORECASE)]):
        raise IgiError(f"{document.doc_id}: {wanted!r} is not in the text")
    return spans
