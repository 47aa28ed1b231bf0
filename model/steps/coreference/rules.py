"""Entity coreference by rule, for models that had no clusters to learn from. A doubtful mention stays alone.

These clusters put names into users' tables, so they must be right. The looser rules in
`features.document.coreference` only supply features, which stored models' weights depend on.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from features.tokens import table
from features.tokens.table import TokenTable, atom
from pipeline.parsing.syntax import Syntax

_THIRD_PERSON = {
    word: kind
    for kind, words in {
        "he": "he him his himself",
        "she": "she her hers herself",
        "they": "they them their theirs themselves",
        "it": "it its itself",
    }.items()
    for word in words.split()
}
_RELATIVE = ("who", "whom", "whose", "which")
_INDEFINITE = ("a", "an", "another", "other", "some")
_PARTS_OF_A_NOUN = ("compound", "flat", "appos", "fixed", "nmod:desc")  # such a noun names no thing of its own
_SALIENT = ("nsubj", "obj", "iobj", "nmod:poss")  # a pronoun seldom picks up a noun after a preposition
_SENTENCES_BACK = 2
_OTHER_GENDER = {"he": atom("female"), "she": atom("male")}
_TIME, _GROUP = atom("noun.time"), atom("noun.group")
_SUPERSENSE = table.column("supersense")


class Mention(NamedTuple):
    """An entity mention, in tokens."""

    start: int
    end: int
    head: int
    is_person: bool


class CoreferenceRules:
    """Joins equal noun phrases, a person's short and full names, and pronouns that can mean only one thing."""

    def __init__(self, syntax: Syntax, tokens: TokenTable, mentions: Sequence[Mention]) -> None:
        """Index the `mentions`, which must be in text order."""
        self._parse, self._syntax, self._atoms, self._mentions = syntax.parse, syntax, tokens.atoms, mentions
        self._edges = tokens.sentence_edges.tolist()
        self._mention_at = {mention.head: index for index, mention in enumerate(mentions)}

    def resolve(self) -> tuple[list[int], dict[int, int]]:
        """Return the index of each mention's first mention, and the token of each pronoun's noun that is no mention."""
        first, unmarked = self._noun_clusters(), {}
        for token, referent in self._resolve_pronouns(first).items():
            if token in self._mention_at and referent in self._mention_at:
                first[self._mention_at[token]] = first[self._mention_at[referent]]
            elif self._is_noun(referent):
                unmarked[token] = referent
        return first, unmarked

    def _noun_clusters(self) -> list[int]:
        first = list(range(len(self._mentions)))
        with_phrase: dict[tuple, int] = {}
        people: dict[str, set[int]] = defaultdict(set)  # clusters, by their first and last names
        for index, mention in enumerate(self._mentions):
            if self._parse.upos[mention.head] == "PRON":
                continue
            phrase = self._noun_phrase(mention)
            key = tuple(word for word in phrase if word != "the")
            is_personal_name = mention.is_person and self._parse.upos[mention.head] == "PROPN"
            if is_personal_name and len(phrase) == 1 and len(people[phrase[0]]) == 1:
                (first[index],) = people[phrase[0]]
            elif phrase[0] not in _INDEFINITE and self._mentions[with_phrase.get(key, index)].head != mention.head:
                first[index] = with_phrase.get(key, index)
            with_phrase.setdefault(key, first[index])
            name = self._words(mention.start, mention.end)
            for part in (name[0], name[-1]) if is_personal_name and len(name) > 1 else ():
                people[part].add(first[index])
        return first

    def _noun_phrase(self, mention: Mention) -> list[str]:
        """Return the words that tell a mention from others with its head: "the mayor of Tarvin", "three soldiers"."""
        parse, syntax, start, end = self._parse, self._syntax, mention.start, mention.end
        is_name = parse.upos[mention.head] == "PROPN"
        for child in syntax.children[mention.head]:
            relation = parse.deprel[child].partition(":")[0]
            if is_name:
                belongs = relation in ("compound", "flat", "nummod") or syntax.edge[child] == "nmod:of"
            else:
                belongs = relation in ("compound", "flat", "nummod", "det", "amod", "nmod", "acl", "appos")
            if belongs:
                start, end = min(start, syntax.subtree_start[child]), max(end, syntax.subtree_end[child])
        return self._words(start, end)

    def _words(self, start: int, end: int) -> list[str]:
        return [word.lower() for word in self._parse.word[start:end]]

    def _resolve_pronouns(self, first_of_cluster: list[int]) -> dict[int, int]:
        """Return the head of the noun that each resolvable pronoun refers to, by the pronoun's token."""
        referents: dict[int, int] = {}

        def entity_of(token: int) -> int:
            token = referents.get(token, token)
            return (
                self._mentions[first_of_cluster[self._mention_at[token]]].head if token in self._mention_at else token
            )

        for token, word in enumerate(self._parse.word):
            if self._parse.upos[token] != "PRON" or self._parse.deprel[token] == "expl":
                continue
            candidates = self._modified_noun(token) if word.lower() in _RELATIVE else self._candidates(token)
            if len({entity_of(candidate) for candidate in candidates}) == 1 and not self._is_group(candidates[0]):
                referents[token] = referents.get(candidates[0], candidates[0])
        return referents

    def _modified_noun(self, pronoun: int) -> list[int]:
        """Return the noun of a relative clause, if the tree and the word order agree on it."""
        verb = self._parse.head[pronoun]
        if verb < 0 or self._parse.deprel[verb] != "acl:relcl" or not 0 <= (noun := self._parse.head[verb]) < pronoun:
            return []
        return [] if any(map(self._is_noun, range(noun + 1, pronoun))) else [noun]

    def _candidates(self, pronoun: int) -> list[int]:
        """Return the nouns and pronouns that agree with a pronoun, from the nearest sentences that have any."""
        if not (kind := _THIRD_PERSON.get(self._parse.word[pronoun].lower())):
            return []
        if (subject := self._binding_subject(pronoun)) is not None and self._agrees(kind, subject):
            return [subject]
        sentence = self._parse.sentence[pronoun]
        # "Police said they were arrested" shows that a plural in the pronoun's own sentence is weak evidence.
        for back in range(kind == "they", _SENTENCES_BACK + 1):
            window = [
                token
                for token in range(self._edges[max(sentence - back, 0)], pronoun)
                if not self._share_a_verb(token, pronoun) and self._syntax.edge[token] != "nmod:of"
            ]
            candidates = [token for token in window if self._agrees(kind, token)]
            if any(self._parse.deprel[token].startswith(_SALIENT if back else "nsubj") for token in candidates):
                return [] if kind == "they" and any(map(self._is_collective_subject, window)) else candidates
            if candidates and back:
                break
        return []

    def _is_collective_subject(self, token: int) -> bool:
        """Tell whether a singular subject may be meant by "they", as a team or a firm may."""
        flags, supersense = self._atoms[token, table.FLAGS], self._atoms[token, _SUPERSENSE]
        is_collective = supersense == _GROUP or (flags & table.NAME and not flags & table.PERSON)
        return bool(is_collective and flags & table.SUBJECT and not flags & table.PLURAL)

    def _binding_subject(self, pronoun: int) -> int | None:
        """Return the subject that "it" or "he" stands for in "Acme said it had won" and "Acme sold its mill"."""
        parse = self._parse
        head = parse.head[pronoun]
        is_reported = parse.deprel[pronoun] == "nsubj" and parse.deprel[head] == "ccomp" and parse.upos[head] == "VERB"
        is_possessive = parse.deprel[pronoun] == "nmod:poss" and parse.deprel[head] == "obj"
        if not (is_reported or is_possessive) or parse.head[head] < 0:
            return None
        subjects = (token for token in self._syntax.children[parse.head[head]] if parse.deprel[token] == "nsubj")
        return next((token for token in subjects if token < pronoun), None)

    def _share_a_verb(self, token: int, pronoun: int) -> bool:
        """Tell whether the two are arguments of one verb, and so different things, as in "Police arrested them"."""
        parse = self._parse
        return parse.head[token] == parse.head[pronoun] and "sel" not in parse.word[pronoun].lower()

    def _is_noun(self, token: int) -> bool:
        """Tell whether the token heads a noun phrase of its own. "A poet" in "Byron was a poet" is no second thing."""
        parse = self._parse
        is_predicate = any(parse.deprel[child] == "cop" for child in self._syntax.children[token])
        return (
            parse.upos[token] in ("NOUN", "PROPN") and parse.deprel[token] not in _PARTS_OF_A_NOUN and not is_predicate
        )

    def _is_group(self, token: int) -> bool:
        """Tell whether a noun heads a coordination, such as "Smith and Jones", which no one mention stands for."""
        conjuncts = (child for child in self._syntax.children[token] if self._parse.deprel[child] == "conj")
        return any(map(self._is_noun, conjuncts))

    def _agrees(self, kind: str, token: int) -> bool:
        if self._parse.upos[token] == "PRON":
            return _THIRD_PERSON.get(self._parse.word[token].lower()) == kind and self._parse.deprel[token] != "expl"
        if not self._is_noun(token) or self._atoms[token, _SUPERSENSE] == _TIME:
            return False
        flags = self._atoms[token, table.FLAGS]
        if kind == "they":
            return bool(flags & table.PLURAL) or self._is_group(token)
        mention = self._mentions[self._mention_at[token]] if token in self._mention_at else None
        is_person = bool(flags & table.PERSON) or self._parse.lemma[token] == "person"  # WordNet files it elsewhere
        if flags & table.PLURAL:
            return False
        if kind == "it":
            return not is_person
        gender = self._atoms[token, table.GAZETTEER]  # the head of a name is its first word
        may_be_person = is_person or (bool(flags & table.NAME) and (not mention or mention.is_person))
        return may_be_person and gender != _OTHER_GENDER[kind]
