"""Documents in and out: formats, parsing, alignment, tables, scoring and reports."""
