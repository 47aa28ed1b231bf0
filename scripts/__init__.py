"""Maintainers' tools, which are not in the wheel."""
