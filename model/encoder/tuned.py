"""A model's encoder. It loads torch and the network when it first encodes."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from features.encoder_scores import ENCODER_SCORE, EncoderScores
from features.labels import Labels
from model.encoder import describe_encoder, encoder_folder
from model.encoder.design import Design
from model.encoder_output import EncoderOutput
from model.prepared import Prepared
from pipeline.accelerated.jit import rows_of
from pipeline.errors import IgiError
from pipeline.runtime.arrays import Arrays

if TYPE_CHECKING:
    from model.encoder.network import Network


@dataclass
class TunedEncoder:
    """A pretrained encoder, and what training has changed and added."""

    source: dict[str, Any]  # from `describe_encoder`
    design: Design
    labels: Labels
    weights: Arrays

    def encode(self, prepared: Prepared) -> Arrays:
        """Run the encoder on a document, and return its scores and states as arrays that can be stored."""
        from model.encoder.scoring import encode

        return encode(self._network, prepared.parse, prepared.tokens, _given(prepared))

    def read(self, prepared: Prepared, first: Arrays | None = None) -> Prepared:
        """Return the document with its encoder scores attached. `first` is a stored result of `encode`, if any."""
        from model.encoder.scoring import likely_triggers, reread

        first = first or self.encode(prepared)
        scores = EncoderScores(rows_of(first["spans"], ENCODER_SCORE), rows_of(first["pairs"], ENCODER_SCORE))
        attributes = dict(zip(map(tuple, self.design.attributes), first["attributes"].T))
        if not self.design.rereading_layers:
            return prepared._replace(encoded=EncoderOutput(scores, attributes=attributes))
        rereads = partial(reread, self._network, prepared.tokens, _given(prepared), first["states"])
        likely = likely_triggers(scores.spans, prepared.tokens, self.labels)
        return prepared._replace(encoded=EncoderOutput(scores, rereads, likely, attributes))

    def of_fold(self, number: int) -> "TunedEncoder":
        """Return the encoder with only the head that has not seen one fold's documents. The rereader has seen all."""
        own = {
            name.replace(f"heads.{number}.", "heads.0."): array
            for name, array in self.weights.items()
            if name.startswith(f"heads.{number}.")
        }
        return TunedEncoder(
            self.source, self.design._replace(heads=1, rereading_layers=0, attributes=()), self.labels, own
        )

    @cached_property
    def _network(self) -> "Network":
        from model.encoder.network import Network

        name, revision = self.source["name"], self.source["revision"]
        folder = encoder_folder(name, revision)
        if describe_encoder(name, revision)["digest"] != self.source["digest"]:
            raise IgiError(f"{folder}: not the encoder that the model was trained with, since its files differ")
        return Network.from_arrays(str(folder), self.design, self.labels, self.weights)


def _given(prepared: Prepared) -> list[tuple[int, int]]:
    return sorted({node.span for node in prepared.input().given_nodes})
