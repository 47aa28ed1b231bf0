"""Small annotated documents, and models trained on them with the steps of `fit`, epoch by epoch."""

import re
from dataclasses import replace

from model.annotate import decoded
from model.inference import decode_passes
from model.recipes import RECIPES
from model.training import fit
from model.training.finishing import finish
from model.training.held_out import HeldOut
from model.training.perceptron import Perceptron, examples_of
from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER, Document, link
from pipeline.parsing.packages import COMPACT, find_parser
from pipeline.parsing.parser import Parser

PARSER = Parser(find_parser(COMPACT))

STORIES = [
    "[Troops|PER|Attacker<1] [attacked|!Attack] [Paris|GPE|Target<1] on Monday.",
    "[Rebels|PER|Attacker<1] [killed|!Attack+Die] the [mayor|PER|Target<1|Victim<2] of [New York|GPE|Leads<3].",
    "[Anna Berg|PER|Entity<1] [met|!Meet] the [workers|PER|Entity<1] in [Rome|GPE|Place<1].",
    "The [raid|!Attack|Cause<1] led to two [deaths|!Die] in [London|GPE|Place<1].",
    "The weather was mild, and the [president|PER] of [France|GPE|Leads<0] stayed at home.",
]
OVERLAPPING = [
    *STORIES,
    "The [[mayor|PER] of [Rome|GPE|Leads<0]|PER|Entity<3] [met|!Meet] a [[[Swiss|GPE] army|PER] chief|PER|Entity<3].",
    "[Troops|PER|Attacker<2|Target<2] [[shot|ACT|Means<2]|!Attack] all in [[New York|GPE|Place<2] harbour|LOC].",
    "The [[Paris|GPE|Target<1] attack|!Attack] and the [[raid|!Attack] on [London|GPE|Target<2]|LOC] ended.",
    "[Anna|PER|Victim<2] was [murdered|!Attack+Die|Cause<1].",
]


def annotated(markup, doc_id="toy"):
    """`[text|Type]` is an entity and `[text|!Type]` a trigger; `!One+Two` is two events.

    `|Label<n` adds an arc from the document's node n, counted from 0 by the closing brackets. Brackets may nest.
    """
    text, starts, spans = "", [], []
    for piece in re.split(r"(\[|\|[^][]*\])", markup):
        if piece == "[":
            starts.append(len(text))
        elif piece.startswith("|") and starts:
            spans.append((starts.pop(), len(text), *piece[1:-1].split("|")))
        else:
            text += piece
    document, nodes, arcs = Document(doc_id, text), [], []
    for start, end, labels, *links in spans:
        for label in labels.lstrip("!").split("+"):
            kind = TRIGGER if labels[0] == "!" else ENTITY
            nodes.append(document.add_node(kind, label, start, end, id=f"N{len(nodes)}"))
        arcs += [(*arc.rsplit("<", 1), nodes[-1]) for arc in links]
    for label, number, filler in arcs:
        parent = nodes[int(number)]
        document.annotations.append(link(ARGUMENT if parent.kind == TRIGGER else RELATION, label, parent, filler))
    return document


def prepare(markup, doc_id="toy", given=()):
    return fit.prepare([annotated(markup, doc_id)], PARSER, given)[0]


def facts(annotations):
    return {(row.kind, row.label, row.start, row.end, row.parent_label, row.parent_start) for row in annotations}


class Toy:
    def __init__(self, stories, recipe="standard", **changes):
        self.settings = replace(RECIPES[recipe], **changes)
        self.documents = [prepare(story, f"story{number}", self.settings.given) for number, story in enumerate(stories)]
        self.training = fit.training_set(self.documents, self.settings)
        self.labels, self.examples = self.training.labels, examples_of(self.training)
        self.perceptron = Perceptron(self.settings, self.labels, self.training.tables)

    def train(self, epochs):
        for epoch in range(1, epochs + 1):
            self.perceptron.train_epoch(self.examples, epoch)
        return self

    def model(self):
        held_out = self.held_out()
        return finish(held_out.decoders[0], self.training, held_out, PARSER.package.record).model

    def held_out(self):
        return HeldOut([(self.perceptron.averaged(), self.documents)])

    def passes(self, prepared):
        """The annotations after each pass."""
        maps = decode_passes(self.perceptron.averaged(), prepared.input(), self.settings.passes + 1)
        return [decoded(prepared, self.labels, found).rows for found in maps]
