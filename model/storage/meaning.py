"""What gives a model's weights their meaning: the lexicons, the token features, and how text is read.

A weight is found by the checksums of a feature's values. If the code or the data behind a value changes, the weight
silently applies to something else. So a model records all three, and is refused by an igi in which they differ.
"""

from functools import cache
from pathlib import Path
from typing import Any

from features.tokens.lexicons import FOLDER, TOKEN_LEXICONS
from features.tokens.precompute import precompute
from features.tokens.table import BAGS, COLUMNS
from pipeline.errors import IgiError, some
from pipeline.parsing.parse import Parse
from pipeline.parsing.parser import SERVED_TOKENISATION_VERSIONS, TOKENISATION_VERSION
from pipeline.runtime.files import digest, file_digest

Meaning = dict[str, Any]

# Two sentences that exercise every token feature. Its rows are: sentence, word, lemma, UPOS, XPOS, head, relation.
# Stored models hold digests of its features, so it never changes.
_PROBE = """
0 Anna Anna PROPN NNP 2 nmod:poss
0 's 's PART POS 0 case
0 soldiers soldier NOUN NNS 4 nsubj:pass
0 were be AUX VBD 4 aux:pass
0 murdered murder VERB VBN -1 root
0 in in ADP IN 7 case
0 New New PROPN NNP 7 compound
0 York York PROPN NNP 4 obl
0 and and CCONJ CC 9 cc
0 Rome Rome PROPN NNP 7 conj
0 , , PUNCT , 4 punct
0 after after ADP IN 14 case
0 3 3 NUM CD 14 nummod
0 Italian Italian ADJ JJ 14 amod
0 invasions invasion NOUN NNS 4 obl
0 . . PUNCT . 4 punct
1 She she PRON PRP 18 nsubj
1 quickly quickly ADV RB 18 advmod
1 tried try VERB VBD -1 root
1 to to PART TO 20 mark
1 stop stop VERB VB 18 xcomp
1 the the DET DT 23 det
1 IL-2 IL-2 NOUN NN 23 compound
1 invasion invasion NOUN NN 20 obj
1 of of ADP IN 25 case
1 soldiers soldier NOUN NNS 23 nmod
"""


@cache
def current_meaning() -> Meaning:
    """Return the digests of this igi's lexicons and token features, and its tokenisation's version."""
    return {
        "lexicons": {name: file_digest(FOLDER / f"{name}.parquet")[:20] for name in TOKEN_LEXICONS},
        "token_features": _token_feature_digests(),
        "tokenisation": TOKENISATION_VERSION,
    }


def check_meaning(recorded: Meaning, folder: Path) -> None:
    """Refuse a model whose lexicons, token features or tokenisation differ from this igi's. New ones may be added."""
    current = current_meaning()
    causes = [
        f"other {part.replace('_', ' ')} ({some(changed)})"
        for part in ("lexicons", "token_features")
        if (changed := [name for name, value in recorded[part].items() if current[part].get(name) != value])
    ]
    if recorded["tokenisation"] not in SERVED_TOKENISATION_VERSIONS:
        causes.append(f"another way of cutting text into words and sentences (version {recorded['tokenisation']})")
    if causes:
        raise IgiError(
            f"{folder} was trained with {' and '.join(causes)} than this igi has. "
            "Use the igi that trained it, or train again."
        )


def _token_feature_digests() -> dict[str, str]:
    """Return a digest of each token feature's values on the probe, which outlasts any rewrite of its code."""
    sentence, word, lemma, upos, xpos, head, deprel = map(list, zip(*map(str.split, _PROBE.strip().splitlines())))
    parse = Parse(list(map(int, sentence)), [], [], word, lemma, upos, xpos, list(map(int, head)), deprel)
    table = precompute(parse)
    values = dict(zip(COLUMNS, table.atoms.T.tolist())) | {"phrases": table.phrases.tolist()}
    bags = [table.bag_values[start:end].tolist() for start, end in zip(table.bag_offsets, table.bag_offsets[1:])]
    values |= {name: bags[number :: len(BAGS)] for number, name in enumerate(BAGS)}
    return {name: digest(value)[:8] for name, value in values.items()}
