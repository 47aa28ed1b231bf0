"""Every use of the private parts of Stanza, torch and Numba. Each is there for speed, and has a public fallback."""
