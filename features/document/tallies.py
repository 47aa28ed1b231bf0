"""How often the previous pass gave a word each type elsewhere in the document, and how often it did not.

A tally leaves out the word's own occurrence, so it is filed under that token's position and needs no source.
"""

from collections import Counter, defaultdict

from features.decisions import Node
from features.document.facts import Fact, Facts, PreviousPass, Source

MANY = 5  # a count is 0, 1, 2 for up to four, or this
_NO_SOURCE = Source()


def trigger_tallies(previous: PreviousPass, key_name: str) -> Facts:
    """Yield how often each word headed a trigger of each type elsewhere. A derived noun counts with its verb."""
    return _tallies(previous, previous.triggers, previous.text.column("base"))


def mention_tallies(previous: PreviousPass, key_name: str) -> Facts:
    """Yield how often each word form headed a mention of each type elsewhere."""
    return _tallies(previous, previous.mentions, previous.text.column("word"))


def _tallies(previous: PreviousPass, nodes: list[Node], words: list[int]) -> Facts:
    """Yield, as facts about each content word, how often it heads one of the `nodes` elsewhere, by label.

    `words` has an atom for each token. A repeated word that heads no other node gets the null label.
    """
    occurrences, heads = Counter(words), {(node.head, node.label) for node in nodes}
    taken: dict[int, Counter[int]] = defaultdict(Counter)
    for head, label in heads:
        taken[words[head]][label] += 1
    for token, (word, content) in enumerate(zip(words, previous.text.column("content"))):
        if not content or not (elsewhere := occurrences[word] - 1):
            continue
        is_ever_taken = False
        for label, count in taken[word].items() if word in taken else ():
            if times := count - ((token, label) in heads):
                is_ever_taken = True
                yield Fact(token, label, times=_rounded(times), times_not=_rounded(elsewhere - times)), _NO_SOURCE
        if not is_ever_taken:
            yield Fact(token, times_not=_rounded(elsewhere)), _NO_SOURCE


def _rounded(count: int) -> int:
    return MANY if count >= MANY else min(count, 2)
