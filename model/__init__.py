"""The method. `docs/architecture.md` walks through it.

search/        the paper's Algorithm 1: one sentence's best configuration
inference.py   Algorithm 2: the passes over a document
steps/         what follows the search: confidences, attributes, coreference
training/      the perceptron, and `fit`
explanation/   why a decision was made or missed
storage/       the model folder
encoder/       the encoder recipe's network
general/       the bundled model
loop/          what to label next, and which labels to check
"""
