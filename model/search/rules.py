"""A model's settings and labels, as the rules that the kernels read."""

import numpy as np

from features.encoder_scores import MIXING_WEIGHT, SCORE_KINDS
from features.labels import Labels
from features.tokens.table import atom
from model.recipes import Settings
from model.search.state import Rules
from pipeline.accelerated.jit import NONE, record_type, rows_of
from pipeline.given import GIVEN_KINDS

_LEVELS = record_type(
    home=np.int64,
    end=np.int64,  # of the levels in which the label may lie; 0 if it is not predicted
    taken_if_given=np.int64,  # the level that a given span of this label occupies, or NONE
)


def rules_of(settings: Settings, labels: Labels) -> Rules:
    """Build the search's rules from a model's settings and labels. The biases and mixing weights start at zero."""
    count = len(labels.nodes)
    links, doubles = np.zeros((count, count, len(labels.arcs)), bool), np.zeros((count, count), bool)
    for parent, child, label in labels.links:
        links[parent, child, label] = True
    for first, second in labels.doubles:
        doubles[first, second] = True
    return Rules(
        longest=np.array(labels.longest, np.int64),
        levels=level_rules(settings, labels, settings.given),
        links=links,
        linkable=np.asarray(links.any(axis=2)),
        doubles=doubles,
        node_bias=np.zeros(count),
        arc_bias=np.zeros((len(labels.arcs), 2, 2)),
        barred=np.array([atom(lemma) for lemma in settings.barred_triggers], np.int64),
        first_trigger=labels.first_trigger,
        links_overlaps=settings.overlaps,
        beam=settings.beam,
        arc_options=max(1, 3 * settings.beam // 8),
        mixing_weights=np.zeros(len(SCORE_KINDS), MIXING_WEIGHT),
    )


def level_rules(settings: Settings, labels: Labels, given: tuple[str, ...]) -> np.ndarray:
    """Return each node label's range of levels. A `given` kind of span is not predicted, but keeps its home level."""
    unexpected = {GIVEN_KINDS[name] for name in given if name not in settings.given}
    rows = [
        (home, 0, home) if label.kind in unexpected else (home, end, NONE)
        for label, (home, end) in zip(labels.nodes, labels.levels)
    ]
    return rows_of(rows, _LEVELS)
