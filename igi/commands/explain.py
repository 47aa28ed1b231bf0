"""`igi explain`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from features.decisions import Arc, Node
from igi.commands.runs import is_run, system_in
from model.explanation.asked import Asked, AskedArc, AskedNode
from model.explanation.explainer import Explainer
from model.explanation.questions import answer, why_unreachable
from model.explanation.result import Explanation
from model.extractor import Extractor
from model.predicates.explainer import SenseExplainer
from model.storage.saving import DESCRIPTION
from pipeline.alignment.gold import GIVEN_LAYER
from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER, Annotation, Document
from pipeline.errors import IgiError, some
from pipeline.given import without_predictions
from pipeline.runtime.outputs import recorded_facts
from pipeline.tables import read_documents, table_metadata
from tasks.extraction import Extract

_SCORE_TOLERANCE = 0.1  # an encoder's scores differ a little between processors


class Question(NamedTuple):
    """The command's options. Each span is its words, or START:END."""

    trigger: str | None
    argument: str | None
    entity: str | None
    relation: tuple[str, str] | None
    label: str
    role: str


def settings_behind(path: Path, typed: dict[str, str | None]) -> dict[str, str | None]:
    """The options that made a run or a table, except where others were typed."""
    recorded = {}
    if is_run(path):
        recorded = {"model": str(system_in(path) / "model"), "newlines": "", "given": ""}
    elif path.suffix == ".parquet":
        recorded = {"model": str(path.parent / "model")} if (path.parent / "model" / DESCRIPTION).is_file() else {}
        recorded |= recorded_facts(path)
        recorded |= {name: table_metadata(path).get(name, "") for name in ("newlines", "given")}
    return {name: value or recorded.get(name) for name, value in typed.items()}


def explain(extraction: Extract, doc_id: str | None, question: Question, top: int) -> None:
    path = Path(extraction.texts.paths[0])
    if is_run(path):
        path = path / "gold.parquet"
    if question.argument and not question.trigger:
        raise IgiError("--argument needs the --trigger that it belongs to")
    if sum(map(bool, (question.trigger, question.entity, question.relation))) > 1:
        raise IgiError("ask about one of --trigger, --entity and --relation at a time")
    extractor = Extractor.load(extraction.model_folder, extraction.parser, extraction.newlines)
    texts = extraction.texts_for(settings := extractor.model.decoder.settings)
    document = _choose(read_documents(path) if path.suffix == ".parquet" else texts, doc_id, path)
    explainer = Explainer(
        extractor.model.decoder, extractor.prepare(without_predictions(document), texts.given), extractor.model.steps
    )
    words = extractor.model.describe(explainer.prepared, explainer.decisions)
    named = extraction.types_for(settings)(words)
    _check_same_decisions(document, named, path)
    ask = SenseExplainer(explainer, words, named).answer if settings.senses else partial(answer, explainer)
    asked = _asked(document, question) or (_triggers_of(named) if settings.senses else [])
    found = _answers(explainer, asked, ask) if asked or settings.senses else _all_explanations(explainer)
    answers = [explanation.to_text(top) for explanation in found]
    print("\n\n".join(answers) or "Nothing was found. Name the words that you expected with --trigger or --entity.")


def _choose(documents: Iterable[Document], doc_id: str | None, path: Path) -> Document:
    matching = list(islice((document for document in documents if doc_id in (None, document.doc_id)), 2))
    if len(matching) != 1:
        raise IgiError(f"{path}: choose one document with --doc, from {some(found.doc_id for found in documents)}")
    return matching[0]


def _check_same_decisions(stored: Document, decoded: Document, path: Path) -> None:
    """A table of predictions may have been filtered, but what it holds must be what is explained."""

    def place(row: Annotation) -> tuple:
        return row.kind, row.label, row.start, row.end, row.parent_start, row.parent_label

    scores: dict[tuple, list[float]] = defaultdict(list)  # two mentions on one span may fill one role
    for row in decoded.annotations:
        scores[place(row)].append(row.score or 0)
    for row in (row for row in stored.annotations if row.score is not None):
        if all(abs(score - (row.score or 0)) > _SCORE_TOLERANCE for score in scores[place(row)]):
            raise IgiError(
                f"{path}: this model does not make the table's decisions about {row.text!r} in {stored.doc_id}. "
                "Name the --model, the --types, the --newlines and the --given that made the table."
            )


def _all_explanations(explainer: Explainer) -> list[Explanation]:
    """Of the triggers or, where the model finds none, of all that it decides."""
    labels = explainer.labels
    decided = [
        decision
        for sentence in explainer.decisions
        for decision in sentence.in_search_order()
        if isinstance(decision, Arc) or decision.layer != GIVEN_LAYER
    ]
    if labels.first_trigger < len(labels.nodes) and "triggers" not in explainer.prepared.given:
        decided = [decision for decision in decided if isinstance(decision, Node) and labels.is_trigger(decision)]
    return list(map(explainer.explain, decided))


def _triggers_of(document: Document) -> list[AskedNode]:
    return [AskedNode(row.start, row.end, TRIGGER, row.label) for row in document.of_kind(TRIGGER)]


def _answers(
    explainer: Explainer, asked: Sequence[Asked], ask: Callable[[Asked], list[Explanation]]
) -> list[Explanation]:
    reachable = [each for each in asked if not why_unreachable(explainer, each)]
    if asked and not reachable:
        raise IgiError(f"{explainer.prepared.document.doc_id}: {why_unreachable(explainer, asked[0])}")
    return [explanation for each in reachable for explanation in ask(each)]


def _asked(document: Document, question: Question) -> list[AskedNode] | list[AskedArc]:
    """Every place in the document that the question may mean."""

    def nodes(wanted: str, kind: str = "", label: str = "") -> list[AskedNode]:
        return [AskedNode(*span, kind, label) for span in _spans(document, wanted)]

    if question.relation:
        return [
            AskedArc(RELATION, one, other, question.label) for one, other in product(*map(nodes, question.relation))
        ]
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
