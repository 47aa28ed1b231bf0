"""Cutting tokens at hyphens and slashes, so that "VEGF-induced" can hold both a mention and a trigger."""

import re
from itertools import accumulate

from pipeline.parsing.parse import Parse

_JOINT = re.compile(r"(?<=\w)([-/])(?=[^\W\d])|(?<=[^\W\d])([-/])(?=\w)")


def split_tokens(parse: Parse) -> Parse:
    """The last piece keeps the token's place in the tree, and the others depend on it."""
    pieces = [[piece for piece in _JOINT.split(word) if piece] if "://" not in word else [word] for word in parse.word]
    if all(len(found) == 1 for found in pieces):
        return parse
    last = [count - 1 for count in accumulate(map(len, pieces))]
    split = Parse()
    for token, found in enumerate(pieces):
        start, (opening, star, closing) = parse.start[token], parse.brackets[token].partition("*")
        lemmas = [piece for piece in _JOINT.split(parse.lemma[token]) if piece]
        for at, piece in enumerate(found):
            is_last, is_joint = at == len(found) - 1, piece in "-/"
            split.sentence.append(parse.sentence[token])
            split.start.append(start)
            split.end.append(start := start + len(piece))
            split.word.append(piece)
            split.lemma.append(
                lemmas[at] if len(lemmas) == len(found) else piece if len(found) > 1 else parse.lemma[token]
            )
            split.upos.append(parse.upos[token] if is_last else "PUNCT" if is_joint else "NOUN")
            split.xpos.append(parse.xpos[token] if is_last else "HYPH" if is_joint else "NN")
            head = parse.head[token]
            split.head.append(last[token] if not is_last else last[head] if head >= 0 else -1)
            split.deprel.append(parse.deprel[token] if is_last else "punct" if is_joint else "compound")
            split.brackets.append(opening * (at == 0) + star + closing * is_last)
    return split
