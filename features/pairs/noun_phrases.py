"""Noun phrases that could fill a role, for corpora that mark a mention only where it fills one."""

from collections import defaultdict

from pipeline.parsing.syntax import Syntax

_HEAD_TAGS = ("NOUN", "PROPN", "PRON", "NUM")
_LONGEST = 12  # tokens
_NAME_PARTS = ("compound", "flat")
# Annotators differ in how much of a phrase they mark. Each shape takes in the dependents of these kinds.
_SHAPES = {
    "head": (),
    "name": _NAME_PARTS,
    "modified": (*_NAME_PARTS, "amod", "nummod"),
    "determined": (*_NAME_PARTS, "amod", "nummod", "det", "nmod:poss"),
    "whole": (*_NAME_PARTS, "amod", "nummod", "det", "nmod:poss", "nmod", "conj"),
}


def noun_phrases(syntax: Syntax) -> dict[tuple[int, int], str]:
    """Return each noun phrase's token span, with the names of all shapes that give it."""
    parse = syntax.parse
    shapes = defaultdict(list)
    for head in range(len(parse)):
        if parse.upos[head] in _HEAD_TAGS and parse.deprel[head] != "flat":
            for shape, kinds in _SHAPES.items():
                parts = [child for child in syntax.children[head] if parse.deprel[child] in kinds]
                start = min([head, *(syntax.subtree_start[part] for part in parts)])
                end = max([head + 1, *(syntax.subtree_end[part] for part in parts)])
                if end - start <= _LONGEST:
                    shapes[start, end].append(shape)
    return {span: ", ".join(names) for span, names in shapes.items()}
