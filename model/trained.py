"""A trained model: the decoder, and the steps that turn its decisions into finished predictions."""

from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from operator import or_

from features.decisions import DecisionMap
from model.annotate import decoded
from model.encoder.tuned import TunedEncoder
from model.inference import decode_document
from model.predicates.senses import Senses
from model.predicates.step import PredicateDetails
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
from pipeline.documents import Document, text_digest
from pipeline.english.language import is_plainly_not_english
from pipeline.parsing.packages import ParserRecord
from pipeline.schema import Schema

STEPS: tuple[type[Step], ...] = (
    Confidence, SeveralEvents, Linker, Attributes, Senses, PredicateDetails, EventCoreference, EntityCoreference,
)  # fmt: skip


@dataclass
class Model:
    """All that a model folder holds."""

    decoder: Decoder
    parser: ParserRecord
    bias: dict[str, float]  # for each layer; see `Decoder.set_bias`
    steps: list[Step]
    encoder: TunedEncoder | None = None
    trust: dict[str, list[float]] = field(default_factory=dict)  # in the encoder; see `Decoder.set_trust`
    unlearned: list[Unlearned] = field(default_factory=list)
    trained_on: list[str] = field(default_factory=list)  # the `text_digest` of each training document
    tuned_on: list[str] = field(default_factory=list)  # and of each dev document
    required_roles: dict[str, list[str]] = field(default_factory=dict)  # see `Schema`

    def __post_init__(self) -> None:
        self.decoder.set_bias(self.bias)
        self.decoder.set_trust(self.trust)

    @cached_property
    def _seen(self) -> frozenset[str]:
        return frozenset((*self.trained_on, *self.tuned_on))

    @property
    def schema(self) -> Schema:
        """Every label and attribute that it can predict."""
        return self.decoder.labels.schema() | self.schema_of_steps | Schema(required_roles=self.required_roles)

    @property
    def schema_of_steps(self) -> Schema:
        """What the steps add to the search's labels."""
        return reduce(or_, (step.schema for step in self.steps), Schema())

    def predict(self, prepared: Prepared) -> Document:
        """The document with the model's predictions in place of its annotations."""
        if self.decoder.settings.senses and is_plainly_not_english(prepared.document.text):
            return replace(prepared.document, annotations=[], is_model_labelled=True)
        return self.describe(prepared, decode_document(self.decoder, prepared.input()))

    def describe(self, prepared: Prepared, decisions: DecisionMap) -> Document:
        """The document with a decision map as its annotations, after all steps."""
        found = decoded(prepared, self.decoder.labels, decisions)
        for step in self.steps:
            step.annotate(found)
        return replace(
            prepared.document,
            annotations=found.rows,
            is_model_labelled=True,
            was_trained_on=text_digest(prepared.document) in self._seen,
        )
