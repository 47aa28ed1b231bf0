"""What to label next, whether more labels will help, and which labels to check."""
