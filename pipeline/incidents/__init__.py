"""One row for each real event, from all the documents that report it."""
