"""Fired features in plain words. Features whose values mean nothing to a reader get one wording, and so add up."""

import re

from features.decisions import Arc, Decision, Node
from features.dynamic.arcs import CHILD_IS_ITS_PARENT, PARENT_IS_ITS_CHILD, SAME_CHILD, SAME_PARENT
from features.firing import FEATURES
from features.labels import Labels
from features.local.tables import SAME_LEMMA
from features.static.anchors import NESTINGS, STRUCTURES
from features.static.conjunctions import ATOM_NAME, MOST_ATOMS, OUTSIDE, SCOPES
from features.tokens.lexicons import lexicon_relations
from features.tokens.precompute import Precomputer
from features.tokens.table import atom
from model.prepared import Prepared
from pipeline.accelerated.jit import Row
from pipeline.text.readable import wording

_ANCHORS = {
    "token": "it", "head": "its head", "first": "its first word", "last": "its last word", "governor": "its governor",
    "grandparent": "its governor's governor", "common": "the word above both", "sentence": "a word of the sentence",
    "between": "a word between them", "document": "the document", "mention_governor": "the filler's governor",
    **dict.fromkeys(("mention", "mention_first", "mention_last"), "the filler"),
    **dict.fromkeys(("trigger", "trigger_first", "trigger_last"), "the trigger"),
    **dict.fromkeys(("arg1", "arg1_first", "arg1_last"), "the first end"),
    **dict.fromkeys(("arg2", "arg2_first", "arg2_last"), "the second end"),
}  # fmt: skip
_OFFSETS = {
    "-2": "the second word before",
    "-1": "the word before",
    "1": "the word after",
    "2": "the second word after",
}
_LIKE_OTHERS = "is used like certain other words"
_COLUMNS = {
    "word": "is {!r}", "lemma": "is a form of {!r}", "content": "is a form of {!r}", "base": "derives from {!r}",
    "pos": "is tagged {}", "upos": "is tagged {}", "shape": "has the shape {}", "prefix3": "starts with {!r}",
    "suffix3": "ends in {!r}", "suffix4": "ends in {!r}", "ngrams": "holds {!r}", "synset": "has the sense {}",
    "hypernym": "is a kind of {}", "supersense": "is in WordNet's class {}", "frames": "evokes the frame {}",
    "all_frames": "can evoke the frame {}", "gazetteer": "is a listed name ({})", "edge": "depends as {}",
    "deprel": "depends as {}", "marker": "comes after {!r}", "voice": "is {}", "children": "has the dependent {}",
    "child_edges": "has a dependent of the kind {}", "child_tags": "has the dependent {}", "topic": "is about {!r}",
    "predicate": "is in PropBank as {}", "roleset": "has first the sense {}", "functions": "takes the arguments {}",
}  # fmt: skip
_GAPS = (0, 1, 2, 3, "4-7", "8-15", "16-31", "32-63", "64-127", "128+")
_TIMES = ("never", "once", *["2 to 4 times"] * 3, "5 times or more")
# Atoms that are one of a few cases, by their values.
_CASES = {
    "side": ("", "the filler comes first", "the filler comes second", *(f"the filler is {how}" for how in NESTINGS)),
    "nesting": tuple(f"it is {how}" for how in NESTINGS),
    "same_head?": ("with another head", "with the same head"),
    "same_clause": ("", "in different clauses", "in one clause"),
    "overlap": ("", "neither governs", "it governs the filler", "the filler governs it", "they share a phrase"),
    "structure": tuple(f"a {name} construction" for name in STRUCTURES),
    "phrase_fit": ("", "it is inside that", "it starts that", "it ends that", "it is all of that"),
    "distance": ("", *(f"{gap} words apart" for gap in _GAPS)),
    "bilu": ("inside it", "at its start", "at its end", "as its only word"),
    "generality": ("with both types", "with this filler type", "with this event type"),
    "same_type?": ("of another type", "of the same type"),
    "same_role?": ("in another role", "in the same role"),
    "same_clause?": ("in different clauses", "in one clause"),
    "is_trigger?": ("for a mention", "for a trigger"),
    "is_argument?": ("for a relation", "for an argument"),
    "adjacent?": ("apart", "side by side"),
    "times": [f"taken {times}" for times in _TIMES],
    "times_not": [f"passed over {times}" for times in _TIMES],
    "follows?": ("to the left", "to the right"),
}
_ENDS = {
    SAME_PARENT: "from the same node",
    PARENT_IS_ITS_CHILD: "which ends where this starts",
    CHILD_IS_ITS_PARENT: "which starts where this ends",
    SAME_CHILD: "to the same node",
}
# Counts that are stored plus one.
_COUNTS = {
    "length": "{} words long", "pauses": "{} pauses between", "verbs_between": "{} verbs between",
    "path_length": "a path of {} steps", "phrase_height": "{} phrases up",
}  # fmt: skip
_LABELS = {
    "type": "as {}", "role": "as {}", "other.type": "beside {}", "other.role": "beside {}", "third.role": "and {}",
    "trigger.type": "the event is {}", "mention.type": "the filler is {}", "arg1.type": "the first end is {}",
    "arg2.type": "the second end is {}",
}  # fmt: skip
# Atoms whose values are keys. The wording says what they are keys of.
_KEYS = {
    "bias": "how common the label is", "text": "these very words", "mention.text": "the filler's very words",
    "lemmas": "these lemmas", "tags": "this sequence of tags", "shapes": "this sequence of shapes",
    "names": "these listed names", "subtree_fit": "how it fits its head's subtree",
    "words_between": "the words between", "tags_between": "the tags between", "phrase_path": "the phrases between",
}  # fmt: skip
_STRINGS = {"phrase": "its phrase is {}", "common_phrase": "the phrase over both is {}", "relation": "by {}"}
_PLAIN_NAMES = {
    "related hidden unit": "WordNet relates it to a word that triggers only this type",
    "relation to a hidden unit of the type": "WordNet relates it to some word that triggers only this type",
    "known graph": "the training set has this dependency path",
    "known graph to a mention": "the training set has this dependency path to a mention",
    "any known graph to a mention": "the training set has this dependency path to a mention, for any types",
    "rereading": "the type's threshold in a later pass",
    "type bigram": "the node before it",
}


class Wording:
    """Describes the features that fire in one document."""

    def __init__(self, prepared: Prepared, labels: Labels) -> None:
        self._prepared, self._parse, self._labels = prepared, prepared.parse, labels
        self._strings: dict[int, str] = {}
        Precomputer(self.remember)(prepared.parse)
        for name in (SAME_LEMMA, *lexicon_relations(prepared.parse.lemma)):
            self.remember(name)

    def remember(self, text: str) -> int:
        """Return a string's atom, and record the string so that the atom can be put back into words."""
        self._strings[atom(text)] = text
        return atom(text)

    def words(self, node: Node) -> str:
        """Return a node's text, in quotes."""
        return repr(wording(self._prepared.document, *self._parse.characters_of(node.start, node.end)))

    def decision(self, decision: Decision) -> str:
        """Describe a decision, as in `trigger 'strikes' (7:14, Attack)` or `'Rebels' as Attacker of 'strikes'`."""
        if isinstance(decision, Arc):
            name = self._labels.arcs[decision.label].title
            return f"{self.words(decision.child)} as {name} of {self.words(decision.parent)}"
        kind, name, _ = self._labels.nodes[decision.label]
        start, end = self._parse.characters_of(decision.start, decision.end)
        return f"{kind} {self.words(decision)} ({start}:{end}, {name})"

    def feature(self, fired: Row, decision: Decision) -> str:
        """Describe a feature that fired for a decision. A static one omits the label, so rivals' weights net out."""
        feature = FEATURES[fired["feature"]]
        values = [int(fired[f"value{number}"]) for number in range(1, MOST_ATOMS + 1)]
        is_template = feature.name.partition(": ")[0] in SCOPES
        if is_template:  # its values are aligned to the right
            values = values[MOST_ATOMS - len(feature.atoms) :]
        clauses = [
            self._clause(name, value, decision, fired["source"], is_template)
            for name, value in zip(feature.atoms, values)
        ]
        if not is_template:
            clauses.insert(0, _PLAIN_NAMES.get(feature.name, feature.name))
        if isinstance(decision, Arc):
            subject = f"{self.words(decision.parent)} to {self.words(decision.child)}"
        else:
            subject = repr(self._parse.word[fired["token"]]) if fired["token"] >= 0 else self.words(decision)
        return f"{subject}: {', '.join(dict.fromkeys(clauses))}"

    def pair_atom(self, name: str, value: int) -> str:
        """Describe an atom of `features.pairs` and its value: `filler.lemma` gives "the filler's lemma is 'x'"."""
        who, _, what = name.replace("_", " ").rpartition(".")
        subject = f"the {who}'s {what}" if who else what
        if what.startswith("vector"):
            return f"the {who} {_LIKE_OTHERS}"
        if value % 2 or what == "text":
            return f"{subject} is {self._strings[value]!r}" if value in self._strings else subject
        amount = value // 2 - 1
        if re.match("(is|has|same|sentence has|governor is) ", what):
            return f"{f'the {who} ' if who else ''}{what}: {'yes' if amount else 'no'}"
        return f"{subject}: {amount} to {2 * amount - 1}" if amount >= 4 else f"{subject}: {amount}"

    def sentence_at(self, token: int) -> str:
        """Return the text of the sentence that holds a token, or "" for -1."""
        if token < 0:
            return ""
        number = self._parse.sentence[token]
        span = self._parse.characters_of(*self._prepared.tokens.sentence_edges[number : number + 2])
        return wording(self._prepared.document, *span)

    def _clause(self, name: str, value: int, decision: Decision, source: int, is_template: bool) -> str:
        if name in _LABELS:
            labels = self._labels.nodes if name.endswith("type") else self._labels.arcs
            return _LABELS[name].format(labels[value].title)
        if name in _CASES:
            return _CASES[name][value]
        if name in _COUNTS:
            return _COUNTS[name].format(value - 1)
        if name in _KEYS:
            return _KEYS[name]
        if name.startswith("path"):
            # A dynamic feature's path leads to another node of the hypothesis, which the buffer does not record.
            has_ends = source >= 0 or (is_template and isinstance(decision, Arc))
            return self._path(decision, source) if has_ends else "by their dependency path"
        if name in ("count", "level", "ends"):
            return _ENDS[value] if name == "ends" else f"{name} {value}"
        text = self._strings.get(value, "another")
        if not (match := ATOM_NAME.fullmatch(name)):
            return _STRINGS.get(name, "{!r}").format(text)
        who = " ".join(filter(None, (_OFFSETS.get(match["offset"], match["offset"]), _ANCHORS[match["anchor"]])))
        if value == OUTSIDE:
            return f"{who} does not exist"
        return f"{who} {_COLUMNS.get(match['column'], _LIKE_OTHERS).format(text)}"

    def _path(self, decision: Decision, source: int) -> str:
        if isinstance(decision, Arc):
            start, end = decision.parent.head, decision.child.head
        else:
            start, end = decision.head, source
        parse = self._parse
        ups, downs = [start], [end]
        for chain in (ups, downs):
            while parse.head[chain[-1]] >= 0:
                chain.append(parse.head[chain[-1]])
        steps = [f"<{parse.deprel[token]} {parse.word[parse.head[token]]}" for token in ups if token not in downs]
        steps += [f">{parse.deprel[token]} {parse.word[token]}" for token in reversed(downs) if token not in ups]
        return " ".join(["the path", parse.word[start], *steps])
