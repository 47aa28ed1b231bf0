"""Predictions as a BioNLP shared task's scorer takes them: complete events, and no equivalences."""

from collections import Counter, defaultdict
from dataclasses import replace

from pipeline.documents import ARGUMENT, TRIGGER, Annotation, Document, clusters_of, without_nodes
from pipeline.schema import Schema

# The Genia task defines each of these with a Theme. Its scorer never returns from a nested one that has none.
_GENIA_TYPES = frozenset({
    "Gene_expression", "Transcription", "Protein_catabolism", "Phosphorylation", "Localization", "Binding",
    "Regulation", "Positive_regulation", "Negative_regulation",
    "Protein_modification", "Ubiquitination", "Acetylation", "Deacetylation",
})  # fmt: skip


class Answers:
    """Cuts predictions down to what a BioNLP shared task's scorer accepts, and counts what it leaves out."""

    def __init__(self, predictions: list[Document], schema: Schema) -> None:
        """Decide what each type requires. Older models and converted predictions do not say, so a weaker rule does."""
        self.losses: Counter[str] = Counter()
        self._required = schema.required_roles
        if not self._required and schema.events.keys() <= _GENIA_TYPES:
            self._required = {name: ["Theme"] for name in schema.events}
        self._needs_argument = set() if self._required else schema.events.keys() - _usually_bare(predictions)

    def of(self, document: Document) -> Document:
        """Return the document without its clusters, its incomplete events, and the arcs of those."""
        incomplete = self._incomplete(document)
        rows = without_nodes(document.annotations, incomplete)
        self.losses["events that lack a required role"] += len(incomplete)
        self.losses["predicted equivalences"] += len(clusters_of(rows))
        return replace(document, annotations=[replace(row, cluster=None) for row in rows])

    def _incomplete(self, document: Document) -> set[str | None]:
        """Return the ids of the events that lack a required role, or lose one when such an event goes."""
        types = {row.id: row.label for row in document.of_kind(TRIGGER)}
        roles: dict[str | None, Counter[str]] = defaultdict(Counter)
        arcs_to: dict[str | None, list[Annotation]] = defaultdict(list)
        for arc in document.of_kind(ARGUMENT):
            roles[arc.parent_id][arc.label] += 1
            arcs_to[arc.filler_id].append(arc)

        def is_complete(event: str | None) -> bool:
            is_nested_or_emptied = bool(arcs_to[event] or roles[event])
            if types[event] in self._needs_argument and is_nested_or_emptied:
                return roles[event].total() > 0
            return all(roles[event][role] for role in self._required.get(types[event], ()))

        incomplete: set[str | None] = set()
        unchecked = list(types)
        while unchecked:
            if (event := unchecked.pop()) not in incomplete and not is_complete(event):
                incomplete.add(event)
                for arc in arcs_to[event]:
                    roles[arc.parent_id][arc.label] -= 1
                    unchecked.append(arc.parent_id)
        return incomplete


def _usually_bare(documents: list[Document]) -> set[str]:
    """Return the types, such as that of "angiogenesis", whose events clearly more often have no argument than any."""
    surplus: Counter[str] = Counter()
    for document in documents:
        with_arguments = {arc.parent_id for arc in document.of_kind(ARGUMENT)}
        for trigger in document.of_kind(TRIGGER):
            surplus[trigger.label] += -1 if trigger.id in with_arguments else 1
    return {name for name, count in surplus.items() if count > 1}
