"""The linker, which adds arguments and relations across sentences."""
