"""A trained model: the decoder, and the steps that turn its decisions into finished predictions."""

from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import Any

from features.decisions import DecisionMap
from model.annotate import Decoded, decoded
from model.encoder.tuned import TunedEncoder
from model.inference import decode_document
from model.predicates.step import Predicates
from model.prepared import Prepared
from model.search import Decoder
from model.steps.attributes import Attributes
from model.steps.confidence import Confidence
from model.steps.coreference.entities import EntityCoreference
from model.steps.coreference.events import EventCoreference
from model.steps.links.linker import Linker
from model.steps.several_events import SeveralEvents
from model.steps.step import Step
from model.unlearned import Unlearned
from pipeline.documents import Document
from pipeline.parsing.packages import ParserRecord
from pipeline.schema import Schema

STEPS: tuple[type[Step], ...] = (
    Confidence,
    SeveralEvents,
    Linker,
    Attributes,
    Predicates,
    EventCoreference,
    EntityCoreference,
)


@dataclass
class Model:
    """A trained model in memory: all that its folder holds."""

    decoder: Decoder
    parser: ParserRecord
    bias: dict[str, float]  # for each kind; see `Decoder.set_bias`
    steps: list[Step]
    encoder: TunedEncoder | None = None
    mixing_weights: dict[str, list[float]] = field(default_factory=dict)  # see `Decoder.set_mixing_weights`
    fast: dict[str, Any] = field(default_factory=dict)  # the `bias` and `confidence` for running without the encoder
    unlearned: list[Unlearned] = field(default_factory=list)
    trained_on: list[str] = field(default_factory=list)  # the `text_digest` of each training document
    tuned_on: list[str] = field(default_factory=list)  # and of each dev document
    required_roles: dict[str, list[str]] = field(default_factory=dict)  # see `Schema`

    def __post_init__(self) -> None:
        self.decoder.set_bias(self.bias)
        self.decoder.set_mixing_weights(self.mixing_weights)

    @property
    def schema(self) -> Schema:
        """Every label and attribute that the model can predict."""
        return self.decoder.labels.schema() | self.schema_of_steps | Schema(required_roles=self.required_roles)

    @property
    def schema_of_steps(self) -> Schema:
        """What the steps add to the search's labels."""
        return reduce(or_, (step.schema for step in self.steps), Schema())

    def predict(self, prepared: Prepared) -> Document:
        """Return the document with the model's predictions in place of its annotations."""
        return self.describe(prepared, decode_document(self.decoder, prepared.input()))

    def describe(self, prepared: Prepared, decisions: DecisionMap) -> Document:
        """Return the document with a decision map as its annotations, after all steps."""
        return self.annotate(prepared, decisions).as_document()

    def annotate(self, prepared: Prepared, decisions: DecisionMap) -> Decoded:
        """Turn a decision map into predictions, and run all steps on them."""
        result = decoded(prepared, self.decoder.labels, decisions)
        for step in self.steps:
            step.annotate(result)
        return result
