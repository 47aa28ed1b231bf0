import pytest

from features.document.coreference import Coreference
from tests.toy import Toy


@pytest.mark.parametrize(
    ("markup", "clusters"),
    [
        ("[Rome|G] fell. We left [Oslo|G] for [Rome|G].", [0, 1, 0]),
        ("[Anna Berg|P] spoke. Then [Berg|P] left.", [0, 0]),
        ("[Anna Berg|P] spoke. Then [Tom Berg|P] left.", [0, 1]),
        ("[New Kelm|G] is far from [Kelm|G].", [0, 1]),
        ("[Jennifer|P] met [Robert|P]. Then [he|P] thanked [her|P].", [0, 1, 1, 0]),
        ("The [soldiers|P] entered the [town|G]. Then [they|P] left [it|G].", [0, 1, 0, 1]),
        ("[Robert|P] spoke. It rained. It snowed. It hailed. Then [he|P] left.", [0, 1]),
    ],
)
def test_clusters(markup, clusters):
    toy = Toy(["The [nurse|P] saw a [doctor|P] and a [teacher|P].", markup])
    example = toy.examples[1]
    mentions = [node for sentence in example.gold for node in sentence.nodes]
    assert Coreference(example.document.tokens.atoms, mentions, toy.labels.person_labels).cluster == clusters
