"""Scores, their intervals, and what an experiment measures."""
