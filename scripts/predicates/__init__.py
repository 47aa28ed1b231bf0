"""Building the bundled `predicates` model from open corpora."""
