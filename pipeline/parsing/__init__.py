"""Stanza parsing, from a user's text to cached Parquet."""
