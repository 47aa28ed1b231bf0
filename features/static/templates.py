"""The static features of the paper's Table 1, and those of the standard recipe, as conjunctions of atoms.

`anchor.atom[offset]` reads a token, and any other name is derived in `anchors.py`. A bag (`children`) or a range
(`between`, `sentence`) fires once for each value, and must come last. Each template has one weight for each label, and
one more that all entities, all triggers or all arcs share: the paper's untyped features.
"""

from features.static.conjunctions import SCOPES, Template

# Joined with the token's place in the segment: first, inside, last, only (BILU), and syntactic head.
TOKEN = {
    "lexical": [
        "bias",
        "token.word",
        "token.lemma",
        "token.base",
        "token.pos",
        "token.shape",
        "token.synset",
        "token.lemma & token.pos",
        "token.word[-1]",
        "token.word[1]",
        "token.word[-2]",
        "token.word[2]",
        "token.word[-1] & token.word",
        "token.word & token.word[1]",
        "token.pos[-1]",
        "token.pos[1]",
        "token.pos[-1] & token.pos",
        "token.pos & token.pos[1]",
    ],
    "dependencies": [
        "token.deprel",
        "governor.lemma",
        "token.deprel & governor.base",
        "token.deprel & governor.pos",
        "token.deprel & token.lemma",
        "token.children",
        "token.child_edges",
        "token.child_tags",
    ],
    "brown": ["token.brown8", "token.brown12", "token.brown"],
    "gazetteers": ["token.gazetteer"],
    "suffixes": ["token.suffix3", "token.suffix4"],
    "frames": ["token.frames"],
    "vectors": [
        "token.vector100",
        "token.vector500",
        "token.vector2500",
        "token.dimensions",
        "token.supersense",
        "token.hypernym",
        "token.all_frames",
        "token.deprel & governor.vector500",
    ],
    "ngrams": ["token.prefix3", "token.ngrams"],
    "edges": [
        "token.shape[-1] & token.shape",
        "token.shape & token.shape[1]",
        "token.brown[-1]",
        "token.brown[1]",
        "token.base & token.child_edges",
        "token.base & governor.base",
        "token.base & token.children",
        "grandparent.base",
    ],
    "propbank": [
        "token.predicate",
        "token.predicate & token.pos",
        "token.predicate & token.supersense",
        "token.predicate & token.deprel",
        "token.roleset",
        "governor.predicate & token.edge",
    ],
}

SEGMENT = {
    "lexical": ["length", "text", "lemmas", "tags", "shapes", "first.word[-1] & last.word[1]"],
    "gazetteers": ["names"],
    "phrases": ["phrase & phrase_fit"],
    "edges": [
        "subtree_fit",
        "subtree_fit & head.upos",
        "first.pos[-1] & first.pos & last.pos & last.pos[1]",
        "first.word & head.lemma",
        "head.lemma & last.word[1]",
        "head.lemma & first.word[-1]",
    ],
}

# Added to every segment of the sentence.
SENTENCE = {
    "topic": ["sentence.content", "document.topic"],
}

# Arcs that leave a trigger.
ARGUMENT = {
    "argument_context": [
        "bias",
        "trigger.type",
        "mention.type",
        "trigger.type & mention.type",
        "trigger.base",
        "trigger.base & mention.type",
        "mention.lemma",
        "mention.text",
        "trigger.type & mention.lemma",
        "trigger.base & mention.lemma",
        "mention_first.word[-1]",
        "mention_last.word[1]",
        "mention_first.word[-2] & mention_first.word[-1]",
        "mention_last.word[1] & mention_last.word[2]",
        "trigger.type & mention_first.word[-1]",
        "mention.deprel",
        "mention.deprel & mention_governor.base",
        "mention.deprel & mention.type & trigger.type",
        "mention.children",
        "side & distance",
        "side & distance & mention.type",
        "side & trigger.type & mention.type",
        "side & trigger.base",
        "side & pauses",
        "overlap & mention.type",
        "words_between",
    ],
    "argument_paths": [
        "path",
        "path & trigger.type",
        "path & mention.type",
        "path & trigger.type & mention.type",
        "path & trigger.base",
        "path_lemmas",
        "path_tags",
        "path_length",
        "path_length & trigger.type & mention.type",
        "same_clause & side",
        "common_phrase & phrase_height",
        "phrase_path",
    ],
    "argument_detail": [
        "path & trigger.pos & trigger.voice",
        "path & trigger.vector500",
        "path_end & mention.type",
        "path_start & side & trigger.pos",
        "path_shape & side",
        "mention.marker & mention.type & side",
        "mention.marker & trigger.base & side",
        "side & trigger.pos & trigger.voice & trigger.type",
        "side & trigger_last.word[1] & trigger.type",
        "common.base & path_shape",
        "side & verbs_between",
        "tags_between & side",
        "mention.vector500",
        "mention.brown12",
        "mention.supersense & trigger.type",
        "side & between.word",
    ],
    "propbank": [
        "trigger.functions",
        "path & trigger.functions",
        "path & trigger.roleset",
        "path & trigger.child_edges",
        "path & trigger.pos & trigger.word[-1]",
        "path & common.base",
        "path & mention.supersense",
        "path & mention.lemma",
        "path & mention.pos & side",
        "path_end & trigger.roleset",
        "path_end & trigger.functions & side",
        "path_shape & trigger.deprel & mention.edge",
        "path_shape & mention.edge & trigger.pos & side",
        "path_shape & mention.edge & trigger.child_edges",
        "side & trigger.roleset & trigger.pos",
        "side & trigger.functions & trigger.pos & trigger.upos[-1]",
        "side & distance & trigger.pos & mention.pos",
        "mention.marker & mention.lemma",
        "mention.marker & mention.supersense",
        "mention.marker & trigger.functions & side",
        "mention.edge & mention.vector500",
        "mention.supersense & trigger.roleset",
        "mention.supersense & trigger.functions & side",
        "mention.vector100 & trigger.vector100 & side",
        "trigger.roleset & trigger.child_edges",
    ],
}

# Arcs that leave an entity.
RELATION = {
    "relation_context": [
        "side",
        "side & arg1.type & arg2.type",
        "arg1.lemma",
        "arg2.lemma",
        "arg1.lemma & arg2.lemma",
        "side & arg1.lemma & arg2.type",
        "side & arg1.type & arg2.lemma",
        "side & arg1_first.word[-1]",
        "side & arg1_last.word[1]",
        "side & arg2_first.word[-1]",
        "side & arg2_last.word[1]",
        "side & distance",
        "side & distance & arg1.type & arg2.type",
        "side & pauses",
        "side & words_between",
        "side & words_between & arg1.type & arg2.type",
        "side & tags_between",
        "side & between.word",
        "overlap & arg1.type & arg2.type",
    ],
    "relation_paths": [
        "path",
        "path & arg1.type & arg2.type",
        "path_lemmas",
        "path_tags",
        "path_length & side",
        "same_clause & side",
        "common_phrase & phrase_height",
        "phrase_path",
    ],
    "structures": ["structure & side", "structure & side & arg1.type & arg2.type"],
}


def templates_of(groups: frozenset[str]) -> list[Template]:
    """Return the templates of these feature groups."""
    return [
        Template(scope, group, text)
        for scope, by_group in zip(SCOPES, (TOKEN, SEGMENT, SENTENCE, ARGUMENT, RELATION), strict=True)
        for group, texts in by_group.items()
        if group in groups
        for text in texts
    ]
