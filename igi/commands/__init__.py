"""What each subcommand of `igi` does, given its options."""
