from itertools import combinations

import pytest

from pipeline.english.inflection import base_forms, stem

WORDS = [
    "boycott boycotts boycotted Boycotting",
    "lobby lobbies lobbied lobbying",
    "lob lobs",
    "destroy destroys destroyed destroying",
    "embed embeds embedded embedding",
    "exceed exceeds exceeded",
    "gazette gazettes gazetted",
    "traffic trafficked trafficking",
    "breach breaches breached",
    "veto vetoes vetoed",
    "sue sues sued suing",
    "agree agrees agreed agreeing",
    "file files filed filing",
    "fill fills filled filling",
    "rape rapes raped",
    "rap raps rapped",
    "plan plans planned planning",
    "plane planes",
    "fine fines fined",
    "fin fins",
    "see sees seeing",
    "seed seeds",
    "the",
    "thing things",
]


@pytest.mark.parametrize("forms", WORDS)
def test_the_forms_of_one_word_share_a_base(forms):
    first, *others = forms.split()
    assert [form for form in others if first not in base_forms(form)] == []
    assert first in base_forms(first)


def test_different_words_share_none():
    bases = {forms: frozenset().union(*map(base_forms, forms.split())) for forms in WORDS}
    assert [(one, other) for one, other in combinations(WORDS, 2) if bases[one] & bases[other]] == []


def test_a_stem_counts_the_forms_of_a_word_together():
    words = ["boycott Boycotted boycotts", "lobby lobbied lobbying", "breach breaches", "release released releasing"]
    stems = [set(map(stem, forms.split())) for forms in words]
    assert [len(own) for own in stems] == [1, 1, 1, 1]
    assert len(set().union(*stems)) == len(words)
