"""The work folder: the keys of cached results, and how they are stored, computed and cleaned up."""

DEFAULT_WORKDIR = "work"
