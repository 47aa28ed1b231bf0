"""From a parse to the token table, and the paths through its trees. Nothing here depends on a model."""
