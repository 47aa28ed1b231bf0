"""Mending impossible trees. A token is written as word/UPOS/XPOS/head/relation, with heads counted from 0."""

import pytest

from model.predicates.clauses import with_mended_clauses
from pipeline.parsing.parse import Parse

COURT = "Courts/NOUN/NNS/-1/root fined/VERB/VBN/0/acl Bo/PROPN/NNP/1/xcomp"
STABBED = "left/VERB/VBD/-1/root {}/ADP/IN/2/case Bo/PROPN/NNP/4/obl {}/4/aux:pass stabbed/VERB/VBN/0/conj"
PAID = "paid/VERB/VBD/-1/root {}/PROPN/NNP/2/compound $/SYM/$/0/obj"


def parse_of(text):
    words, upos, xpos, heads, relations = map(list, zip(*(token.split("/") for token in text.split())))
    return Parse(word=words, upos=upos, xpos=xpos, head=list(map(int, heads)), deprel=relations)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{COURT} ./PUNCT/./0/punct", "1/nsubj -1/root 1/obj 1/punct"),
        (STABBED.format("after", "was/AUX/VBD"), "-1/root 4/mark 4/nsubj:pass 4/aux:pass 0/advcl"),
        (PAID.format("Acme"), "-1/root 0/iobj 0/obj"),
    ],
)
def test_an_impossible_tree_is_mended_in_a_copy(text, expected):
    mended = with_mended_clauses(parse := parse_of(text))
    assert " ".join(f"{head}/{relation}" for head, relation in zip(mended.head, mended.deprel)) == expected
    assert parse == parse_of(text)


@pytest.mark.parametrize(
    "text",
    [COURT, STABBED.format("after", "being/AUX/VBG"), STABBED.format("with", "was/AUX/VBD"), PAID.format("US")],
    ids=["a headline", "no finite verb", "only a preposition", "a currency"],
)
def test_a_possible_tree_stays(text):
    assert with_mended_clauses(parse_of(text)) == parse_of(text)
