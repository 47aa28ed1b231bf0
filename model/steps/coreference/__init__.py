"""Coreference: which mentions are of one entity, and which triggers of one event."""
