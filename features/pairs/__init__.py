"""Features of two spans anywhere in a document: a node and a distant filler, or two mentions that corefer."""
