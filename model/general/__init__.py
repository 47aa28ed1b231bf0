"""The bundled model, as data. `scripts/general` builds it."""
