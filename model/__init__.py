"""Beam search, the perceptron, Incremental Global Inference and the saved model."""
