"""Algorithm 2 (section 5.1): read a document again and again, each time knowing the last result."""

from collections.abc import Iterator, Sequence

from features.decisions import DecisionMap
from model.prepared import Input
from model.search import Decoder


def decode_pass(decoder: Decoder, document: Input, earlier: Sequence[DecisionMap] = ()) -> DecisionMap:
    """One pass, as a pure function of the passes before it."""
    decoder.open(document)
    decoder.set_evidence(earlier[-1] if earlier else None)
    return [decoder.decode(sentence) for sentence in range(document.tokens.sentence_count)]


def decode_passes(decoder: Decoder, document: Input, count: int) -> Iterator[DecisionMap]:
    """The same maps as repeated `decode_pass`, sooner: a sentence is decoded again only if its evidence changed."""
    decisions = decode_pass(decoder, document)
    yield decisions
    digests, has_changed = decoder.evidence_digests() if count > 1 else None, True
    for _ in range(count - 1):
        if has_changed:
            decoder.set_evidence(decisions)
            previous, previous_digests, digests = decisions, digests, decoder.evidence_digests()
            decisions = [
                decoder.decode(sentence) if is_stale else previous[sentence]
                for sentence, is_stale in enumerate(digests != previous_digests)
            ]
            has_changed = not all(new.decides_as(old) for new, old in zip(decisions, previous))
        yield decisions


def decode_document(decoder: Decoder, document: Input) -> DecisionMap:
    """The collection passes, then the final decoding."""
    *_, final = decode_passes(decoder, document, decoder.settings.passes + 1)
    return final
