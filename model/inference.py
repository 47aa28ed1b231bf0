"""Algorithm 2 (section 5.1): decode a document again and again, each time with the last result as evidence.

All sentences of a pass are decoded at once, so two that disagree could swap their configurations for ever, and the
result would depend on whether the number of passes is odd. So a sentence never goes back to one that it has left.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from features.decisions import DecisionMap
from model.prepared import Input
from model.search import Decoder


def decode_pass(decoder: Decoder, document: Input, earlier: Sequence[DecisionMap] = ()) -> DecisionMap:
    """Decode every sentence of a document once, with the last of the `earlier` passes as evidence."""
    decoder.open(document)
    decoder.set_evidence(earlier[-1] if earlier else None)
    return _decode_sentences(decoder, range(document.tokens.sentence_count), earlier)


def decode_passes(decoder: Decoder, document: Input, count: int) -> Iterator[DecisionMap]:
    """Yield the decision maps of `count` passes, as `decode_pass` would. Skip sentences whose evidence is unchanged."""
    maps = [decode_pass(decoder, document)]
    yield maps[-1]
    digests, has_changed = decoder.evidence_digests() if count > 1 else None, True
    for _ in range(count - 1):
        if has_changed:
            decoder.set_evidence(previous := maps[-1])
            previous_digests, digests = digests, decoder.evidence_digests()
            maps.append(_decode_sentences(decoder, np.flatnonzero(digests != previous_digests).tolist(), maps))
            has_changed = not all(new.decides_as(old) for new, old in zip(maps[-1], previous))
        yield maps[-1]


def decode_document(decoder: Decoder, document: Input) -> DecisionMap:
    """Run all of the model's passes over a document, and return the last one's decision map."""
    *_, final = decode_passes(decoder, document, decoder.settings.passes + 1)
    return final


def _decode_sentences(decoder: Decoder, sentences: Sequence[int], earlier: Sequence[DecisionMap]) -> DecisionMap:
    """Return the last of the `earlier` decision maps with these sentences decoded again.

    A sentence may go back to its configuration of the first pass, since that was made without evidence.
    """
    configurations = dict(enumerate(earlier[-1])) if earlier else {}
    for sentence, best in decoder.decode_all(sentences).items():
        goes_back = any(best.decides_as(decisions[sentence]) for decisions in earlier[1:-1])
        if not goes_back or best.decides_as(configurations[sentence]):
            configurations[sentence] = best
    return [configurations[sentence] for sentence in range(len(configurations))]
