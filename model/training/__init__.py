"""Training. `fit.fit` runs all its steps in memory, and the Luigi tasks run the same ones with a cache between."""
