"""The static features of the paper's Table 1 (section 4.3): they depend on the text and on one decision alone."""
