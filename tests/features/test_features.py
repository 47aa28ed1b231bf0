"""Each row of the paper's Tables 1 and 2 fires on a sentence built for it, and not on a near miss."""

from collections import defaultdict

import pytest

from features import firing
from features.document.facts import collect_evidence
from features.groups import GROUPS
from features.tokens import table as atoms
from tests.oracle import Oracle, in_search_order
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
    ("node in the sentence", "They [attacked|!A] [Rome|G].", "They [attacked|!A]. [Rome|G] fell."),
]  # fmt: skip


def fired(markup, training=(_KNOWN,), owner=0):
    """The keys of the features that the gold fires, by name. The gold is also the previous pass."""
    toy = Toy([*training, markup])  # the text counts as training data only to make its labels known
    example, decoder = toy.examples[-1], toy.perceptron.decoder
    decoder.open(example.document._replace(owner=owner or example.document.owner))
    tokens = example.document.text.tokens
    decoder.set_evidence(collect_evidence(tokens, example.nodes, example.arcs, toy.labels, toy.settings.groups))
    keys = defaultdict(set)
    for sentence in range(len(example.document.text.sentence_edges) - 1):
        nodes = [node for node in example.nodes if tokens[node.head, atoms.SENTENCE] == sentence]
        decisions, oracle = in_search_order(nodes, example.arcs), Oracle(decoder, sentence)
        for count in range(1, len(decisions) + 1):
            oracle.fire(decisions[:count])
            for row in decoder.fired[1 : decoder.fired[0, firing.END]]:
                keys[firing.FEATURES[row[firing.FEATURE]].name].add(row[firing.KEY])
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
    Toy([_KNOWN])  # declares the templates
    names = {case[0] for case in STATIC + CONDITIONAL}
    tested = {feature.group for feature in firing.FEATURES.values() if feature.name in names}
    assert set(GROUPS) - tested == {"encoder"}


def test_tokens_are_tagged_with_their_place_and_arguments_have_untyped_weights():
    toy = Toy(["[The New York|G|R<1] [burned|!A].", "[Rome|G|S<1] [fell|!A]."])
    decoder, width = toy.perceptron.decoder, len(toy.labels.nodes) + 2

    def columns(example, decisions, field):
        decoder.open(example.document)
        Oracle(decoder, 0).fire(decisions)
        rows = decoder.fired[1 : decoder.fired[0, firing.END]]
        return [row[field] for row in rows if firing.FEATURES[row[firing.FEATURE]].name.endswith(": bias")]

    places = [[at // width for at in columns(found, found.nodes[:1], firing.COLUMN)] for found in toy.examples]
    assert places == [[0, 1, 2, 4], [3, 4]]  # first, inside, last or only; then the head
    typed, untyped = (
        [columns(found, in_search_order(found.nodes, found.arcs), field) for found in toy.examples]
        for field in (firing.COLUMN, firing.SHARED_COLUMN)
    )
    assert typed[0] != typed[1]
    assert untyped[0] == untyped[1]


def test_a_decision_is_never_evidence_for_itself():
    groups = {feature.name: feature.group for feature in firing.FEATURES.values()}
    found = {groups.get(name) for name in fired("[Anna|P|R<1] [attacked|!A].") if name != "rereading"}
    copying = {"document_types", "equal_lemmas", "similar_triggers", "coreferent_arguments", "repeated_mentions"}
    assert "sentence_context" in found
    assert not found & copying


def test_a_training_document_is_not_told_what_only_it_teaches():
    text = "The [banana|!X] rotted in [Oslo|G|Place<0]."
    as_itself, as_another = fired(text), fired(text, owner=99)
    for name in ("related hidden unit", "known graph"):
        assert as_another[name]
        assert not as_itself[name]


def test_a_group_that_is_switched_off_fires_nothing():
    without = tuple(group for group in GROUPS if group not in ("brown", "type_bigrams", "encoder"))
    toy = Toy(["[Troops|P] [attacked|!A]."], features=without)
    decoder = toy.perceptron.decoder
    decoder.open(toy.examples[0].document)
    Oracle(decoder, 0).fire(toy.examples[0].nodes)
    groups = {firing.FEATURES[row[firing.FEATURE]].group for row in decoder.fired[1 : decoder.fired[0, firing.END]]}
    assert "lexical" in groups
    assert groups <= set(without)
