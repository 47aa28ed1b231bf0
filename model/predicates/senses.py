"""Each predicate's PropBank sense. The search finds predicates as one type, since their senses are thousands."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from model.annotate import Decoded
from model.predicates.sense_features import candidates, learned_key, sense_keys
from model.prepared import Prepared
from model.steps.ranker import Example, Ranker
from model.steps.step import TrainingData
from model.weights import Weights
from pipeline.documents import ARGUMENT, TRIGGER, Annotation
from pipeline.errors import IgiError
from pipeline.parsing.syntax import Syntax
from pipeline.runtime.arrays import Arrays

_PENALTY = 0.5
_Candidates = tuple[Annotation, list[str], np.ndarray | None]  # a trigger, its senses, and their keys if it has several


@dataclass
class Senses:
    """Ranks the PropBank senses that a trigger's word may have."""

    learned: dict[str, list[str]]  # each lemma's senses in training
    ranker: Ranker

    @classmethod
    def fit(cls, data: TrainingData) -> Self:
        """Learn from the `subtype` of the gold triggers."""
        seen = defaultdict(set)
        for prepared in data.train:
            for row in (row for row in prepared.document.of_kind(TRIGGER) if row.subtype):
                seen[learned_key(prepared.parse, _token(prepared, row))].add(row.subtype or "")
        step = cls({lemma: sorted(seen[lemma]) for lemma in sorted(seen)}, Ranker(Weights(), 1))
        examples = [
            Example(keys, np.zeros((len(keys), 1), np.int64), np.array(senses) == trigger.subtype, np.ones(len(keys)))
            for prepared in data.train
            for trigger, senses, keys in step._candidates(prepared, prepared.document.annotations)
            if keys is not None and trigger.subtype in senses
        ]
        if not examples:
            raise IgiError("the senses setting needs triggers that have a PropBank sense as their subtype")
        return cls(step.learned, Ranker.fit(examples, 1, _PENALTY))

    def annotate(self, document: Decoded) -> None:
        """Set each trigger's `subtype` to its best sense, and scale its confidence. An unknown word gets `.00`."""
        for trigger, ranked in self.ranked(document.prepared, document.rows):
            (trigger.subtype, probability), *_ = ranked
            trigger.confidence = round((trigger.confidence or 1) * probability, 4)

    def ranked(
        self, prepared: Prepared, rows: Sequence[Annotation]
    ) -> Iterator[tuple[Annotation, list[tuple[str, float]]]]:
        """Yield each trigger, and its senses with their probabilities, the likeliest first."""
        for trigger, senses, keys in self._candidates(prepared, rows):
            scores = np.zeros(1) if keys is None else self.ranker.scores(keys)[:, 0]
            shares = np.exp(scores - np.logaddexp.reduce(scores)).tolist()
            yield trigger, sorted(zip(senses, shares), key=lambda item: -item[1])

    def _candidates(self, prepared: Prepared, rows: Sequence[Annotation]) -> Iterator[_Candidates]:
        syntax, fillers = Syntax(prepared.parse), defaultdict(list)
        for arc in (row for row in rows if row.kind == ARGUMENT):
            fillers[arc.parent_id].append((arc.label, _token(prepared, arc)))
        for trigger in (row for row in rows if row.kind == TRIGGER):
            options = candidates(syntax, token := _token(prepared, trigger), self.learned)
            senses = [candidate.sense for candidate in options] or [f"{prepared.parse.lemma[token].lower()}.00"]
            keys = sense_keys(syntax, prepared.tokens, token, fillers[trigger.id], options) if options[1:] else None
            yield trigger, senses, keys

    def save(self) -> tuple[Any, Arrays]:
        """Return the learned senses, as one string for each lemma, and the weights."""
        learned = {lemma: " ".join(senses) for lemma, senses in self.learned.items()}
        return learned, self.ranker.to_arrays("senses")

    @classmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        """Rebuild it from what `save` returned."""
        learned = {lemma: senses.split() for lemma, senses in description.items()}
        return cls(learned, Ranker.from_arrays(arrays, "senses"))


def _token(prepared: Prepared, row: Annotation) -> int:
    return prepared.parse.tokens_around(row.start, row.end)[0]
