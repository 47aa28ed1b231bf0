"""Why a decision was made or missed: its named features, whose weights sum to its score."""

from typing import NamedTuple

import numpy as np

from features import firing
from features.document.facts import Arc
from features.labels import head_of
from features.local.tables import SAME_LEMMA
from features.records import NULL, ROOT, Decision, new_records, write_arc, write_node
from features.static.anchors import STRUCTURES
from features.tokens.lexicons import lexicon_relations
from features.tokens.precompute import Precomputer
from features.tokens.table import atom
from model.inference import decode_passes, evidence_from
from model.prepared import Prepared
from model.search.decoder import Configuration
from model.search.scores import fire_decision
from model.search.weights import weigh
from model.trained import Model

_PLACES = ("first token", "inner token", "last token", "only token", "head token")
_SEQUENCES = {"text": "word", "mention.text": "word", "lemmas": "lemma", "tags": "xpos"}
_COUNTS_FROM_ONE = ("length", "pauses", "verbs_between", "path_length", "phrase_height")
_CHOICES = {
    "side": ("", "filler first", "filler second"),
    "same_clause": ("", "no", "yes"),
    "overlap": ("", "apart", "filler inside", "filler around", "both"),
    "structure": STRUCTURES,
    "bilu": ("inner", "first", "last", "only"),
    "generality": ("event type, mention type and role", "mention type and role", "event type and role"),
    "phrase_fit": ("", "inside", "starts it", "ends it", "whole"),
    "distance": ("", "0", "1", "2", "3", "4-7", "8-15", "16-31", "32-63", "64-127", "128+"),
}


class Reason(NamedTuple):
    weight: float
    feature: str
    group: str
    evidence: str  # for a global feature, the sentence that supplied it


class Explanation(NamedTuple):
    label: str
    score: float
    reasons: list[Reason]  # strongest first


class Explainer:
    """Holds a document's final decoding, and scores any decision in its light."""

    def __init__(self, model: Model, prepared: Prepared) -> None:
        self.decoder, self.labels, self.prepared = model.decoder, model.decoder.labels, prepared
        maps = list(decode_passes(self.decoder, prepared.input(), self.decoder.settings.passes + 1))
        self.decisions = maps[-1]
        if len(maps) > 1:
            self.decoder.set_evidence(evidence_from(self.decoder, maps[-2]))
        self._strings: dict[int, str] = {2: "(outside the sentence)"}
        Precomputer(self._remember)(prepared.parse)
        for name in (SAME_LEMMA, *lexicon_relations(prepared.parse.lemma)):
            self._remember(name)

    def _remember(self, text: str) -> int:
        self._strings[atom(text)] = text
        return atom(text)

    def decision(self, start: int, end: int, label: int) -> Decision:
        return Decision(start, end, head_of(self.prepared.text, start, end), label)

    def configuration(self, token: int) -> Configuration:
        return self.decisions[self.prepared.parse.sentence[token]]

    def node(self, node: Decision) -> Explanation:
        """The node's score over that of leaving its tokens out of all nodes. Its arcs are explained on their own."""
        records, places = self._replay([node], [])
        reasons = self._reasons(records, places[node], node, None)
        for token in range(node.start, node.end):
            write_node(records, len(records) - 1, ROOT, token, token + 1, token, NULL)
            word = self.prepared.parse.word[token]
            reasons += [
                reason._replace(weight=-reason.weight, feature=f"against no node on {word!r}: {reason.feature}")
                for reason in self._reasons(records, len(records) - 1, self.decision(token, token + 1, NULL), None)
            ]
        return _summed(self.labels.nodes[node.label][1], reasons)

    def arc(self, arc: Arc) -> Explanation:
        """The arc's score over that of no arc."""
        parent, child, label = arc
        records, places = self._replay([parent, child], [arc])
        return _summed(self.labels.arcs[label][1], self._reasons(records, places[arc], child, parent))

    def _replay(self, nodes: list[Decision], arcs: list[Arc]) -> tuple[np.ndarray, dict]:
        """Records of the sentence's final configuration, in the search's order, with the given decisions forced in."""
        final = self.configuration(nodes[0].start)
        new = [node for node in nodes if node not in final.nodes]
        kept = [old for old in final.nodes if not any(old.start < node.end and node.start < old.end for node in new)]
        ordered = sorted(kept + new, key=lambda node: node.end)
        links = {frozenset(arc[:2]): arc for arc in (*final.arcs, *arcs)}
        records = new_records(len(ordered) + len(links) + 2)
        places: dict[Decision | Arc, int] = {}
        for position, node in enumerate(ordered):
            places[node] = record = len(places) + 1
            write_node(records, record, record - 1, *node)
            for earlier in reversed(ordered[:position]):
                if link := links.get(frozenset((earlier, node))):
                    places[link] = record = len(places) + 1
                    write_arc(records, record, record - 1, places[link[0]], places[link[1]], link[2])
        return records, places

    def _reasons(self, records: np.ndarray, record: int, node: Decision, parent: Decision | None) -> list[Reason]:
        scorer = self.decoder.scorer_at(self.prepared.parse.sentence[node.start])
        *_, fixed = fire_decision(scorer, records, record)
        weights = np.zeros(firing.CAPACITY)
        weigh(scorer.weights, scorer.fired, weights)
        reasons = [Reason(fixed, "bias chosen on dev, and the encoder's prior if any", "fixed", "")]
        for row, weight in zip(scorer.fired[1 : scorer.fired[0, firing.END]].tolist(), weights[1:]):
            feature, values = firing.FEATURES[row[firing.FEATURE]], row[firing.VALUES : firing.VALUES + 4]
            name, source = feature.name, row[firing.SOURCE]
            if ": " in name:  # a template, whose values are aligned to the right
                scope, name = name.split(": ")
                values = values[4 - len(feature.atoms) :]
                if scope == "token" and node.label != NULL:
                    name = f"{_PLACES[row[firing.COLUMN] // (len(self.labels.nodes) + 2)]}: {name}"
            shown = " & ".join(
                filter(None, (self._value(*pair, node, parent, source) for pair in zip(feature.atoms, values)))
            )
            reasons.append(
                Reason(float(weight), f"{name} = {shown}" if shown else name, feature.group, self._sentence(source))
            )
        return reasons

    def _value(self, name: str, value: int, node: Decision, parent: Decision | None, source: int) -> str:
        parse = self.prepared.parse
        if name.endswith("?"):
            return f"{name} {'yes' if value else 'no'}"
        if name.endswith(("type", "role")):
            return (self.labels.nodes if name.endswith("type") else self.labels.arcs)[value][1]
        if name in _CHOICES:
            return _CHOICES[name][value]
        if name in _SEQUENCES:
            return " ".join(getattr(parse, _SEQUENCES[name])[node.start : node.end])
        if name in _COUNTS_FROM_ONE or name in ("count", "level"):
            return str(value - (name in _COUNTS_FROM_ONE))
        if parent and name in ("words_between", "tags_between"):
            return repr(" ".join(parse.word[min(node.end, parent.end) : max(node.start, parent.start)]))
        if "path" in name and (source >= 0 or parent):
            return self._path(parent.head, node.head) if parent else self._path(node.head, source)
        return "" if name == "bias" else self._strings.get(value, f"({name})")

    def _path(self, source: int, target: int) -> str:
        parse = self.prepared.parse
        ups, downs = [source], [target]
        for chain in (ups, downs):
            while parse.head[chain[-1]] >= 0:
                chain.append(parse.head[chain[-1]])
        steps = [f"<{parse.deprel[token]} {parse.word[parse.head[token]]}" for token in ups if token not in downs]
        steps += [f">{parse.deprel[token]} {parse.word[token]}" for token in reversed(downs) if token not in ups]
        return " ".join([parse.word[source], *steps])

    def _sentence(self, token: int) -> str:
        if token < 0:
            return ""
        document, parse, text, _ = self.prepared
        first, end = text.sentence_edges[parse.sentence[token] : parse.sentence[token] + 2]
        return " ".join(document.span_text(parse.start[first], parse.end[end - 1]).split())


def _summed(label: str, reasons: list[Reason]) -> Explanation:
    kept = sorted((reason for reason in reasons if reason.weight), key=lambda reason: -abs(reason.weight))
    return Explanation(label, sum(reason.weight for reason in kept), kept)
