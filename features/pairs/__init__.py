"""Features for the steps after the search. Most describe a pair of spans, such as two mentions that may corefer."""
