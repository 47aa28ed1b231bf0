"""What the model sees. `docs/architecture.md` defines the terms.

tokens/             each token's atoms, computed once from its parse
static/             the paper's Table 1, static: templates over the text alone
dynamic/            Table 1, dynamic: a decision against the earlier ones of its hypothesis
local/              Table 2, local: a decision against tables learned from the training set
document/           Table 2, global: a decision against the previous pass over its document
pairs/              features for the steps after the search, such as linking and coreference
encoder_scores.py   what the encoder adds to a decision's score

These share `decisions`, `labels`, `records` (hypotheses), `groups`, `firing` (the feature buffer) and `keyed` (tables).
"""
