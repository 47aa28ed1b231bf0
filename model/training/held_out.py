"""Documents that a decoder has not trained on, by which everything after the weights is chosen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from model.annotate import Decoded, decoded
from model.encoder_output import NO_ENCODER_OUTPUT
from model.inference import decode_document
from model.prepared import Prepared
from model.search import Decoder
from pipeline.evaluation.measures import Scores, with_intervals
from pipeline.evaluation.scoring import Annotations, Counts, score, with_sentences
from pipeline.tables import by_id


class HeldOut(NamedTuple):
    """The dev set with the model's own decoder, or each fold with the decoder of the other folds."""

    parts: list[tuple[Decoder, Sequence[Prepared]]]

    @property
    def decoders(self) -> list[Decoder]:
        """One for each part."""
        return [decoder for decoder, _ in self.parts]

    @property
    def documents(self) -> list[Prepared]:
        """Of all parts."""
        return [found for _, documents in self.parts for found in documents]

    def with_decoders(self, change: Callable[[Decoder], Decoder]) -> "HeldOut":
        """The same documents, with a changed copy of each decoder."""
        return HeldOut([(change(decoder), documents) for decoder, documents in self.parts])

    def without_encoder(self) -> "HeldOut":
        """The same, as if no encoder had read the documents."""
        return HeldOut(
            [(decoder, [found._replace(encoded=NO_ENCODER_OUTPUT) for found in own]) for decoder, own in self.parts]
        )

    def decoded(self) -> list[Decoded]:
        """The search's final decisions about each document."""
        return [
            decoded(found, decoder.labels, decode_document(decoder, found.input()))
            for decoder, documents in self.parts
            for found in documents
        ]

    def scores(self) -> dict[str, Counts]:
        """Decode the documents, and score the result."""
        return scores_of(self.decoded())


def gold_and_predicted(documents: Sequence[Decoded]) -> tuple[Annotations, Annotations]:
    """As the scorer takes them."""
    gold = (with_sentences(found.prepared.document, found.prepared.parse) for found in documents)
    return by_id(gold), {found.prepared.document.doc_id: found.rows for found in documents}


def scores_of(documents: Sequence[Decoded]) -> dict[str, Counts]:
    """Their predictions against their gold, by metric."""
    return score(*gold_and_predicted(documents))


def scores_to_show(documents: Sequence[Decoded]) -> Scores:
    """Return the scores with their intervals, over only the documents that can be scored."""
    return with_intervals(*gold_and_predicted([each for each in documents if each.prepared.document.can_be_scored]))
