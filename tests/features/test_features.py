"""Each row of the paper's Tables 1 and 2 fires on a sentence built for it, and not on a near miss."""

from collections import defaultdict

import pytest

from features.firing import FEATURES
from features.groups import GROUPS
from model.recipes import Settings
from tests.toy import Toy

# A static feature fires with the same value on the first two texts, and with none of those values on the third.
STATIC = [
    ("token: token.lemma", "They [attacked|!A].", "She [attacks|!A].", "They [left|!A]."),
    ("token: token.word[-1]", "A big [raid|!A].", "The big [war|!A].", "A small [raid|!A]."),
    ("segment: text", "See [New York|G].", "I love [New York|G].", "See [New Delhi|G]."),
    ("token: token.children", "[Troops|P] in Rome left.", "[Cats|P] in Rome ate.", "[Troops|P] near Rome left."),
    ("token: token.brown8", "On [Monday|T].", "On [Friday|T].", "On [bread|T]."),
    ("token: token.gazetteer", "We saw [France|G].", "We saw [Brazil|G].", "We saw [Jennifer|G]."),
    ("token: token.suffix3", "An [Italian|P] left.", "A [Russian|P] left.", "A [Dane|P] left."),
    ("token: token.suffix4", "An [invasion|P] began.", "A [mission|P] began.", "A [motion|P] began."),
    ("token: token.frames", "They [murdered|!A] him.", "They [assassinated|!A] him.", "The [murder|!A] is old."),
    ("token: token.roleset", "They [exploded|!A] it.", "An [explosion|!A] came.", "They [left|!A] it."),
    ("segment: phrase & phrase_fit", "[The man|P] ran.", "I saw [a cat|P].", "[The old|P] man ran."),
    ("argument: trigger.type & mention.type", "[He|P|R<1] [hit|!A].", "[We|P|R<1] [ran|!A].", "[He|G|R<1] [hit|!A]."),
    (
        "argument: mention_first.word[-1]",
        "We [met|!A] in [Rome|G|R<0].", "They [died|!A] in [Oslo|G|R<0].", "We [met|!A] near [Rome|G|R<0].",
    ),
    (
        "argument: path",
        "They [attacked|!A] [Rome|G|R<0].", "We [bombed|!A] the port and the [town|G|R<0].",
        "[Rome|G|R<1] was [attacked|!A].",
    ),
    (
        "argument: phrase_path",
        "They [attacked|!A] [Rome|G|R<0].", "We [bombed|!A] a [town|G|R<0].", "They [attacked|!A] in [Rome|G|R<0].",
    ),
    (
        "relation: side & arg1.type & arg2.type",
        "A [king|P] of [Spain|G|L<0].", "A [man|P] in [Rome|G|L<0].", "A [king|P] of [men|P|L<0].",
    ),
    (
        "relation: side & words_between",
        "A [king|P] of [Spain|G|L<0].", "A [son|P] of [Tom|P|L<0].", "A [king|P] in [Spain|G|L<0].",
    ),
    (
        "relation: overlap & arg1.type & arg2.type",
        "The [king|P] of [Spain|G|L<0] left.", "A [man|P] from [Rome|G|L<0] died.", "The [king|P] left [Spain|G|L<0].",
    ),
    (
        "relation: path",
        "The [king|P] of [Spain|G|L<0] left.", "I met a [son|P] of old [Tom|P|L<0].",
        "The [king|P] left [Spain|G|L<0].",
    ),
    (
        "relation: phrase_path",
        "The [king|P] of [Spain|G|L<0] left.", "A [man|P] from [Rome|G|L<0] died.", "The [king|P] left [Spain|G|L<0].",
    ),
    (
        "relation: structure & side",
        "[Spain|G]'s [king|P|L<0] left.", "[His|P] old [dog|P|L<0] died.", "The [Spanish|G] [king|P|L<0] left.",
    ),
    ("token: token.supersense", "A [nurse|P] left.", "A [soldier|P] left.", "A [truck|P] left."),
    ("token: token.ngrams", "The [bombing|!A].", "The [bombers|!A].", "The [raids|!A]."),
    ("token: token.shape & token.shape[1]", "See [Tom|P] Berg.", "See [Anna|P] Lund.", "See [Tom|P] run."),
    ("sentence: sentence.content", "Hackers [left|!A].", "We [saw|!A] hackers.", "Nurses [came|!A]."),
    (
        "argument: mention.marker & mention.type & side",
        "We [met|!A] in old [Rome|G|R<0].", "I [died|!A] in [Oslo|G|R<0].", "We [met|!A] near [Rome|G|R<0].",
    ),
]  # fmt: skip

_KNOWN = "The [meeting|!M] was set in [Rome|G|Place<0]."
# Any other feature fires on the first text and not at all on the second.
CONDITIONAL = [
    ("word after an entity", "The [Spanish|G] [king|P] left.", "In [Spain|G] the [king|P] left."),
    ("type bigram", "[Troops|P] [attacked|!A].", "[Troops|P] came. They [attacked|!A]."),
    ("same text", "[Rome|G] hates [Rome|G].", "[Rome|G] hates [Oslo|G]."),
    ("coordinated nodes", "We saw [Rome|G] and [Oslo|G].", "We saw [Rome|G] from [Oslo|G]."),
    ("pronoun after an entity", "[Tom|P] said that [he|P] left.", "[Tom|P] said that [Anna|P] left."),
    ("path between triggers", "He [died|!D] in the [raid|!A].", "He [died|!D] in the [town|G]."),
    (
        "path between fillers of one role",
        "They [hit|!A] [Rome|G|R<0] and [Oslo|G|R<0].", "They [hit|!A] [Rome|G|R<0] and [Oslo|G|S<0].",
    ),
    (
        "one mention in two events",
        "[Tom|P|R<1|S<2] [fired|!A] and [died|!D].", "[Tom|P|R<1] [fired|!A] and [Anna|P|S<3] [died|!D].",
    ),
    (
        "three mentions all related",
        "[Tom|P] saw [Anna|P|L<0] in [Rome|G|L<0|L<1].", "[Tom|P] saw [Anna|P] in [Rome|G|L<0|L<1].",
    ),
    (
        "coordinated mentions related to a third",
        "[Tom|P] and [Anna|P] left [Rome|G|L<0|L<1].", "[Tom|P] saw [Anna|P] in [Rome|G|L<0|L<1].",
    ),
    (
        "relation between two arguments",
        "[Tom|P|R<1] [died|!D] in [Rome|G|S<1|L<0].", "[Tom|P|R<1] [died|!D] in [Rome|G|S<1].",
    ),
    ("second event on a span", "He was [killed|!A+D].", "He was [shot|!A] and [killed|!D]."),
    ("overlapping types", "It was [3 [kg|U]|Q].", "It was [3|Q] [kg|U]."),
    ("word before it in the other span", "It was [3 [kg|U]|Q].", "It was [[3|U] kg|Q]."),
    ("related hidden unit", "We will [meet|!M] soon.", "The [banana|!M] is soon."),
    ("known graph", "The [talks|!M] were set in [Oslo|G|Place<0].", "The [talks|!M] failed in [Oslo|G|Place<0]."),
    ("known graph to a mention", "The [talks|!M] were set in [Oslo|G].", "The [talks|!M] failed in [Oslo|G]."),
    ("event type in the document", "They [fired|!A]. He [died|!D].", "They fired. He [died|!D]."),
    ("trigger with an equal lemma", "They [attacked|!A]. We [attack|!A].", "They [attacked|!A]. We [fire|!A]."),
    (
        "event with a coreferent argument",
        "[Anna Berg|P|R<1] [fired|!A]. Then [Berg|P|S<3] [died|!D].",
        "[Anna Berg|P|R<1] [fired|!A]. Then [Lund|P|S<3] [died|!D].",
    ),
    (
        "role of a coreferent argument",
        "[Anna Berg|P|R<1] [fired|!A]. Then [she|P|S<3] [died|!D].",
        "[Anna Berg|P|R<1] [fired|!A]. Then [they|P|S<3] [died|!D].",
    ),
    ("trigger with the same sense", "They [bought|!A] it. We [purchased|!A] it.", "They [bought|!A] it. We [ran|!A]."),
    ("mention with the same text", "[Rome|G] fell. We left [Rome|G].", "[Rome|G] fell. We left [Oslo|G]."),
    ("event type in a neighbouring sentence", "We [ran|!A]. He [died|!D].", "We [ran|!A]. It rained. He [died|!D]."),
    ("abbreviation of a mention", "Use [nitric oxide|C] (NOX). [NOX|C] helps.", "Use [zinc|C], NOX. [NOX|C] helps."),
    ("the word as a trigger elsewhere", "The attack ended. We [attacked|!A].", "The raid ended. We [attacked|!A]."),
    ("node in the sentence", "They [attacked|!A] [Rome|G].", "They [attacked|!A]. [Rome|G] fell."),
]  # fmt: skip


def rows_of(toy, example, previous=None):
    """Every feature that an example's gold fires."""
    decoder = toy.perceptron.decoder
    decoder.open(example.document)
    decoder.set_evidence(previous)
    weighed = (decoder.weigh(at, list(gold.in_search_order())) for at, gold in enumerate(example.gold))
    return [row for sentence in weighed for decision in sentence for row in decision.features]


def fired(markup, training=(_KNOWN,), as_another_document=False):
    """The keys of the features that the gold fires, by name. The gold is also the previous pass."""
    # The text counts as training data only to make its labels known.
    toy = Toy([*training, markup], features=(*Settings.features, "propbank"))
    example = toy.examples[-1]
    if as_another_document:
        example = example._replace(document=example.document._replace(training_document=0))
    keys = defaultdict(set)
    for row in rows_of(toy, example, example.gold):
        keys[FEATURES[row.feature].name].add(row.key)
    return keys


@pytest.mark.parametrize(("name", "one", "alike", "near_miss"), STATIC, ids=[case[0] for case in STATIC])
def test_a_static_feature_sees_what_two_texts_share(name, one, alike, near_miss):
    # The same labels in every model, so that their numbers agree.
    first, second, third = (fired(text, (one, alike, near_miss))[name] for text in (one, alike, near_miss))
    assert first & second
    assert not first & second & third


@pytest.mark.parametrize(("name", "hit", "near_miss"), CONDITIONAL, ids=[case[0] for case in CONDITIONAL])
def test_a_feature_fires_only_on_its_condition(name, hit, near_miss):
    assert fired(hit)[name]
    assert not fired(near_miss)[name]


def test_every_group_of_features_has_a_case():
    fired(_KNOWN)  # declares the templates
    names = {case[0] for case in STATIC + CONDITIONAL}
    tested = {feature.group for feature in FEATURES.values() if feature.name in names}
    assert set(GROUPS) - tested == {"encoder"}


def test_tokens_are_tagged_with_their_place_and_arguments_have_untyped_weights():
    toy = Toy(["[The New York|G|R<1] [burned|!A].", "[Rome|G|S<1] [fell|!A]."])
    width = len(toy.labels.nodes) + 2

    def columns(name, field):
        found = [rows_of(toy, example) for example in toy.examples]
        return [[row[field] for row in rows if FEATURES[row.feature].name == name] for rows in found]

    places = [[column // width for column in found[:-2]] for found in columns("token: bias", "column")]
    assert places == [[0, 1, 2, 4], [3, 4]]  # the mention's tokens: first, inside, last or only; then the head
    typed, untyped = (columns("argument: bias", field) for field in ("column", "shared_column"))
    assert typed[0] != typed[1]
    assert untyped[0] == untyped[1]


def test_a_decision_is_never_evidence_for_itself():
    names = set(fired("[Anna|P|R<1] [attacked|!A].")) - {"rereading"}
    found = {feature.group for feature in FEATURES.values() if feature.name in names}
    copying = {"document_types", "equal_lemmas", "similar_triggers", "coreferent_arguments", "repeated_mentions"}
    assert "sentence_context" in found
    assert not found & copying


def test_a_training_document_is_not_told_what_only_it_teaches():
    text = "The [banana|!X] rotted in [Oslo|G|Place<0]."
    as_itself, as_another = fired(text), fired(text, as_another_document=True)
    for name in ("related hidden unit", "known graph"):
        assert as_another[name]
        assert not as_itself[name]


def test_a_group_that_is_switched_off_fires_nothing():
    without = tuple(group for group in GROUPS if group not in ("brown", "type_bigrams", "encoder"))
    toy = Toy(["[Troops|P] [attacked|!A]."], features=without)
    groups = {FEATURES[row.feature].group for row in rows_of(toy, toy.examples[0])}
    assert "lexical" in groups
    assert groups <= set(without)
