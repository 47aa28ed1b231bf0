"""Whether a text says that an event happened. These are rules over the parse, and the word lists are model-written."""

from collections.abc import Iterator
from typing import NamedTuple

from pipeline.parsing.syntax import Syntax

POSITIVE, NEGATIVE = POLARITIES = ("Positive", "Negative")
ACTUAL, POSSIBLE, PLANNED = MODALITIES = ("Actual", "Possible", "Planned")

_NOT = {"not", "n't", "n’t", "never", "neither", "nor", "no"}
_NOBODY = {"nobody", "none", "nothing", "neither", "noone", "no-one", "zero"}
_PARTICIPANTS = ("nsubj", "nsubj:pass", "obj", "obl:agent")
_QUANTIFYING = ("det", "cc:preconj", "nummod")
_COMPLEMENTS = ("xcomp", "ccomp", "obj", "nsubj:pass", "acl")
# What these govern did not happen.
_DENYING = {
    "fail", "refuse", "decline", "deny", "prevent", "avoid", "avert", "foil", "thwart", "cancel", "scrap", "reject",
    "unable", "failure", "refusal", "denial", "call off", "rule out",
}  # fmt: skip
_HINDERING = {"prevent", "stop", "keep", "bar", "ban", "block", "prohibit", "refrain"}  # someone from doing it
# What these govern happened only if they did.
_CARRYING = {
    "be", "have", "cause", "report", "manage", "able", "suffer", "sustain", "make", "occur", "happen", "take", "hold",
    "carry", "launch", "conduct", "stage", "begin", "start", "continue", "sign", "reach", "file", "impose", "evidence",
    "indication", "record", "confirm", "commit", "face", "see", "result", "close", "complete",
}  # fmt: skip
_PLANNING = {
    "plan", "intend", "schedule", "expect", "set", "due", "agree", "promise", "pledge", "vow", "prepare", "slate",
    "decide", "poise", "about", "postpone", "delay", "intention", "agreement", "deal",
}  # fmt: skip
_SUPPOSING = {
    "want", "try", "attempt", "seek", "threaten", "hope", "consider", "fear", "urge", "ask", "demand", "propose", "aim",
    "offer", "wish", "need", "likely", "possible", "unlikely", "plot", "warn", "risk", "threat", "possibility",
    "chance", "suspect", "allege", "accuse", "doubt", "ready", "willing", "rumor", "rumour", "effort", "bid",
}  # fmt: skip
_MODALS = dict.fromkeys(("will", "shall", "'ll", "’ll", "wo"), PLANNED) | dict.fromkeys(
    ("may", "might", "can", "ca", "could", "would", "'d", "should", "must"), POSSIBLE
)
_MODIFIERS = dict.fromkeys(("planned", "scheduled", "upcoming", "future", "next", "expected"), PLANNED) | dict.fromkeys(
    ("possible", "possibly", "potential", "perhaps", "maybe", "probably", "proposed", "alleged", "allegedly",
     "suspected", "attempted", "if", "whether", "unless"), POSSIBLE,
)  # fmt: skip
_MOST_GOVERNORS = 4


class Factuality(NamedTuple):
    """An event's polarity and modality, with the tokens that decided them."""

    polarity: str = POSITIVE
    modality: str = ACTUAL
    cues: tuple[int, ...] = ()


def factuality(syntax: Syntax, token: int, height: int = _MOST_GOVERNORS) -> Factuality:
    """Return a predicate's polarity and modality, from its dependents and from up to `height` governors above it."""
    parse = syntax.parse
    token = parse.head[token] if parse.deprel[token] == "cop" else token
    above = _from_above(syntax, token, height - 1) if height and parse.head[token] >= 0 else Factuality()
    negations, modals = list(_negations(syntax, token)), list(_modals(syntax, token))
    is_negated_twice = above.polarity == NEGATIVE and not set(negations) <= set(above.cues)
    if is_negated_twice and parse.deprel[token] != "conj":  # "denied that it did not pay"
        return Factuality(POSITIVE, POSSIBLE, (*above.cues, *negations))
    modalities = {above.modality, *(modality for modality, _ in modals)}
    return Factuality(
        NEGATIVE if negations else above.polarity,
        next(modality for modality in (POSSIBLE, PLANNED, ACTUAL) if modality in modalities),
        (*above.cues, *negations, *(cue for _, cue in modals)),
    )


def _word(syntax: Syntax, token: int) -> str:
    return syntax.parse.word[token].lower()


def _negations(syntax: Syntax, token: int) -> Iterator[int]:
    parse = syntax.parse
    for child in syntax.children[token]:
        is_idiom = child + 1 < len(parse) and _word(syntax, child + 1) in ("only", "just", "fewer", "less", "doubt")
        if (_word(syntax, child) in (*_NOT, "without") and not is_idiom) or _word(syntax, child) == "failed":
            if parse.deprel[child] in ("advmod", "det", "cc", "cc:preconj", "case", "mark", "amod"):
                yield child
        elif _word(syntax, child) == "longer" and _word(syntax, child - 1) == "no":
            yield child - 1
        elif parse.deprel[child] in _PARTICIPANTS:
            determiners = (below for below in syntax.children[child] if parse.deprel[below] in _QUANTIFYING)
            yield from (cue for cue in (child, *determiners) if _word(syntax, cue) in (*_NOBODY, "no"))


def _modals(syntax: Syntax, token: int) -> Iterator[tuple[str, int]]:
    parse = syntax.parse
    for child in syntax.children[token]:
        word = _word(syntax, child)
        if word == "would" and parse.deprel[token] == "ccomp" and parse.xpos[parse.head[token]] == "VBD":
            yield PLANNED, child  # "said it would" reports a "will"
        elif modality := (_MODALS if parse.deprel[child] == "aux" else _MODIFIERS).get(word):
            yield modality, child
        elif word == "?":
            yield POSSIBLE, child


def _from_above(syntax: Syntax, token: int, height: int) -> Factuality:
    """Return the polarity and modality that a predicate inherits from its governor."""
    parse = syntax.parse
    governor, edge = parse.head[token], syntax.edge[token]
    relation, marker = parse.deprel[token], syntax.marker[token]
    particles = (_word(syntax, child) for child in syntax.children[governor] if parse.deprel[child] == "compound:prt")
    lemma, above = " ".join([parse.lemma[governor].lower(), *particles]), factuality(syntax, governor, height)
    if relation == "conj":
        return above if _shares_the_clause(syntax, token) else Factuality()
    is_complement = relation in _COMPLEMENTS or edge in ("nmod:of", "obl:of", "advcl:of", "advcl:to")
    is_complement &= relation != "acl" or bool(marker)
    cues = (*above.cues, governor)
    if (lemma in _DENYING and is_complement) or (lemma in _HINDERING and marker == "from"):
        is_open = above.polarity == NEGATIVE or above.modality != ACTUAL  # "did not rule out an attack"
        return Factuality(POSITIVE, POSSIBLE, cues) if is_open else Factuality(NEGATIVE, ACTUAL, cues)
    if is_complement and (lemma in _PLANNING or (_word(syntax, governor) == "going" and relation == "xcomp")):
        return Factuality(above.polarity, POSSIBLE if above.modality == POSSIBLE else PLANNED, cues)
    if (is_complement and lemma in _SUPPOSING) or (lemma == "call" and marker == "for"):
        return Factuality(above.polarity, POSSIBLE, cues)
    if relation == "xcomp" or (lemma in _CARRYING and (is_complement or relation == "nsubj") and relation != "ccomp"):
        return above
    return Factuality(POSITIVE, PLANNED, (token - 1,)) if edge == "advcl:to" else Factuality()


def _shares_the_clause(syntax: Syntax, conjunct: int) -> bool:
    """Tell whether a conjunct shares its clause, as in "was not killed or injured" but not "... but injured"."""
    parse = syntax.parse
    return not any(
        parse.deprel[child].partition(":")[0] in ("nsubj", "aux") or _word(syntax, child) == "but"
        for child in syntax.children[conjunct]
    )
