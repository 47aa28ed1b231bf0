"""Building the bundled `general` model from open corpora."""
