"""Event attributes such as realis: for each, a logistic regression on the trigger's context."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from features.pairs.attributes import attribute_features
from features.pairs.templates import string_keys
from features.tokens.paths import head_of
from model.annotate import Decoded
from model.prepared import Prepared
from model.steps.ranker import Example, Ranker
from model.steps.step import Step, TrainingData
from pipeline.documents import TRIGGER, Annotation
from pipeline.parsing.parse import Parse
from pipeline.parsing.syntax import Syntax
from pipeline.runtime.arrays import Arrays
from pipeline.schema import ABSENT, Schema, learnable_attributes

_PENALTY = 5.0
_ENCODER_WEIGHT = 2.0  # against the ranker, which is the less accurate of the two
_BALANCE = 0.5  # rare values, such as negation, are the ones that an analyst needs, so they weigh more


@dataclass
class Attributes(Step):
    """Gives each trigger the attributes that the training set's triggers have."""

    NAME = "attributes"
    rankers: dict[str, tuple[list[str], Ranker]]  # for each attribute, its values and a ranker with a column for each

    @classmethod
    def fit(cls, data: TrainingData) -> Self | None:
        """Learn each attribute of the training set's gold triggers."""
        documents = [prepared for prepared in data.train if len(prepared.parse) and data.settings.attributes]
        if not (names := learnable_attributes(prepared.document for prepared in documents)):
            return None
        triggers = [trigger for prepared in documents for trigger in prepared.document.of_kind(TRIGGER)]
        rows = [keys for prepared in documents for keys in _keys(prepared.document.of_kind(TRIGGER), prepared.parse)]
        return cls({name: _learn(rows, [row.attributes.get(name, ABSENT) for row in triggers]) for name in names})

    def annotate(self, document: Decoded) -> None:
        self.fill_in(document.rows, document.prepared)

    def fill_in(self, rows: list[Annotation], prepared: Prepared) -> None:
        """Set the `attributes` of the triggers among a document's rows. An encoder's logits join the ranker's."""
        parse, logits = prepared.parse, prepared.encoded.attributes
        triggers = [row for row in rows if row.kind == TRIGGER and len(parse)]
        for trigger, keys in zip(triggers, _keys(triggers, parse) if triggers else ()):
            head, chosen = head_of(prepared.tokens.atoms, *parse.tokens_around(trigger.start, trigger.end)), {}
            for name, (values, ranker) in self.rankers.items():
                from_encoder = [logits[name, value][head] if (name, value) in logits else 0 for value in values]
                chosen[name] = values[
                    int(np.argmax(ranker.scores(keys[None])[0] + _ENCODER_WEIGHT * np.array(from_encoder)))
                ]
            trigger.attributes = {name: value for name, value in chosen.items() if value != ABSENT}

    @property
    def schema(self) -> Schema:
        return Schema(attributes={name: sorted({*values} - {ABSENT}) for name, (values, _) in self.rankers.items()})

    def save(self) -> tuple[Any, Arrays]:
        arrays: Arrays = {}
        for number, (_, ranker) in enumerate(self.rankers.values()):
            arrays |= ranker.to_arrays(f"attribute_{number}")
        return {name: values for name, (values, _) in self.rankers.items()}, arrays

    @classmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        rankers = {
            name: (values, Ranker.from_arrays(arrays, f"attribute_{number}", len(values)))
            for number, (name, values) in enumerate(description.items())
        }
        return cls(rankers)


def _learn(rows: list[np.ndarray], answers: list[str]) -> tuple[list[str], Ranker]:
    """Return an attribute's values, and a ranker over them. For an absent attribute it learns to choose none."""
    counts = Counter(answers)
    values = sorted(counts)
    classes = [column for column, value in enumerate(values) if value != ABSENT]
    examples = [
        Example.of_classes(keys, classes, values.index(answer), (len(answers) / counts[answer]) ** _BALANCE)
        for keys, answer in zip(rows, answers)
    ]
    return values, Ranker.fit(examples, len(values), _PENALTY)


def _keys(triggers: list[Annotation], parse: Parse) -> list[np.ndarray]:
    syntax = Syntax(parse)
    features = (attribute_features(syntax, *parse.tokens_around(row.start, row.end), row.label) for row in triggers)
    return [np.unique(string_keys(names)) for names in features]
