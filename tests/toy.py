"""Small annotated documents, and models trained on them with the steps of `fit`, epoch by epoch."""

import re
from dataclasses import replace

from model.annotate import decoded
from model.inference import decode_passes
from model.recipes import RECIPES
from model.training import fit
from model.training.finishing import finish
from model.training.perceptron import Perceptron, examples_of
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
    return fit.prepare([annotated(markup, doc_id)], PARSER)[0]


def facts(annotations):
    return {(row.kind, row.label, row.start, row.end, row.parent_label, row.parent_start) for row in annotations}


class Toy:
    def __init__(self, stories, recipe="standard", **changes):
        self.settings = replace(RECIPES[recipe], **changes)
        self.documents = [prepare(story, f"story{number}") for number, story in enumerate(stories)]
        self.training = fit.training_set(self.documents, self.settings)
        self.labels, self.examples = self.training.labels, examples_of(self.training)
        self.perceptron = Perceptron(self.settings, self.labels, self.training.learn_tables())

    def train(self, epochs):
        for epoch in range(1, epochs + 1):
            self.perceptron.train_epoch(self.examples, epoch)
        return self

    def model(self):
        return finish(self.perceptron.averaged(), self.training, self.documents, PARSER.package.record, {}, []).model

    def passes(self, prepared):
        """The annotations after each pass."""
        maps = decode_passes(self.perceptron.averaged(), prepared.input(), self.settings.passes + 1)
        return [decoded(prepared, self.labels, found).rows for found in maps]
