"""Recognising text that is plainly not English, in which a model of English would find false events."""

import re
from functools import cache
from typing import Any

from pipeline.english.hyphenation import word_ranks

_SAMPLE_CHARACTERS = 3000
_WORD = re.compile(r"[^\W\d_]+")
# Other short words, such as "in", "die" and "war", are words of other languages too.
_SHORT_ENGLISH_WORDS = ("the", "and", "of", "to", "by", "its", "his", "she", "are", "not", "but", "who")
_COMMON_WORDS = 20_000
_ENOUGH_ENGLISH = 0.4  # as a share of the words
_LEAST_PROBABILITY, _LEAST_ODDS = 0.3, 10  # of the likeliest language, and against English
_ENGLISH = ("en", "pcm")  # the identifier takes some headlines for Nigerian Pidgin


def is_plainly_not_english(text: str) -> bool:
    """Tell whether a text has few English words, and a language identifier is sure of another language.

    The identifier alone is misled by names, as in "Nestlé acquires Société Générale unit", and is slow to load.
    """
    words = _WORD.findall(sample := text[:_SAMPLE_CHARACTERS])
    without_names = [word for word in words if not word[0].isupper()] or words
    if sum(map(_is_english, without_names)) >= _ENOUGH_ENGLISH * len(without_names):
        return False
    probabilities = dict(_identifier().rank(sample))
    english = sum(probabilities[language] for language in _ENGLISH)
    return max(probabilities.values()) > max(_LEAST_PROBABILITY, _LEAST_ODDS * english)


def _is_english(word: str) -> bool:
    word = word.lower()
    return word in _SHORT_ENGLISH_WORDS or (len(word) > 3 and word_ranks().get(word, _COMMON_WORDS) < _COMMON_WORDS)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
