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
from model.steps.links.linker import Linker, Turn
from pipeline.english.hyphenation import mended
from pipeline.errors import unknown

_GROUPS = {"filler": "The filler, and how it suits the role", "parent": "The node that seeks a filler"}
_BETWEEN = "Where the two lie, and what they share"


def linker_of(explainer: Explainer) -> Linker | None:
    """The model's linker, if it has one."""
    return next((step for step in explainer.steps if isinstance(step, Linker)), None)


class LinkExplainer:
    """Holds the decision map as the linker read it."""

    def __init__(self, explainer: Explainer, linker: Linker) -> None:
        self._linker, self._prepared, self._wording = linker, explainer.prepared, explainer.wording
        found = decoded(explainer.prepared, explainer.labels, explainer.decisions)
        for step in takewhile(lambda step: step is not linker, explainer.steps):
            step.annotate(found)
        self._fillers, self._encoder_scores = linker.read(found)
        for row in self._fillers.nodes:
            self._wording.remember(row.label)
        for name in (
            *self._fillers.names,
            *(role.name for role in linker.rules.roles),
            *(arc.name for arc in explainer.labels.arcs),
        ):
            self._wording.remember(name)

    def answer(self, asked: AskedArc) -> list[Explanation]:
        """Of all the links that fit the question, or else of the likeliest that was not made."""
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
            (turn, int(place))
            for turn in self._linker.turns(self._fillers, self._encoder_scores, parents)
            if roles[turn.role].kind == asked.kind and asked.label in ("", roles[turn.role].name)
            for candidates in [turn.question.candidates]
            for place in np.flatnonzero((spans.start[candidates] == span[0]) & (spans.end[candidates] == span[1]))
            if turn.scores[place] > -math.inf
        ]
        if not options:
            ends = (
                mended(self._prepared.document.span_text(end.start, end.end)) for end in (asked.child, asked.parent)
            )
            note = "The linker never tries it: " + (
                "the filler is too far away, or is no mention or noun phrase that could fill the role."
                if parents
                else "the search did not find the first end."
            )
            return [
                Explanation(
                    f"{next(ends)!r} as {asked.label or asked.kind} of {next(ends)!r}",
                    False,
                    -math.inf,
                    note=note,
                )
            ]
        chosen = [(turn, place) for turn, place in options if turn.chosen == place]
        explanations = [self._explain(*option) for option in chosen or options]
        return explanations if chosen else [max(explanations, key=lambda found: found.margin)]

    def links_to(self, asked: AskedNode) -> list[Explanation]:
        """Of the links that have made a mention of this noun phrase."""
        span, spans = self._prepared.parse.tokens_around(asked.start, asked.end), self._fillers.spans
        return [
            self._explain(turn, turn.chosen)
            for turn in self._linker.turns(self._fillers, self._encoder_scores, range(len(self._fillers.nodes)))
            if turn.chosen is not None and asked.label in ("", self._linker.rules.roles[turn.role].phrase_type)
            for index in [turn.question.candidates[turn.chosen]]
            if (spans.start[index], spans.end[index]) == span
        ]

    def _explain(self, turn: Turn, place: int) -> Explanation:
        """A link is made if it beats all its rivals together by the threshold's odds, and so is the likeliest."""
        threshold = min(self._linker.thresholds[self._linker.rules.roles[turn.role].kind], 0.9999)
        others = np.where(np.arange(len(turn.scores)) == place, -np.inf, turn.scores)
        rivals, needed = float(np.logaddexp.reduce(others, initial=0.0)), math.log(threshold / (1 - threshold))
        best = int(others.argmax())
        if turn.chosen == best:  # the other passed the threshold too, and was likelier
            against = [Part(self._name(turn, best), float(others[best]))]
        else:
            nearest = f"; the best is {self._name(turn, best)}" if others[best] > -math.inf else ""
            against = [Part(f"all other fillers, or none{nearest}", rivals), Part("the threshold", needed)]
        reasons = [
            *self._reasons(turn, place),
            *(Reason(-part.score, part.name, "Its rivals, and the threshold", "") for part in against),
        ]
        own = Part(self._name(turn, place), float(turn.scores[place]))
        margin = own.score - sum(part.score for part in against)
        return Explanation(
            own.name,
            turn.chosen == place,
            margin,
            [own],
            against,
            0.0,
            sorted(reasons, key=lambda reason: -abs(reason.weight)),
        )

    def _name(self, turn: Turn, place: int) -> str:
        spans, parse = self._fillers.spans, self._prepared.parse
        filler, parent = (
            mended(self._prepared.document.span_text(*parse.characters_of(spans.start[index], spans.end[index])))
            for index in (turn.question.candidates[place], turn.question.parent)
        )
        return f"{filler!r} as {self._linker.rules.roles[turn.role].name} of {parent!r}"

    def _reasons(self, turn: Turn, place: int) -> Iterator[Reason]:
        question = turn.question
        weights = self._linker.ranker.scores(question.keys[place][:, None].copy())[:, turn.columns].sum(axis=1)
        sentence = self._wording.sentence_at(int(self._fillers.spans.head[question.candidates[place]]))
        if share := float(turn.from_encoder[place]):
            yield Reason(share, self._name(turn, place), GROUPS["encoder"].title, "")
        for conjunction, weight in zip(self._linker.asker.templates.conjunctions, weights.tolist()):
            if weight:
                names = conjunction.split(" & ")
                values = (int(np.broadcast_to(question.atoms[name], len(question.candidates))[place]) for name in names)
                subjects = {name.partition(".")[0] for name in names}
                group = _GROUPS.get(subjects.pop(), _BETWEEN) if len(subjects) == 1 else _BETWEEN
                text = ", ".join(map(self._wording.pair_atom, names, values))
                yield Reason(weight, text, group, sentence if "sentences_apart" in names else "")
