"""The global features of the paper's Table 2 (section 5.2): a decision against the previous pass over its document.

`declarations.py` lists them, and the other files follow from that list.
"""
