"""The method. `docs/architecture.md` walks through it.

search/        the paper's Algorithm 1: one sentence's best configuration
inference.py   Algorithm 2: the passes over a document
steps/         what follows the search: confidences, links across sentences, attributes, coreference
training/      the perceptron, and `fit`
recipes.py     the settings
trained.py     a trained model in memory; `storage/` writes and opens its folder
extractor.py   extracting, evaluating and explaining with a saved model; `batch.py` runs it over files
explanation/   why a decision was made or missed
encoder/       the encoder recipe's network
bundled.py     opening a model with the types that `--types` lists
combined.py    several models as one; `own_types.py` and `blending.py` join a types file with a few labels
general/       the files of the bundled model of news
predicates/    the bundled PropBank model, and making events of a types file from its results
loop/          what to label next, and which labels to check
"""
