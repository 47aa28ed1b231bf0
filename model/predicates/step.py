"""The one step of a PropBank model: senses, whole phrases, implied arguments, polarity and modality."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Self

from features.decisions import Strength
from model.annotate import Decoded, Prediction
from model.predicates.implied import Roles, implied_arguments
from model.predicates.labels import IMPLIED, LOCATION, OTHER
from model.predicates.senses import Senses
from model.steps.step import Step, TrainingData
from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Annotation, Document, free_ids, link
from pipeline.english.factuality import MODALITIES, POLARITIES, factuality
from pipeline.english.phrases import argument_phrase, mention_phrase
from pipeline.parsing.syntax import Syntax
from pipeline.runtime.arrays import Arrays
from pipeline.schema import Schema

OF_A_RULE = 0.5  # the confidence of an implied argument, about half of which are right


@dataclass
class Predicates(Step):
    """Completes a search that finds only the head words of predicates and of their arguments."""

    NAME = "predicates"
    senses: Senses

    @classmethod
    def fit(cls, data: TrainingData) -> Self | None:
        """Learn the senses. All else is by rule."""
        return cls(Senses.fit(data)) if data.settings.senses else None

    def annotate(self, document: Decoded) -> None:
        """Give each trigger its sense, polarity and modality, and each mention and argument its whole phrase."""
        self.senses.annotate(document)
        added = complete(document.prepared.document, Syntax(document.prepared.parse), document.rows)
        document.predictions.extend(Prediction(row, None, Strength(0.0, 0.0, False)) for row in added)

    @property
    def schema(self) -> Schema:
        return Schema(attributes={"modality": sorted(MODALITIES), "polarity": sorted(POLARITIES)})

    def save(self) -> tuple[Any, Arrays]:
        return self.senses.save()

    @classmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        return cls(Senses.load(description, arrays))


def complete(
    document: Document, syntax: Syntax, rows: list[Annotation], new: Collection[int] | None = None
) -> list[Annotation]:
    """Set the rows' attributes and phrases, and return the implied arguments with their fillers.

    With `new`, the other rows are complete already, and only the triggers at these tokens are not.
    """
    parse = syntax.parse
    token_at = {start: token for token, start in enumerate(parse.start)}
    nodes = {token_at[row.start]: row for row in rows if row.is_node}  # a new trigger, which is last, hides a mention
    roles: dict[int, list[tuple[str, int]]] = {token: [] for token, row in nodes.items() if row.kind == TRIGGER}
    for arc in (row for row in rows if row.kind == ARGUMENT and row.category != IMPLIED):
        roles[token_at[arc.parent_start or 0]].append((arc.label, token_at[arc.start]))
    added = _implied(document, syntax, nodes, roles, roles.keys() if new is None else new)
    for row in [*rows, *added] if new is None else [*(nodes[token] for token in new), *added]:
        token = token_at[row.start]
        if row.kind == TRIGGER:
            polarity, modality, _ = factuality(syntax, token)
            row.attributes |= {"modality": modality, "polarity": polarity}
        elif row.kind == ENTITY:
            row.extent_start, row.extent_end = parse.characters_of(*mention_phrase(syntax, token))
        else:
            predicate = token_at[row.parent_start or 0]
            phrase = argument_phrase(syntax, token, predicate, {filler for _, filler in roles[predicate]} - {token})
            row.extent_start, row.extent_end = parse.characters_of(*phrase)
    return added


def _implied(
    document: Document, syntax: Syntax, nodes: dict[int, Annotation], roles: Roles, wanted: Collection[int]
) -> list[Annotation]:
    parse, numbers, added = syntax.parse, free_ids(row.id for row in nodes.values()), []
    locations = {token for token, row in nodes.items() if row.label == LOCATION}

    def add(row: Annotation, beside: Annotation) -> Annotation:
        row.sentence, row.sentence_start, row.sentence_end = beside.sentence, beside.sentence_start, beside.sentence_end
        row.score, row.confidence = 0.0, OF_A_RULE
        added.append(row)
        return row

    for predicate, role, filler in implied_arguments(syntax, roles, locations):
        if predicate in wanted:
            if filler not in nodes:
                span = parse.characters_of(filler, filler + 1)
                nodes[filler] = add(
                    Annotation(ENTITY, OTHER, *span, document.span_text(*span), id=f"T{next(numbers)}"),
                    nodes[predicate],
                )
            add(link(ARGUMENT, role, nodes[predicate], nodes[filler], category=IMPLIED), nodes[predicate])
    return added
