"""A trained model: the decoder, and what turns its decisions into finished predictions."""

from dataclasses import dataclass, field, replace
from typing import Any

from features.document.coreference import Coreference
from model.annotate import to_annotations
from model.inference import DecisionMap, decode_document
from model.prepared import Prepared
from model.search.decoder import Decoder
from model.steps.attributes import AttributeClassifier, add_attributes
from model.steps.confidence import Calibration, add_confidences
from model.storage.arrays import Arrays
from model.training.unlearned import Unlearned
from pipeline.documents import ENTITY, Annotation, Document
from pipeline.parsing.hyphenation import mended
from pipeline.parsing.packages import ParserRecord
from pipeline.schema import Schema


@dataclass
class Model:
    decoder: Decoder
    parser: ParserRecord
    bias: dict[str, float]
    calibration: Calibration
    attributes: dict[str, AttributeClassifier]
    encoder: dict[str, Any] = field(default_factory=dict)  # its name and revision, in the encoder recipe
    networks: list[Arrays] = field(default_factory=list)  # the encoder recipe's weights
    unlearned: list[Unlearned] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.decoder.set_bias(self.bias)

    @property
    def schema(self) -> Schema:
        return self.decoder.labels.schema({name: classifier.values for name, classifier in self.attributes.items()})

    def predict(self, prepared: Prepared) -> Document:
        return self.describe(prepared, decode_document(self.decoder, prepared.input()))

    def describe(self, prepared: Prepared, decisions: DecisionMap) -> Document:
        """The document with a decision map as its annotations."""
        annotations = to_annotations(decisions, self.decoder.labels, prepared.document, prepared.parse)
        add_confidences(self.calibration, annotations, decisions)
        add_attributes(self.attributes, annotations, prepared.parse)
        self._add_coreference([row for row in annotations if row.kind == ENTITY], prepared, decisions)
        return replace(prepared.document, annotations=annotations)

    def _add_coreference(self, rows: list[Annotation], prepared: Prepared, decisions: DecisionMap) -> None:
        labels = self.decoder.labels
        mentions = [node for sentence in decisions for node in sentence.nodes if node.label < labels.first_trigger]
        coreference = Coreference(prepared.text.tokens, mentions, labels.person_labels)
        names: dict[int, tuple[bool, int, str]] = {}
        for row, mention, cluster in zip(rows, mentions, coreference.cluster):
            row.cluster = rows[cluster].id
            if not coreference.is_pronoun(mention):
                name = (coreference.is_name(mention), len(mended(row.text).split()), mended(row.text))
                names[cluster] = max(names.get(cluster, name), name)
        for row, mention, cluster in zip(rows, mentions, coreference.cluster):
            if coreference.is_pronoun(mention) and cluster in names:
                row.antecedent = names[cluster][2]
