"""Algorithm 2 (section 5.1): read a document again and again, each time knowing the last result.

All sentences of a pass are decoded at once, so two that disagree could swap their readings for ever, and the result
would depend on whether the number of passes is odd. So a sentence never goes back to a reading that it has left.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from features.decisions import DecisionMap
from model.prepared import Input
from model.search import Decoder


def decode_pass(decoder: Decoder, document: Input, earlier: Sequence[DecisionMap] = ()) -> DecisionMap:
    """One pass, as a pure function of the passes before it."""
    decoder.open(document)
    decoder.set_evidence(earlier[-1] if earlier else None)
    return _reread(decoder, range(document.tokens.sentence_count), earlier)


def decode_passes(decoder: Decoder, document: Input, count: int) -> Iterator[DecisionMap]:
    """The same maps as repeated `decode_pass`, sooner: a sentence is decoded again only if its evidence changed."""
    maps = [decode_pass(decoder, document)]
    yield maps[-1]
    digests, has_changed = decoder.evidence_digests() if count > 1 else None, True
    for _ in range(count - 1):
        if has_changed:
            decoder.set_evidence(previous := maps[-1])
            previous_digests, digests = digests, decoder.evidence_digests()
            maps.append(_reread(decoder, np.flatnonzero(digests != previous_digests).tolist(), maps))
            has_changed = not all(new.decides_as(old) for new, old in zip(maps[-1], previous))
        yield maps[-1]


def decode_document(decoder: Decoder, document: Input) -> DecisionMap:
    """The collection passes, then the final decoding."""
    *_, final = decode_passes(decoder, document, decoder.settings.passes + 1)
    return final


def _reread(decoder: Decoder, sentences: Sequence[int], earlier: Sequence[DecisionMap]) -> DecisionMap:
    """The other sentences stay. The first pass's reading does not count as left, since it was made without evidence."""
    configurations = dict(enumerate(earlier[-1])) if earlier else {}
    for sentence, found in decoder.decode_all(sentences).items():
        goes_back = any(found.decides_as(decisions[sentence]) for decisions in earlier[1:-1])
        if not goes_back or found.decides_as(configurations[sentence]):
            configurations[sentence] = found
    return [configurations[sentence] for sentence in range(len(configurations))]
