"""Small annotated documents, and models trained on them without Luigi."""

import re
from dataclasses import replace

import numpy as np

from features.labels import collect_labels
from features.local.tables import learn_tables
from features.tokens.precompute import precompute
from model.annotate import to_annotations
from model.inference import decode_passes
from model.prepared import Prepared
from model.recipes import RECIPES
from model.trained import Model
from model.training.perceptron import Example, Perceptron
from model.training.selection import calibrate_on
from pipeline.alignment import align
from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER, Document, link
from pipeline.parsing.packages import COMPACT, find_parser
from pipeline.parsing.parser import Parser

PARSER = Parser(find_parser(COMPACT))
_NODE = re.compile(r"\[([^]]*)\]")

STORIES = [
    "[Troops|PER|Attacker<1] [attacked|!Attack] [Paris|GPE|Target<1] on Monday.",
    "[Rebels|PER|Attacker<1] [killed|!Attack+Die] the [mayor|PER|Target<1|Victim<2] of [New York|GPE|Leads<3].",
    "[Anna Berg|PER|Entity<1] [met|!Meet] the [workers|PER|Entity<1] in [Rome|GPE|Place<1].",
    "The [raid|!Attack|Cause<1] led to two [deaths|!Die] in [London|GPE|Place<1].",
    "The weather was mild, and the [president|PER] of [France|GPE|Leads<0] stayed at home.",
]


def annotated(markup, doc_id="toy"):
    """`[text|Type]` is an entity and `[text|!Type]` a trigger; `!One+Two` is two events.

    `|Label<n` adds an arc from the document's node n, counted from 0.
    """
    document = Document(doc_id, _NODE.sub(lambda match: match[1].split("|")[0], markup))
    nodes, arcs, removed = [], [], 0
    for match in _NODE.finditer(markup):
        text, labels, *links = match[1].split("|")
        start, kind = match.start() - removed, TRIGGER if labels[0] == "!" else ENTITY
        removed += len(match[0]) - len(text)
        for label in labels.lstrip("!").split("+"):
            nodes.append(document.add_node(kind, label, start, start + len(text), id=f"N{len(nodes)}"))
        arcs += [(*arc.split("<"), nodes[-1]) for arc in links]
    for label, number, filler in arcs:
        parent = nodes[int(number)]
        document.annotations.append(link(ARGUMENT if parent.kind == TRIGGER else RELATION, label, parent, filler))
    return document


def prepare(markup, doc_id="toy"):
    document = annotated(markup, doc_id)
    parse = PARSER.parse(document)
    return Prepared(document, parse, precompute(parse))


def facts(annotations):
    return {(row.kind, row.label, row.start, row.end, row.parent_label, row.parent_start) for row in annotations}


class Toy:
    def __init__(self, stories, recipe="standard", **changes):
        self.settings = settings = replace(RECIPES[recipe], **changes)
        self.documents = [prepare(story, f"story{number}") for number, story in enumerate(stories)]
        golds = [align(found.document, found.parse, settings.reach) for found in self.documents]
        self.labels = collect_labels((gold, found.text) for gold, found in zip(golds, self.documents))
        owners = list(range(1, len(stories) + 1))
        tables = [(found.parse, found.text, gold) for found, gold in zip(self.documents, golds)]
        self.perceptron = Perceptron(settings, self.labels, learn_tables(tables, owners, self.labels))
        self.examples = [self.example(found, owner) for found, owner in zip(self.documents, owners)]

    def example(self, prepared, owner=0):
        gold = align(prepared.document, prepared.parse, self.settings.reach)
        return Example(prepared.input(owner), *self.labels.encode(gold, prepared.text))

    def train(self, epochs):
        random = np.random.default_rng(0)
        for _ in range(epochs):
            self.perceptron.train([self.examples[at] for at in random.permutation(len(self.examples))], random)
        return self

    def model(self):
        decoder, package = self.perceptron.averaged(), PARSER.package
        calibration, _ = calibrate_on(decoder, self.documents)
        return Model(decoder, package.record, {}, calibration, {})

    def passes(self, prepared):
        """The annotations after each pass."""
        maps = decode_passes(self.perceptron.averaged(), prepared.input(), self.settings.passes + 1)
        return [to_annotations(found, self.labels, prepared.document, prepared.parse) for found in maps]
