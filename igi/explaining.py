"""`igi explain`."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from features.records import Decision
from igi.tools import system_in
from model.explanation.explainer import Explainer, Explanation
from model.extractor import Extractor
from model.storage.saving import DESCRIPTION
from pipeline.documents import ARGUMENT, TRIGGER, Annotation, Document
from pipeline.errors import IgiError, some, unknown
from pipeline.runtime.outputs import Output
from pipeline.tables import read_documents, table_metadata
from tasks.extraction import Extract

_SCORE_TOLERANCE = 0.1  # an encoder's scores differ a little between processors
Span = tuple[int, int]  # in tokens


class Question(NamedTuple):
    trigger: str | None
    argument: str | None
    label: str | None
    role: str | None
    top: int


def settings_behind(path: Path, typed: dict[str, str | None]) -> dict[str, str | None]:
    """The model, parser and newlines that made a run or a table, except where others were typed."""
    recorded = {}
    if (path / "manifest.json").is_file():
        recorded = {"model": str(system_in(path) / "model"), "newlines": ""}
    elif path.suffix == ".parquet":
        recorded = {"model": str(path.parent / "model")} if (path.parent / "model" / DESCRIPTION).is_file() else {}
        recorded |= Output(path, "", is_folder=False).ledger().facts
        recorded["newlines"] = table_metadata(path).get("newlines", "")
    return {name: value or recorded.get(name) for name, value in typed.items()}


def explain(extraction: Extract, doc_id: str | None, question: Question) -> None:
    path = Path(extraction.texts.paths[0])
    if (path / "manifest.json").is_file():
        path = path / "gold.parquet"
    if not extraction.model:
        raise IgiError("name the model folder with --model")
    if question.argument and not question.trigger:
        raise IgiError("--argument needs the --trigger that it belongs to")
    document = _choose(read_documents(path) if path.suffix == ".parquet" else extraction.texts, doc_id, path)
    extractor = Extractor(extraction.model_folder, extraction.parser, extraction.newlines)
    explainer = Explainer(extractor.model, extractor.prepare(document))
    _check_same_decisions(document, extractor.model.describe(explainer.prepared, explainer.decisions), path)
    answers = list(_Answers(explainer, question))
    print("\n\n".join(answers) or "No trigger was found. Name the words that you expected with --trigger.")


def _check_same_decisions(stored: Document, decoded: Document, path: Path) -> None:
    """A table of predictions may have been filtered, but what it holds must be what is explained."""

    def place(row: Annotation) -> tuple:
        return row.kind, row.label, row.start, row.end, row.parent_start, row.parent_label

    scores = {place(row): row.score or 0 for row in decoded.annotations}
    for row in (row for row in stored.annotations if row.score is not None):
        if abs(scores.get(place(row), math.inf) - (row.score or 0)) > _SCORE_TOLERANCE:
            raise IgiError(
                f"{path}: this model does not make the table's decisions about {row.text!r} in {stored.doc_id}. "
                "Name the --model and the --newlines that made the table."
            )


def _choose(documents: Iterable[Document], doc_id: str | None, path: Path) -> Document:
    matching = list(islice((document for document in documents if doc_id in (None, document.doc_id)), 2))
    if len(matching) != 1:
        raise IgiError(
            f"{path}: choose one document with --doc, from {some(document.doc_id for document in documents)}"
        )
    return matching[0]


class _Answers:
    def __init__(self, explainer: Explainer, question: Question) -> None:
        self.explainer, self.question, self.labels = explainer, question, explainer.labels
        self.document, self.parse = explainer.prepared[:2]

    def __iter__(self) -> Iterator[str]:
        first_trigger, question = self.labels.first_trigger, self.question
        found = [
            node for sentence in self.explainer.decisions for node in sentence.nodes if node.label >= first_trigger
        ]
        spans = self._spans(question.trigger) if question.trigger else list(dict.fromkeys(node[:2] for node in found))
        types = self._indices(self.labels.nodes, TRIGGER, question.label)
        triggers = [node for span in spans for node in self._nodes(span, types)]
        if not question.argument:
            yield from (self._about_trigger(node, node in found) for node in triggers)
            return
        sentence = self.parse.sentence
        pairs = [
            (trigger, span)
            for span in self._spans(question.argument)
            for trigger in triggers
            if sentence[span[0]] == sentence[trigger.start] and not (span[0] < trigger.end and trigger.start < span[1])
        ]
        if not pairs:
            raise IgiError(
                "the argument and the trigger are not two spans of one sentence, so the search never links them"
            )
        yield from (self._about_argument(*pair) for pair in pairs)

    def _spans(self, wanted: str) -> list[Span]:
        if offsets := re.fullmatch(r"(\d+):(\d+)", wanted):
            places = [(int(offsets[1]), int(offsets[2]))]
        else:
            pattern = r"\s+".join(map(re.escape, wanted.split()))
            places = [match.span() for match in re.finditer(pattern, self.document.text, re.IGNORECASE)]
        starts = {offset: token for token, offset in enumerate(self.parse.start)}
        ends = {offset: token + 1 for token, offset in enumerate(self.parse.end)}
        spans = [(starts[start], ends[end]) for start, end in places if start in starts and end in ends and start < end]
        spans = [(start, end) for start, end in spans if self.parse.sentence[start] == self.parse.sentence[end - 1]]
        if not spans:
            cause = (
                "is not whole tokens of one sentence, so the search cannot reach it" if places else "is not in the text"
            )
            raise IgiError(f"{self.document.doc_id}: {wanted!r} {cause}")
        return spans

    @staticmethod
    def _indices(labels: list, kind: str, name: str | None) -> list[int]:
        known = {label: index for index, (of, label) in enumerate(labels) if of == kind}
        if not known:
            raise IgiError(f"this model predicts no {kind}s")
        if name and name not in known:
            raise unknown(f"{kind} label", name, known)
        return [known[name]] if name else list(known.values())

    def _nodes(self, span: Span, labels: list[int]) -> list[Decision]:
        """The nodes chosen on the span, or else the best that was not."""
        chosen = [
            node for node in self.explainer.configuration(span[0]).nodes if node[:2] == span and node.label in labels
        ]
        candidates = (self.explainer.decision(*span, label) for label in labels)
        return chosen or [max(candidates, key=lambda node: self.explainer.node(node).score)]

    def _name(self, node: Decision) -> str:
        start, end = self.parse.start[node.start], self.parse.end[node.end - 1]
        return f"{self.document.span_text(start, end)!r} ({start}:{end}, {self.labels.nodes[node.label][1]})"

    def _about_trigger(self, node: Decision, is_chosen: bool) -> str:
        explanation, configuration = self.explainer.node(node), self.explainer.configuration(node.start)
        lines = [f"Trigger {self._name(node)}: {'chosen' if is_chosen else 'not chosen'}"]
        if is_chosen:
            arcs = [(arc, self.explainer.arc(arc)) for arc in configuration.arcs if arc[0] == node]
            lines += [f"Its {found.label} {self._name(arc[1])} adds {found.score:+.2f}." for arc, found in arcs]
        else:
            lines += self._why_not(node, explanation)
        return "\n".join(lines + self._reasons(explanation))

    def _about_argument(self, trigger: Decision, span: Span) -> str:
        configuration, links = self.explainer.configuration(trigger.start), set(map(tuple, self.labels.links))
        roles = self._indices(self.labels.arcs, ARGUMENT, self.question.role)
        types = sorted({child for parent, child, role in links if parent == trigger.label and role in roles})
        decided = [node for node in configuration.nodes if node[:2] == span]
        fillers = decided or (self._nodes(span, types) if types else [])
        arcs = [
            (trigger, filler, role)
            for filler in fillers
            for role in roles
            if (trigger.label, filler.label, role) in links
        ]
        if not arcs:
            filler = some(map(self._name, decided)) or "anything"
            return f"The training data allows no such role between {self._name(trigger)} and {filler}."
        arc = max(arcs, key=lambda arc: (arc in configuration.arcs, self.explainer.arc(arc).score))
        explanation, verdict = self.explainer.arc(arc), "chosen" if arc in configuration.arcs else "not chosen"
        lines = [f"Argument {self._name(arc[1])} as {explanation.label} of {self._name(trigger)}: {verdict}"]
        for end in (node for node in arc[:2] if node not in configuration.nodes):
            lines.append(
                f"{self._name(end)} was not chosen as a node. It scores {self.explainer.node(end).score:+.2f}."
            )
        return "\n".join(lines + self._reasons(explanation))

    def _why_not(self, node: Decision, explanation: Explanation) -> list[str]:
        if node.end - node.start > (longest := self.labels.longest[node.label]):
            return [
                f"The longest {explanation.label} in training has {longest} tokens, so the search never tries this one."
            ]
        if (
            node.end - node.start == 1
            and self.parse.lemma[node.start].lower() in self.explainer.decoder.settings.barred_triggers
        ):
            return ["The barred_triggers setting rules this word out."]
        rivals = [
            old
            for old in self.explainer.configuration(node.start).nodes
            if old.start < node.end and node.start < old.end
        ]
        lines = [
            f"{self._name(rival)} was chosen there instead. It scores {self.explainer.node(rival).score:+.2f}."
            for rival in rivals
        ]
        return lines or [
            "It scores below no node."
            if explanation.score <= 0
            else "It lowers the score of later decisions, or fell off the beam."
        ]

    def _reasons(self, explanation: Explanation) -> list[str]:
        """The strongest features, and the strongest of those that have evidence elsewhere."""
        top = self.question.top or len(explanation.reasons)
        shown = (
            explanation.reasons[:top] + [reason for reason in explanation.reasons[top:] if reason.evidence][: top // 3]
        )
        lines = [f"{explanation.score:+10.2f}  score, the sum of:"]
        for weight, feature, group, evidence in shown:
            lines.append(f"{weight:+10.2f}  {feature}  [{group}]" + f"\n{'':14}from: {evidence}" * bool(evidence))
        if rest := len(explanation.reasons) - len(shown):
            remainder = explanation.score - sum(reason.weight for reason in shown)
            lines.append(f"{remainder:+10.2f}  {rest} weaker features (--top 0 lists them)")
        return lines
