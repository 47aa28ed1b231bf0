"""Features for event attributes: the trigger's tense, its auxiliaries and determiners, and what governs it."""

from collections.abc import Iterator

from pipeline.parsing.syntax import Syntax

_WINDOW = 8
_ANCESTORS = 3


def attribute_features(syntax: Syntax, start: int, end: int, event_type: str) -> Iterator[str]:
    """Yield the features, as strings, of the trigger on the tokens from `start` up to `end`."""
    parse = syntax.parse
    head = min(reversed(range(start, end)), key=syntax.depth.__getitem__)
    yield from ("bias", f"type {event_type}", f"type {event_type} {parse.xpos[head]}")
    yield from (f"head {parse.word[head].lower()}", f"sentence {min(parse.sentence[head], 6)}")
    for token in range(max(start - 3 * _WINDOW, 0), min(end + 3 * _WINDOW, len(parse))):
        if parse.sentence[token] != parse.sentence[head]:
            continue
        word = parse.word[token].lower()
        if start <= token < end:
            yield from (f"in {word}", f"in {parse.xpos[token]}")
        elif parse.upos[token] in ("AUX", "VERB"):
            yield from (f"verb {parse.xpos[token]}", f"verb {word}")
        if start - _WINDOW <= token < start:
            yield f"before {word}"
        elif end <= token < end + _WINDOW // 2:
            yield f"after {word}"
        if token in (start - 1, end):
            yield f"next {token - start < 0} {word}"
    token = head
    for height in range(_ANCESTORS + 1):
        distance = min(height, 2)
        yield f"{distance} {parse.lemma[token].lower()}"
        yield f"{distance} {parse.xpos[token]} {syntax.deprel[token]}"
        for child in syntax.children[token]:
            yield f"{distance} {syntax.edge[child]} {parse.xpos[child]}"
            yield f"{distance} {syntax.edge[child]} {parse.word[child].lower()}"
        if (token := parse.head[token]) < 0:
            break
