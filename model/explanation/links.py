"""Why the linker made, or did not make, an arc across sentences."""

import math
from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from features.groups import GROUPS
from model.annotate import decoded
from model.explanation.asked import AskedArc, AskedNode
from model.explanation.explainer import Explainer
from model.explanation.result import Explanation, Part, Reason
from model.steps.links.linker import Choice, Linker
from pipeline.errors import unknown
from pipeline.text.readable import wording

_GROUPS = {"filler": "The filler, and how it suits the role", "parent": "The node that seeks a filler"}
_BETWEEN = "Where the two lie, and what they share"


def linker_of(explainer: Explainer) -> Linker | None:
    """Return the model's linker, if it has one."""
    return next((step for step in explainer.steps if isinstance(step, Linker)), None)


class LinkExplainer:
    """Explains the linker's choices in one document."""

    def __init__(self, explainer: Explainer, linker: Linker) -> None:
        self._linker, self._prepared, self._wording = linker, explainer.prepared, explainer.wording
        document = decoded(explainer.prepared, explainer.labels, explainer.decisions)
        for step in takewhile(lambda step: step is not linker, explainer.steps):
            step.annotate(document)
        self._fillers, self._encoder_scores = linker.inputs(document)
        labels = [role.name for role in linker.rules.roles] + [arc.name for arc in explainer.labels.arcs]
        for name in (*(row.label for row in self._fillers.nodes), *self._fillers.names, *labels):
            self._wording.remember(name)

    def answer(self, asked: AskedArc) -> list[Explanation]:
        """Explain all the links that match the asked arc, or else the likeliest one that was not made."""
        roles = self._linker.rules.roles
        if asked.label and asked.label not in (names := {role.name for role in roles}):
            raise unknown(f"{asked.kind} label across sentences", asked.label, names)
        parents = [
            index
            for index, row in enumerate(self._fillers.nodes)
            if (row.start, row.end) == asked.parent[:2] and asked.parent.label in ("", row.label)
        ]
        span, spans = self._prepared.parse.tokens_around(asked.child.start, asked.child.end), self._fillers.spans
        options = [
            (choice, int(place))
            for choice in self._linker.choices(self._fillers, self._encoder_scores, parents)
            if roles[choice.role].kind == asked.kind and asked.label in ("", roles[choice.role].name)
            for indices in [choice.candidates.indices]
            for place in np.flatnonzero((spans.start[indices] == span[0]) & (spans.end[indices] == span[1]))
            if choice.scores[place] > -math.inf
        ]
        if not options:
            filler, parent = (
                wording(self._prepared.document, end.start, end.end) for end in (asked.child, asked.parent)
            )
            note = "The linker never tries it: " + (
                "the filler is too far away, or is no mention or noun phrase that could fill the role."
                if parents
                else "the search did not find the first end."
            )
            name = f"{filler!r} as {asked.label or asked.kind} of {parent!r}"
            return [Explanation(name, False, -math.inf, note=note)]
        chosen = [(choice, place) for choice, place in options if choice.chosen == place]
        explanations = [self._explain(*option) for option in chosen or options]
        return explanations if chosen else [max(explanations, key=lambda explanation: explanation.margin)]

    def links_to(self, asked: AskedNode) -> list[Explanation]:
        """Explain the links that made this noun phrase a mention."""
        span, spans = self._prepared.parse.tokens_around(asked.start, asked.end), self._fillers.spans
        return [
            self._explain(choice, choice.chosen)
            for choice in self._linker.choices(self._fillers, self._encoder_scores, range(len(self._fillers.nodes)))
            if choice.chosen is not None and asked.label in ("", self._linker.rules.roles[choice.role].phrase_type)
            for index in [choice.candidates.indices[choice.chosen]]
            if (spans.start[index], spans.end[index]) == span
        ]

    def _explain(self, choice: Choice, candidate: int) -> Explanation:
        """Explain one candidate. It is linked if it is the likeliest, and beats all rivals by the threshold's odds."""
        threshold = min(self._linker.thresholds[self._linker.rules.roles[choice.role].kind], 0.9999)
        others = np.where(np.arange(len(choice.scores)) == candidate, -np.inf, choice.scores)
        rivals, needed = float(np.logaddexp.reduce(others, initial=0.0)), math.log(threshold / (1 - threshold))
        best = int(others.argmax())
        if choice.chosen == best:  # the other passed the threshold too, and was likelier
            against = [Part(self._name(choice, best), float(others[best]))]
        else:
            nearest = f"; the best is {self._name(choice, best)}" if others[best] > -math.inf else ""
            against = [Part(f"all other fillers, or none{nearest}", rivals), Part("the threshold", needed)]
        reasons = list(self._reasons(choice, candidate))
        reasons += (Reason(-part.score, part.name, "Its rivals, and the threshold", "") for part in against)
        reasons.sort(key=lambda reason: -abs(reason.weight))
        link = Part(self._name(choice, candidate), float(choice.scores[candidate]))
        margin = link.score - sum(part.score for part in against)
        return Explanation(link.name, choice.chosen == candidate, margin, [link], against, 0.0, reasons)

    def _name(self, choice: Choice, place: int) -> str:
        spans, parse = self._fillers.spans, self._prepared.parse
        filler, parent = (
            wording(self._prepared.document, *parse.characters_of(spans.start[index], spans.end[index]))
            for index in (choice.candidates.indices[place], choice.candidates.parent)
        )
        return f"{filler!r} as {self._linker.rules.roles[choice.role].name} of {parent!r}"

    def _reasons(self, choice: Choice, place: int) -> Iterator[Reason]:
        candidates = choice.candidates
        weights = self._linker.ranker.scores(candidates.keys[place][:, None].copy())[:, choice.columns].sum(axis=1)
        sentence = self._wording.sentence_at(int(self._fillers.spans.head[candidates.indices[place]]))
        if share := float(choice.from_encoder[place]):
            yield Reason(share, self._name(choice, place), GROUPS["encoder"].title, "")
        for conjunction, weight in zip(self._linker.features.templates.conjunctions, weights.tolist()):
            if weight:
                names = conjunction.split(" & ")
                values = (int(np.broadcast_to(candidates.atoms[name], len(candidates.keys))[place]) for name in names)
                subjects = {name.partition(".")[0] for name in names}
                group = _GROUPS.get(subjects.pop(), _BETWEEN) if len(subjects) == 1 else _BETWEEN
                text = ", ".join(map(self._wording.pair_atom, names, values))
                yield Reason(weight, text, group, sentence if "sentences_apart" in names else "")
