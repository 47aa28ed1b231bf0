"""The feature groups that settings switch by name. Compiled kernels hold their positions."""

from typing import NamedTuple

BASE, LOCAL, GLOBAL = "base", "local", "global"


class Group(NamedTuple):
    """A set of features that is switched, and explained, as one."""

    title: str  # in explanations
    tier: str  # BASE is in every system, LOCAL also in `local` and `igi`, and GLOBAL only in `igi`
    is_in_paper: bool = False


GROUPS = {
    "lexical": Group("The words and their neighbours", BASE, is_in_paper=True),
    "dependencies": Group("The words' place in the syntax", BASE, is_in_paper=True),
    "brown": Group("Words used like these", BASE, is_in_paper=True),
    "gazetteers": Group("Lists of names", BASE, is_in_paper=True),
    "suffixes": Group("Word endings", BASE, is_in_paper=True),
    "frames": Group("FrameNet frames", BASE, is_in_paper=True),
    "phrases": Group("Phrases", BASE, is_in_paper=True),
    "argument_context": Group("The trigger, the filler and their neighbours", BASE, is_in_paper=True),
    "argument_paths": Group("The syntax between trigger and filler", BASE, is_in_paper=True),
    "relation_context": Group("The two mentions and their neighbours", BASE, is_in_paper=True),
    "relation_paths": Group("The syntax between the two mentions", BASE, is_in_paper=True),
    "structures": Group("The construction that joins the mentions", BASE, is_in_paper=True),
    "previous_type": Group("The mention just before", BASE, is_in_paper=True),
    "type_bigrams": Group("The node before", BASE, is_in_paper=True),
    "consistency": Group("Like nodes in the sentence", BASE, is_in_paper=True),
    "trigger_pairs": Group("Other triggers in the sentence", BASE, is_in_paper=True),
    "role_sharing": Group("The event's other arguments", BASE, is_in_paper=True),
    "mention_sharing": Group("The filler's other events", BASE, is_in_paper=True),
    "triangles": Group("Other relations of these mentions", BASE, is_in_paper=True),
    "parallel_relations": Group("Relations of coordinated mentions", BASE, is_in_paper=True),
    "joint": Group("Relations and arguments together", BASE, is_in_paper=True),
    "hidden_units": Group("Related triggers in the training set", LOCAL, is_in_paper=True),
    "known_graphs": Group("Syntax seen in the training set", LOCAL, is_in_paper=True),
    "graphs_for_triggers": Group("Known syntax to a mention of the last pass", GLOBAL, is_in_paper=True),
    "document_types": Group("Events elsewhere in the document", GLOBAL, is_in_paper=True),
    "equal_lemmas": Group("The same word elsewhere in the document", GLOBAL, is_in_paper=True),
    "coreferent_arguments": Group("The filler's roles elsewhere in the document", GLOBAL, is_in_paper=True),
    "double_triggers": Group("Two events on one span", BASE),
    "vectors": Group("Words of similar meaning", BASE),
    "edges": Group("The span's edges", BASE),
    "ngrams": Group("Parts of the words", BASE),
    "topic": Group("The topic of the sentence and the document", BASE),
    "argument_detail": Group("Voice, prepositions and the words between", BASE),
    "similar_triggers": Group("Similar triggers elsewhere in the document", GLOBAL),
    "repeated_mentions": Group("The same mention elsewhere in the document", GLOBAL),
    "neighbours": Group("Events in the neighbouring sentences", GLOBAL),
    "sentence_context": Group("The last pass over this sentence", GLOBAL),
    "encoder": Group("The encoder", BASE),
    "layers": Group("The spans that overlap it, and those of lower levels", BASE),
    "tallies": Group("How often the word was taken, and passed over, elsewhere", GLOBAL),
    "abbreviations": Group("What the abbreviation stands for", GLOBAL),
    "propbank": Group("What PropBank knows of the word", BASE),
}
