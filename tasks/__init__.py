"""The Luigi tasks and the versioning of their artifacts."""
