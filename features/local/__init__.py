"""The local features of the paper's Table 2 (section 5.2): hidden units and known dependency graphs."""
