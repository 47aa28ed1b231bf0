"""Held-out documents, on which the epoch, the pruning and the bias are chosen."""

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
        """The decoder of each part."""
        return [decoder for decoder, _ in self.parts]

    @property
    def documents(self) -> list[Prepared]:
        """The documents of all parts."""
        return [prepared for _, documents in self.parts for prepared in documents]

    def with_decoders(self, change: Callable[[Decoder], Decoder]) -> "HeldOut":
        """Return the same documents, with `change` applied to each decoder."""
        return HeldOut([(change(decoder), documents) for decoder, documents in self.parts])

    def without_encoder(self) -> "HeldOut":
        """Return the same documents without their encoder scores."""
        plain = [[prepared._replace(encoded=NO_ENCODER_OUTPUT) for prepared in part] for _, part in self.parts]
        return HeldOut(list(zip(self.decoders, plain)))

    def decoded(self) -> list[Decoded]:
        """Decode each document with its part's decoder, through all passes."""
        return [
            decoded(prepared, decoder.labels, decode_document(decoder, prepared.input()))
            for decoder, documents in self.parts
            for prepared in documents
        ]

    def scores(self) -> dict[str, Counts]:
        """Decode the documents, and score the result."""
        return scores_of(self.decoded())


def gold_and_predicted(documents: Sequence[Decoded]) -> tuple[Annotations, Annotations]:
    """Return the documents' gold and predicted annotations, each by document id."""
    gold = (with_sentences(result.prepared.document, result.prepared.parse) for result in documents)
    return by_id(gold), {result.prepared.document.doc_id: result.rows for result in documents}


def scores_of(documents: Sequence[Decoded]) -> dict[str, Counts]:
    """Score the documents' predictions against their gold, by metric."""
    return score(*gold_and_predicted(documents))


def scores_to_show(documents: Sequence[Decoded]) -> Scores:
    """Return the scores with their intervals, over only the documents that can be scored."""
    return with_intervals(*gold_and_predicted([doc for doc in documents if doc.prepared.document.can_be_scored]))
