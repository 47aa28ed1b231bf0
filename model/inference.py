"""Algorithm 2, Incremental Global Inference: read a document again and again, each time knowing the last result."""

from collections.abc import Iterator

import numpy as np

from features.document.facts import collect_evidence
from features.document.firing import evidence_digests
from features.keyed import NO_CLUES, Clues
from model.search.decoder import Configuration, Decoder, Input

DecisionMap = list[Configuration]  # one for each sentence


def evidence_from(decoder: Decoder, decisions: DecisionMap) -> Clues:
    nodes = [node for configuration in decisions for node in configuration.nodes]
    arcs = [arc for configuration in decisions for arc in configuration.arcs]
    return collect_evidence(decoder.document.text.tokens, nodes, arcs, decoder.labels, decoder.settings.groups)


def decode_pass(decoder: Decoder, document: Input, previous: DecisionMap | None) -> DecisionMap:
    """One pass, as a pure function of the pass before it."""
    decoder.open(document)
    if previous is not None:
        decoder.set_evidence(evidence_from(decoder, previous))
    return [decoder.decode(sentence) for sentence in range(len(document.text.sentence_edges) - 1)]


def decode_passes(decoder: Decoder, document: Input, count: int) -> Iterator[DecisionMap]:
    """The same maps as repeated `decode_pass`, sooner: a sentence is decoded again only if its evidence changed."""
    decisions = decode_pass(decoder, document, None)
    yield decisions
    digests, has_changed = _digests(document, NO_CLUES), True
    for _ in range(count - 1):
        if has_changed:
            evidence = evidence_from(decoder, decisions)
            decoder.set_evidence(evidence)
            earlier, earlier_digests, digests = decisions, digests, _digests(document, evidence)
            decisions = [
                decoder.decode(sentence) if is_stale else earlier[sentence]
                for sentence, is_stale in enumerate(digests != earlier_digests)
            ]
            has_changed = any(new[:2] != old[:2] for new, old in zip(decisions, earlier))
        yield decisions


def decode_document(decoder: Decoder, document: Input) -> DecisionMap:
    """The collection passes, then the final decoding."""
    *_, final = decode_passes(decoder, document, decoder.settings.passes + 1)
    return final


def _digests(document: Input, evidence: Clues) -> np.ndarray:
    digests = np.empty(len(document.text.sentence_edges) - 1, np.int64)
    evidence_digests(digests, document.text.tokens, document.text.sentence_edges, evidence)
    return digests
