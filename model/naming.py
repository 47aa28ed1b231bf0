"""What a model's predictions are called in its results, and in explanations of them."""

from collections.abc import Callable, Sequence
from functools import partial

from features.decisions import Arc, Node
from features.labels import Labels
from model.explanation.asked import Asked
from model.explanation.explainer import Explainer
from model.explanation.questions import answer
from model.explanation.result import Explanation
from pipeline.alignment.gold import GIVEN_LEVEL
from pipeline.documents import Document
from pipeline.parsing.parse import Parse
from pipeline.schema import Schema


class Naming:
    """The names of labels in results: those of training. Subclasses choose or rename those of the bundled models."""

    sources: Sequence[str] = ()  # the items of `--types` that give this naming
    key = ""  # changes with whatever changes its results
    is_open_ended = False  # whether only the results tell which event types there are
    is_for_english = False  # whether text in other languages is left out
    takes_given = True  # whether the user may supply spans
    needs_parse = False

    def lists(self, word: str) -> bool:
        """Tell whether a user has named this word as a trigger."""
        return False

    def check(self) -> None:
        """Refuse now what would fail with the first document."""

    def schema(self, of_model: Schema) -> Schema:
        """Return the labels that the renamed results may have, given the model's own."""
        return of_model

    def filler_types(self, labels: Labels) -> set[tuple[str, str]]:
        """Return the pairs of a role and a filler's type, where those types tell which roles have values."""
        return labels.filler_types()

    def __call__(self, predicted: Document, parse: Parse | None) -> Document:
        """Return a model's predictions as the user gets them. There is a parse if it `needs_parse`."""
        return predicted

    def answerer(self, explainer: Explainer, predicted: Document) -> Callable[[Asked], list[Explanation]]:
        """Return the function that answers a question about the renamed predictions."""
        return partial(answer, explainer)

    def explain_all(self, explainer: Explainer, predicted: Document) -> list[Explanation]:
        """Explain every predicted trigger or, if triggers are not predicted, every predicted node and arc."""
        labels = explainer.labels
        decided = [
            decision
            for sentence in explainer.decisions
            for decision in sentence.in_search_order()
            if isinstance(decision, Arc) or decision.level != GIVEN_LEVEL
        ]
        if labels.first_trigger < len(labels.nodes) and "triggers" not in explainer.prepared.given:
            decided = [decision for decision in decided if isinstance(decision, Node) and labels.is_trigger(decision)]
        return list(map(explainer.explain, decided))
