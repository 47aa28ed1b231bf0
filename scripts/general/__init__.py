"""Rebuilding the general model from the news corpus."""
