"""Known corpora, their downloads and their splits."""
