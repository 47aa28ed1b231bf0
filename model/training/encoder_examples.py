"""What the network learns from: each passage of the training set, with its gold."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import NamedTuple

import numpy as np

from features.decisions import Configuration, DecisionMap, Node
from features.labels import Labels
from features.tokens.paths import head_of
from model.encoder.design import Design
from model.encoder.network import Network
from model.encoder.passages import Passage
from model.encoder.rereading import Prompt
from model.prepared import Prepared
from model.training.data import TrainingSet
from pipeline.alignment.gold import GIVEN_LEVEL, Label
from pipeline.documents import TRIGGER
from pipeline.schema import ABSENT

Answer = tuple[int, int, int]  # a span's start and end, or two head tokens; and the right label


class GoldSentence(NamedTuple):
    """A sentence with its gold spans and pairs, whose tokens are counted from the sentence's start."""

    tokens: range
    atoms: np.ndarray  # its rows of `TokenTable.atoms`
    spans: list[Answer]
    pairs: list[Answer]  # every two gold heads that may be linked, and their arc's label plus one, or 0
    attributes: list[tuple[int, int]]  # a trigger's head, and the index of one of its values in `Design.attributes`


class GoldPrompt(NamedTuple):
    """A trigger, and its fillers with their arc's label plus one. They count tokens from the prompt's start."""

    prompt: Prompt
    fillers: list[Answer]


class Example(NamedTuple):
    """A passage with the gold of its sentences and of its triggers."""

    passage: Passage
    sentences: list[GoldSentence]
    prompts: list[GoldPrompt]


def examples_of(training: TrainingSet, network: Network) -> Iterator[Example]:
    """Yield an example for each passage of the training set, in order."""
    labels = training.labels
    links = {(parent, child) for parent, child, _ in labels.links}
    for prepared, gold in zip(training.documents, training.golds):
        tokens, fillers = prepared.tokens, fillers_of(prepared, gold, labels)
        sentences = [range(*edges) for edges in pairwise(tokens.sentence_edges.tolist())]
        values = _attribute_values(prepared, network.design)
        for passage in network.transformer.cut(prepared.parse):
            inside = slice(prepared.parse.sentence[passage.tokens[0]], prepared.parse.sentence[passage.tokens[-1]] + 1)
            nodes = [node for right in gold[inside] for node in right.nodes]
            given = sorted((node.start, node.end) for node in nodes if node.level == GIVEN_LEVEL)
            prompts = [
                _gold_prompt(network.rereader.prompt(node, tokens, given, passage.tokens), fillers[node])
                for node in nodes
                if network.rereader and labels.is_trigger(node)
            ]
            asked = [
                _gold_sentence(*pair, tokens.atoms, links, values) for pair in zip(sentences[inside], gold[inside])
            ]
            yield Example(passage, asked, prompts)


def fillers_of(prepared: Prepared, gold: DecisionMap, labels: Labels) -> dict[Node, set[Answer]]:
    """Return each trigger's gold fillers: those that the search can reach, and those in other sentences."""
    fillers, parse = defaultdict(set), prepared.parse
    triggers: dict[tuple, Node] = {
        (*parse.characters_of(node.start, node.end), labels.nodes[node.label].name): node
        for right in gold
        for node in filter(labels.is_trigger, right.nodes)
    }
    for parent, child, label in (arc for right in gold for arc in right.arcs if labels.is_trigger(arc.parent)):
        fillers[parent].add((child.start, child.end, label + 1))
    for row in prepared.document.annotations:
        trigger = triggers.get((row.parent_start, row.parent_end, row.parent_label))
        number = labels.arc_index.get(Label(row.kind, row.label))
        if trigger and number is not None and parse.sentence_at(row.start) != parse.sentence[trigger.start]:
            fillers[trigger].add((*parse.tokens_around(row.start, row.end), number + 1))
    return fillers


def _attribute_values(prepared: Prepared, design: Design) -> dict[int, list[int]]:
    """Return, by each trigger's head token, the indices of its attributes' values in `design.attributes`."""
    return {
        head_of(prepared.tokens.atoms, *prepared.parse.tokens_around(row.start, row.end)): [
            index for index, (name, value) in enumerate(design.attributes) if row.attributes.get(name, ABSENT) == value
        ]
        for row in prepared.document.of_kind(TRIGGER)
        if len(prepared.parse)
    }


def _gold_prompt(prompt: Prompt, fillers: set[Answer]) -> GoldPrompt:
    first, stop = prompt.tokens.start, prompt.tokens.stop
    inside = [(start - first, end - first, label) for start, end, label in fillers if first <= start and end <= stop]
    return GoldPrompt(prompt, sorted(inside))


def _gold_sentence(
    tokens: range, right: Configuration, atoms: np.ndarray, links: set, values: dict[int, list[int]]
) -> GoldSentence:
    first = tokens.start
    linked = {(arc.parent.head, arc.child.head, arc.label + 1) for arc in right.arcs}
    linkable = {(a.head, b.head) for a, b in permutations(right.nodes, 2) if (a.label, b.label) in links}
    unlinked = {(*heads, 0) for heads in linkable - {(parent, child) for parent, child, _ in linked}}
    arcs = sorted(linked | unlinked)
    pairs = [(parent - first, child - first, label) for parent, child, label in arcs if parent != child]
    spans = [(node.start - first, node.end - first, node.label) for node in right.nodes]
    attributes = [(token - first, value) for token in tokens for value in values.get(token, ())]
    return GoldSentence(tokens, atoms[first : tokens.stop], spans, pairs, attributes)
