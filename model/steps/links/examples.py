"""The linker's training examples. They come from gold with some arcs hidden, as a pass would miss them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from model.prepared import Prepared
from model.steps.links.candidates import LinkFeatures
from model.steps.links.rules import crosses
from model.steps.ranker import Example

_MISSED_BY_THE_SEARCH = 0.4  # the share of the arcs within sentences that training hides from the linker
_MOST_EXAMPLES = {"across": 4000, "within": 2500, "none": 4000}  # by where the right filler is


def sample_examples(features: LinkFeatures, train: Sequence[Prepared], random: np.random.Generator) -> list[Example]:
    """Return a weighted sample of the training examples, or none if no right filler is in another sentence."""
    # A reservoir for each sort keeps the rare arcs across sentences, and bounds the memory.
    kept: dict[str, list[Example]] = defaultdict(list)
    seen = dict.fromkeys(_MOST_EXAMPLES, 0)
    for prepared in train:
        for sort, keys, columns, is_right in _gold_examples(features, prepared, random):
            seen[sort] += 1
            place = len(kept[sort]) if seen[sort] <= _MOST_EXAMPLES[sort] else random.integers(seen[sort])
            if place < _MOST_EXAMPLES[sort]:
                kept[sort][place : place + 1] = [Example.sampled(keys, columns, is_right, random)]
    if not seen["across"]:
        return []
    return [example._replace(weight=seen[sort] / len(kept[sort])) for sort in kept for example in kept[sort]]


def _gold_examples(
    features: LinkFeatures, prepared: Prepared, random: np.random.Generator
) -> Iterator[tuple[str, np.ndarray, tuple[int, ...], np.ndarray]]:
    shown, hidden = [], defaultdict(set)
    for row in prepared.document.annotations:
        if row.is_node or not (crosses(row, prepared) or random.random() < _MISSED_BY_THE_SEARCH):
            shown.append(row)
        else:
            hidden[row.parent_id, row.kind, row.label].add(prepared.parse.tokens_around(row.start, row.end))
    fillers = features.fillers(prepared, shown)
    for candidates in features.candidates(fillers, range(len(fillers.nodes))):
        parent, indices, spans = fillers.nodes[candidates.parent], candidates.indices, fillers.spans
        for number in features.rules.of_parent(parent):
            role = features.rules.roles[number]
            is_open, is_filled = features.role_state(fillers, candidates, number)
            is_right = np.zeros(len(indices), bool)
            for start, end in hidden.get((parent.id, role.kind, role.name), ()):
                is_right |= (spans.start[indices] == start) & (spans.end[indices] == end)
            while is_open.any():
                right = indices[is_right & is_open]
                is_across = (spans.sentence[right] != spans.sentence[candidates.parent]).any()
                sort = "across" if is_across else "within" if len(right) else "none"
                yield sort, candidates.keys[is_open], features.columns(number, is_filled), is_right[is_open]
                if not len(right):
                    break
                is_open, is_filled = is_open & ~fillers.repeating(indices, random.choice(right)), True
