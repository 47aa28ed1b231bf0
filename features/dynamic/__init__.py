"""The dynamic features of the paper's Table 1 (section 4.3): they look at the rest of the hypothesis."""
