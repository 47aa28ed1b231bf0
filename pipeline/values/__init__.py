"""The dates, places, counts and sums of money that mentions state."""
