"""The PropBank model: its search finds predicates and numbered roles, and this package makes named events of them.

step                       the one step after the search, which calls `senses` and `implied`
event_types, types_file    naming the result by a user's TOML file, after the cache
word_list                  finding that file's words, with `phrases` and `examples`
explainer                  explanations in the terms of that file
"""
