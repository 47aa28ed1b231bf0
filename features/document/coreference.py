"""Coreference by rule: equal strings, parts of people's names, and pronouns."""

from bisect import bisect_right
from collections.abc import Container
from functools import cached_property

import numpy as np

from features.decisions import Node
from features.tokens import table
from features.tokens.table import atom

_SENTENCES_BACK = 2
_MENTIONS_BACK = 20
_MALE, _FEMALE = atom("male"), atom("female")
_PRONOUNS = {
    atom(word): kind
    for kind, words in {
        "he": "he him his himself",
        "she": "she her hers herself",
        "they": "they them their theirs themselves",
        "it": "it its itself",
        "who": "who whom whose which",
    }.items()
    for word in words.split()
}


class Coreference:
    """The clusters of a document's mentions, in text order. `antecedent` maps a pronoun's token to a mention."""

    def __init__(self, atoms: np.ndarray, mentions: list[Node], person_labels: Container[int]) -> None:
        self.mentions, self._person_labels = mentions, person_labels
        self.words, self._flags, self._sentence, self._gazetteer = (
            atoms[:, column].tolist() for column in (table.WORD, table.FLAGS, table.SENTENCE, table.GAZETTEER)
        )
        self._pronoun, self._name, self._plural = int(table.PRONOUN), int(table.NAME), int(table.PLURAL)
        self._ends = [mention.end for mention in mentions]
        self.antecedent = {
            token: antecedent
            for token, word in enumerate(self.words)
            if word in _PRONOUNS and (antecedent := self._resolve(token)) is not None
        }

    @cached_property
    def cluster(self) -> list[int]:
        """For each mention, the first mention of its entity."""
        clusters: list[int] = []
        first_with_text: dict[tuple[int, ...], int] = {}
        latest_with_name: dict[int, int] = {}
        for index, mention in enumerate(self.mentions):
            if self.is_pronoun(mention):
                earlier = self.antecedent.get(mention.head, index)
            else:
                text, parts = tuple(self.words[mention.start : mention.end]), self.name_parts(mention)
                # "Okonsky" joins "Mirabel Okonsky", but "Tam Okonsky" is someone else.
                earlier = first_with_text.get(text, latest_with_name.get(parts[0], index) if len(parts) == 1 else index)
                first_with_text.setdefault(text, index)
                latest_with_name |= dict.fromkeys(parts, index)
            clusters.append(clusters[earlier] if earlier < index else index)
        return clusters

    def is_pronoun(self, mention: Node) -> bool:
        """Tell whether the mention's head is a pronoun."""
        return bool(self._flags[mention.head] & self._pronoun)

    def name_parts(self, mention: Node) -> list[int]:
        """Return the atoms of the proper nouns in a mention of a person, and nothing for any other mention."""
        if mention.label not in self._person_labels:
            return []
        return [self.words[token] for token in range(mention.start, mention.end) if self._flags[token] & self._name]

    def _resolve(self, token: int) -> int | None:
        """Return the index of a pronoun's antecedent: the nearest mention that agrees with it, preferring subjects."""
        kind, latest = _PRONOUNS[self.words[token]], bisect_right(self._ends, token) - 1
        if kind == "who":
            return latest if latest >= 0 and token - self._ends[latest] <= 1 else None
        best, best_rank = None, (_SENTENCES_BACK + 1, False)
        for index in range(latest, max(latest - _MENTIONS_BACK, -1), -1):
            mention = self.mentions[index]
            rank = (self._sentence[token] - self._sentence[mention.head], not self._flags[mention.head] & table.SUBJECT)
            if rank[0] > best_rank[0]:
                break
            if rank < best_rank and self._agrees(kind, mention):
                best, best_rank = index, rank
        return best

    def _agrees(self, kind: str, mention: Node) -> bool:
        if self.is_pronoun(mention):
            return _PRONOUNS.get(self.words[mention.head]) == kind
        is_plural, is_person = self._flags[mention.head] & self._plural, mention.label in self._person_labels
        if kind == "they":
            return bool(is_plural)
        if kind == "it":
            return not is_plural and not is_person
        return is_person and not is_plural and self._gazetteer[mention.start] != (_FEMALE if kind == "he" else _MALE)


def referents_of(atoms: np.ndarray, mentions: list[Node], person_labels: Container[int]) -> dict[int, Node]:
    """Map each pronoun's token to the name or noun mention that it refers to, perhaps through other pronouns.

    Every pronoun of the text takes part, so the answer does not depend on which of them are mentions.
    """
    is_pronoun = atoms[:, table.FLAGS] & table.PRONOUN != 0
    tokens = [token for token in np.flatnonzero(is_pronoun).tolist() if atoms[token, table.WORD] in _PRONOUNS]
    if not tokens:
        return {}
    candidates = [mention for mention in mentions if not is_pronoun[mention.head]]
    candidates = sorted(candidates + [Node(token, token + 1, token, 0) for token in tokens], key=lambda node: node.end)
    referents: dict[int, Node] = {}
    for token, index in Coreference(atoms, candidates, person_labels).antecedent.items():
        earlier = candidates[index]
        if referent := referents.get(earlier.head) if is_pronoun[earlier.head] else earlier:
            referents[token] = referent
    return referents
