"""What igi knows of English by rule: abbreviations, hyphenation, names, phrases, negation and modality."""
