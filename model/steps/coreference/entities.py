"""Clusters of entity mentions, and the name that each pronoun stands for."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Self

from features.tokens.paths import head_of
from model.annotate import Decoded
from model.steps.coreference.clustering import Clustering, CoreferenceStep, share_of_repeats
from model.steps.coreference.rules import CoreferenceRules, Mention
from model.steps.step import TrainingData
from pipeline.alignment.nodes import given_node
from pipeline.documents import ENTITY, Annotation
from pipeline.english.abbreviations import declared_pairs
from pipeline.english.names import fuller_name
from pipeline.english.phrases import mention_phrase
from pipeline.parsing.syntax import Syntax
from pipeline.text.readable import wording

# Of the mentions. A corpus with fewer repeats marks only some kinds, such as abbreviations, and the rules do better.
_LEAST_SHARE_OF_REPEATS = 0.1


class EntityCoreference(CoreferenceStep):
    """Gives each mention its `cluster`, and a pronoun its `antecedent`."""

    NAME = "coreference"
    KIND = ENTITY

    @classmethod
    def fit(cls, data: TrainingData) -> Self:
        """Learn from the corpus's clusters, or fall back on the rules if it has too few."""
        if not data.settings.coreference or share_of_repeats(data.train, ENTITY) < _LEAST_SHARE_OF_REPEATS:
            return cls(None)
        return cls(Clustering.fit(data, ENTITY, lambda part: [gold.document.annotations for gold in part.train]))

    def annotate(self, document: Decoded) -> None:
        """Set each mention's `cluster` to the id of its entity's first mention, and each pronoun's `antecedent`."""
        parse, source = document.prepared.parse, document.prepared.document
        rows = sorted((row for row in document.rows if row.kind == ENTITY and len(parse)), key=lambda row: row.end)
        syntax, mentions = Syntax(parse), [_mention(row, document) for row in rows]
        unmarked: dict[int, int] = {}
        if self.clustering:
            self.clustering.name_clusters(document)
        else:
            clusters, unmarked = CoreferenceRules(syntax, document.prepared.tokens, mentions).resolve()
            abbreviations = declared_pairs(source.text, list(map(_phrase_of, rows)))
            for row, first in zip(rows, _joined(clusters, abbreviations)):
                row.cluster = rows[first].id
        # A pronoun is named after the latest noun of its cluster, and never after one that is still to come.
        nouns: dict[str | None, list[str]] = defaultdict(list)
        for row, mention in zip(rows, mentions):
            if parse.upos[mention.head] != "PRON":
                nouns[row.cluster].append(wording(source, *_antecedent_span(row, mention.head, syntax)))
            elif earlier := nouns[row.cluster]:
                row.antecedent = fuller_name(earlier[-1], earlier)
            elif (noun := unmarked.get(mention.head)) is not None:
                span = parse.characters_of(*mention_phrase(syntax, noun))
                row.antecedent = wording(source, *_with_of_phrase(span, noun, syntax))


def _phrase_of(row: Annotation) -> tuple[int, int]:
    """Return the mention's characters. A predicted one with an extent is only a head word, so its extent counts."""
    if row.score is None or row.extent_start is None or row.extent_end is None:
        return row.start, row.end
    return row.extent_start, row.extent_end


def _mention(row: Annotation, document: Decoded) -> Mention:
    parse, labels = document.prepared.parse, document.labels
    place = given_node(row, parse)
    head = head_of(document.prepared.tokens.atoms, *place.span)
    is_person = labels.node_index.get(place.label, 0) in labels.person_labels
    return Mention(*parse.tokens_around(*_phrase_of(row)), head, is_person)


def _antecedent_span(row: Annotation, head: int, syntax: Syntax) -> tuple[int, int]:
    """Return the mention's phrase. One that was built from a word goes on over "of", as in "the Bank of England"."""
    is_from_a_word = row.score is not None and row.extent_end is not None
    return _with_of_phrase(_phrase_of(row), head, syntax) if is_from_a_word else _phrase_of(row)


def _with_of_phrase(span: tuple[int, int], head: int, syntax: Syntax) -> tuple[int, int]:
    start, end = span
    for child in syntax.children[head]:
        if syntax.edge[child] == "nmod:of":
            end = max(end, syntax.parse.end[mention_phrase(syntax, child)[1] - 1])
    return start, end


def _joined(clusters: list[int], pairs: Iterable[tuple[int, int]]) -> list[int]:
    """Merge the clusters of each pair of mentions, and return the first mention of each mention's cluster."""
    earlier = list(clusters)  # not SciPy's DisjointSet, whose import would add 0.2 s to every extraction

    def first_of(mention: int) -> int:
        while earlier[mention] != mention:
            mention = earlier[mention]
        return mention

    for pair in pairs:
        first, later = sorted(map(first_of, pair))
        earlier[later] = first
    return list(map(first_of, clusters))
