"""What the linker learns from: gold maps that lack some arcs, as a pass's do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from model.prepared import Prepared
from model.steps.links.candidates import Asker
from model.steps.links.rules import crosses
from model.steps.ranker import Choice

_MISSED_BY_THE_SEARCH = 0.4  # the share of the arcs within sentences that training hides from the linker
_CHOICES = {"across": 4000, "within": 2500, "none": 4000}  # at most, in training, by where the right filler is


def sample_choices(asker: Asker, documents: Sequence[Prepared], random: np.random.Generator) -> list[Choice]:
    """A reservoir for each sort, so that the rare arcs across sentences are all kept, and memory is bounded."""
    kept: dict[str, list[Choice]] = defaultdict(list)
    seen = dict.fromkeys(_CHOICES, 0)
    for found in documents:
        for sort, keys, columns, is_right in _gold_choices(asker, found, random):
            seen[sort] += 1
            if (place := len(kept[sort]) if seen[sort] <= _CHOICES[sort] else random.integers(seen[sort])) < _CHOICES[
                sort
            ]:
                kept[sort][place : place + 1] = [Choice.of(keys, columns, is_right, random)]
    return (
        [choice._replace(weight=seen[sort] / len(choices)) for sort, choices in kept.items() for choice in choices]
        if kept.get("across")
        else []
    )


def _gold_choices(
    asker: Asker, prepared: Prepared, random: np.random.Generator
) -> Iterator[tuple[str, np.ndarray, tuple[int, ...], np.ndarray]]:
    shown, hidden = [], defaultdict(set)
    for row in prepared.document.annotations:
        if row.is_node or not (crosses(row, prepared) or random.random() < _MISSED_BY_THE_SEARCH):
            shown.append(row)
        else:
            hidden[row.parent_id, row.kind, row.label].add(prepared.parse.tokens_around(row.start, row.end))
    fillers = asker.read(prepared, shown)
    for question in asker.questions(fillers, range(len(fillers.nodes))):
        parent, candidates, spans = fillers.nodes[question.parent], question.candidates, fillers.spans
        for number in asker.rules.of_parent(parent):
            (is_open, is_filled), role = asker.state(fillers, question, number), asker.rules.roles[number]
            is_right = np.zeros(len(candidates), bool)
            for start, end in hidden.get((parent.id, role.kind, role.name), ()):
                is_right |= (spans.start[candidates] == start) & (spans.end[candidates] == end)
            while is_open.any():
                right = candidates[is_right & is_open]
                is_across = (spans.sentence[right] != spans.sentence[question.parent]).any()
                sort = "across" if is_across else "within" if len(right) else "none"
                yield sort, question.keys[is_open], asker.columns(number, is_filled), is_right[is_open]
                if not len(right):
                    break
                is_open, is_filled = is_open & ~fillers.repeating(candidates, random.choice(right)), True
