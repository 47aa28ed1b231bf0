"""The rules that read a predicate's parse."""

import pytest

from features.tokens.lexicons import predicate_key
from pipeline.english.factuality import factuality
from pipeline.english.phrases import argument_phrase
from pipeline.parsing.syntax import Syntax
from tests.toy import prepare


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("Three men were killed.", "killed", "Positive Actual"),
        ("Nobody was killed.", "killed", "Negative Actual"),
        ("No one was killed.", "killed", "Negative Actual"),
        ("The blast killed no civilians.", "killed", "Negative Actual"),
        ("He was not killed or injured.", "injured", "Negative Actual"),
        ("He was not killed but wounded.", "wounded", "Positive Actual"),
        ("They not only killed him but also robbed him.", "killed", "Positive Actual"),
        ("There were no injuries.", "injuries", "Negative Actual"),
        ("The storm did not cause any deaths.", "deaths", "Negative Actual"),
        ("They left without paying.", "paying", "Negative Actual"),
        ("The army denied killing civilians.", "killing", "Negative Actual"),
        ("Police prevented an attack.", "attack", "Negative Actual"),
        ("He did not rule out an attack.", "attack", "Positive Possible"),
        ("She did not say who killed him.", "killed", "Positive Actual"),
        ("They may attack.", "attack", "Positive Possible"),
        ("If they attack, we leave.", "attack", "Positive Possible"),
        ("They tried to kill him.", "kill", "Positive Possible"),
        ("They managed to kill him.", "kill", "Positive Actual"),
        ("She will resign.", "resign", "Positive Planned"),
        ("She said she would resign.", "resign", "Positive Planned"),
        ("She does not plan to resign.", "resign", "Negative Planned"),
    ],
)
def test_factuality(text, word, expected):
    parse = prepare(text).parse
    assert " ".join(factuality(Syntax(parse), parse.word.index(word))[:2]) == expected


@pytest.mark.parametrize(
    ("text", "head", "predicate", "phrase"),
    [
        ("They met in the old town of Lyon.", "town", "met", "the old town of Lyon"),
        ("The old man who died was rich.", "man", "died", "The old man"),
        ("Ann is a good doctor.", "doctor", "is", "a good doctor"),
        ("Ann said that Bo had left.", "left", "said", "Bo had left"),
        ("They sued the union (UAW).", "union", "sued", "the union (UAW)"),
    ],
)
def test_an_arguments_phrase(text, head, predicate, phrase):
    parse = prepare(text).parse
    start, end = parse.characters_of(
        *argument_phrase(Syntax(parse), parse.word.index(head), parse.word.index(predicate), ())
    )
    assert text[start:end] == phrase


def test_a_word_is_found_in_propbank_despite_a_wrong_lemma():
    words = [
        ("escaped", "escap", "v"),
        ("airstrikes", "airstrik", "n"),
        ("stabbed", "stabb", "v"),
        ("zzzs", "zzz", "n"),
    ]
    assert [predicate_key(*word) for word in words] == ["escape.v", "airstrike.n", "stab.v", ""]
