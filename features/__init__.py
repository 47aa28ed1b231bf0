"""Feature templates, lexicons, syntax paths, coreference and the tables learned from the training set."""
