import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.parsing.words import Word, refined


def refine(marked):
    """In `marked`, the tokenizer's words are those between spaces or `^`, and its sentences those between `|`."""
    text, sentences = "", [[]]
    for piece in re.findall(r"[|^]|\s+|[^|^\s]+", marked):
        if piece == "|":
            sentences.append([])
        elif piece != "^":
            sentences[-1] += [Word(piece, len(text), len(text) + len(piece))] * (not piece.isspace())
            text += piece
    return text, list(refined(sentences, text))


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("anti-tumour IL-2/IL-4 CD4+ cells", "anti - tumour IL - 2 / IL - 4 CD4 + cells"),
        ("Pulse:88 at 10:30 of 1,000.5", "Pulse : 88 at 10:30 of 1,000.5"),
        ("5ml of p53 in the 1990s for 5 min. then", "5 ml of p53 in the 1990s for 5 min . then"),
        ("Dr. J. Li of Acme Inc. in the U.S. left", "Dr. J. Li of Acme Inc. in the U.S. left"),
        ("see https://a.org/b-c or a-b@c.org :-)", "see https://a.org/b-c or a-b@c.org :-)"),
        ("hit approx^. |300 homes^. |Two fell", "hit approx . 300 homes . | Two fell"),
        ("see Fig. |3 of E. |coli", "see Fig. 3 of E. coli"),
        (
            "He said no^. |She left for CA^. |It took 5 ms^. |So",
            "He said no . | She left for CA . | It took 5 ms . | So",
        ),
        ("it was approx^.\n\n|300 homes", "it was approx . | 300 homes"),
        ("we left^. |they stayed", "we left . | they stayed"),
        ("Storm Hits Town |Two fell", "Storm Hits Town | Two fell"),
    ],
)
def test_words_and_sentences(marked, expected):
    _, sentences = refine(marked)
    assert " | ".join(" ".join(word.text for word in words) for words in sentences) == expected


@given(st.text("aAé1-/:.,+@µ |^\n", max_size=30))
def test_the_pieces_spell_the_text(marked):
    text, sentences = refine(marked)
    pieces = [word for words in sentences for word in words]
    assert all(word.text == text[word.start : word.end] != "" for word in pieces)
    assert "".join(word.text for word in pieces) == "".join(text.split())
