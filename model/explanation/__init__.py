"""Why a decision was made or missed: the best reading of its sentence with it, against the best without it."""
