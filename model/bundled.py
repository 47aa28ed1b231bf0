"""Opening a model with the event types that `--types` lists. Those may need both bundled models."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from model.explanation.asked import Asked, AskedArc
from model.explanation.result import Explanation
from model.extractor import Extractor, Given
from model.naming import Naming
from model.predicates.event_types import ALL, event_types
from model.storage.saving import GENERAL_FOLDER, PREDICATES_FOLDER, StoredModel
from pipeline.cache.shards import Shard
from pipeline.documents import ENTITY, TRIGGER, Annotation, Document, free_ids
from pipeline.errors import IgiError, unknown
from pipeline.parsing.parse import Parse
from pipeline.runtime.parallel import ONE_PROCESS, Workers
from pipeline.runtime.progress import Progress, silently
from pipeline.schema import Schema

NEWS = "news"  # stands for all types of the general model


def open_model(
    folder: Path, types: str = "", fast: bool = False, parser: str = "", newlines: str = "", work: Path | None = None
) -> Extractor:
    """Open a model folder. `types` lists, with commas, `news`, single types of the general model, files, or `all`."""
    stored = StoredModel.read(folder)
    stored, reading = stored.without_encoder() if fast else stored, (parser, newlines, work)
    known = [NEWS, *stored.description.schema.events] if folder == GENERAL_FOLDER else []
    names, others = _listed(types, known)
    if stored.description.settings.senses:
        return Extractor(stored, event_types(others or [ALL]), *reading)
    if not known:
        if types:
            raise IgiError("--types is for the bundled models. This one has the types that it was trained on.")
        return Extractor(stored, Naming(), *reading)
    if not others:
        return Extractor(stored, _NewsTypes(names or [NEWS], known), *reading)
    own = Extractor(StoredModel.read(PREDICATES_FOLDER), event_types(others), *reading)
    if not names:
        return own
    return _BothModels(own, stored, _NewsTypes(names, known, own.schema.events, own.naming), *reading)


def _listed(types: str, known: list[str]) -> tuple[list[str], list[str]]:
    """Split a value of `--types` into the general model's names, and the rest: `all` and files, which must exist."""
    is_one_file = types not in known and Path(types).expanduser().is_file()  # its name may have a comma
    items = [types] if is_one_file else list(dict.fromkeys(filter(None, map(str.strip, types.split(",")))))
    others = [item for item in items if item not in known]
    for item in others:
        if known and item != ALL and not (Path(item).suffix or Path(item).expanduser().exists()):
            raise unknown("event type", item, [*known, ALL])
    return [item for item in items if item in known], others


class _NewsTypes(Naming):
    """Keeps the general model's events of some types. A type of the user's own replaces one of the same name."""

    is_for_english = True

    def __init__(self, names: list[str], known: list[str], replaced: Iterable[str] = (), own: Naming | None = None):
        self._kept = {*(known if NEWS in names else names)} - {*replaced}
        self.sources = [*names, *(own.sources if own else ())]
        self.key = " ".join([*sorted(self._kept), own.key if own else ""])

    def schema(self, of_model: Schema) -> Schema:
        return replace(of_model, events={name: roles for name, roles in of_model.events.items() if name in self._kept})

    def __call__(self, predicted: Document) -> Document:
        rows = predicted.annotations
        kept = [row for row in rows if row.kind == ENTITY or (row.parent_label or row.label) in self._kept]
        return replace(predicted, annotations=kept)


class _BothModels(Extractor):
    """The general model, with the events of the user's own types from the predicates model beside its own."""

    def __init__(
        self, own: Extractor, stored: StoredModel, naming: Naming, parser: str, newlines: str, work: Path | None
    ) -> None:
        super().__init__(stored, naming, parser, newlines, work)
        self._own = own
        self.schema |= own.schema
        self.resolve_values("")
        naming.is_open_ended, naming.takes_given = own.naming.is_open_ended, False

    def extract(
        self,
        inputs: Iterable[Document],
        given: Given = (),
        workers: Workers = ONE_PROCESS,
        progress: Progress = silently,
    ) -> Iterator[Document]:
        general = super().extract(inputs, given, workers, progress)
        return map(self.add_values, map(_joined, general, self._own.extract(inputs, given, workers, progress)))

    def extract_with_parses(
        self, inputs: Sequence[Document], given: Given, workers: Workers, progress: Progress
    ) -> list[tuple[Document, Parse]]:
        general, own = super().extract_with_parses(inputs, given, workers, progress), self._own.extract(inputs)
        return [(_joined(first, second), parse) for (first, parse), second in zip(general, own)]

    def explain(self, document: Document, given: Given, asked: Sequence[Asked]) -> tuple[Document, list[Explanation]]:
        (general, of_general), (own, of_own) = super().explain(document, given, []), self._own.explain(document, (), [])
        explanations = [] if asked else [*of_general, *of_own]
        triggers = {(row.start, row.end, label) for row in own.of_kind(TRIGGER) for label in (row.label, "")}
        for question in asked:
            node = question.parent if isinstance(question, AskedArc) else question
            is_own = (node.start, node.end, node.label) in triggers or node.label in self._own.schema.events
            explain = self._own.explain if is_own else super().explain
            explanations += explain(document, given, [question])[1]
        return _joined(general, own), explanations

    def cached_files(self, shard: Shard, given: Given) -> list[Path]:
        return [*super().cached_files(shard, given), *self._own.cached_files(shard, given)]


def _joined(general: Document, own: Document) -> Document:
    """Return the general model's result with the other's events and fillers. A span that both have is one mention."""
    mentions = {(row.start, row.end): row for row in general.of_kind(ENTITY)}
    fillers, numbers = {row.filler_id for row in own.annotations}, free_ids(row.id for row in general.annotations)
    nodes: dict[str | None, Annotation] = {}
    added = []
    for row in own.annotations:
        if row.kind == ENTITY and (row.start, row.end) in mentions:
            nodes[row.id] = mentions[row.start, row.end]
        elif row.kind == TRIGGER or row.id in fillers - {None}:
            name = f"{'E' if row.kind == TRIGGER else 'T'}{next(numbers)}"
            nodes[row.id] = replace(row, id=name, cluster=name)
            added.append(nodes[row.id])
    arcs = (row for row in own.annotations if not row.is_node)
    added += (replace(arc, parent_id=nodes[arc.parent_id].id, filler_id=nodes[arc.filler_id].id) for arc in arcs)
    rows = sorted([*general.annotations, *added], key=lambda row: (row.sentence, not row.is_node, row.start))
    return replace(general, annotations=rows)
