"""The bundled model, as data. `scripts/predicates` builds it."""
