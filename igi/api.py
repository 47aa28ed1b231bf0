"""The Python API: training, opening and using a model. It needs no Luigi and no work folder."""

import datetime
import logging
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack, overload

from igi.documents import Document, Documents, PathLike, annotated, named_texts, read, with_spans
from model.bundled import open_models
from model.explanation.asked import AskedArc, AskedNode
from model.explanation.result import Explanation
from model.extractor import IN_USE, Extractor
from model.own_types import checked_types, has_labels, with_labels, with_own_types, without_labels
from model.predicates.event_types import ALL, event_types
from model.recipes import settings_for
from model.storage.saving import MODEL_KIND, StoredModel, model_folder
from model.training.fit import fit
from model.unlearned import unlearned_warnings
from pipeline import documents
from pipeline.corpora.catalogue import KnownCorpus
from pipeline.corpora.loading import training_parts
from pipeline.corpora.splits import DEV, TEST, TRAIN, Parts, own_split
from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER
from pipeline.errors import IgiError, some
from pipeline.evaluation.measures import Scores, of_model, with_intervals
from pipeline.evaluation.scoring import OVERLAP_METRICS
from pipeline.events import Argument, Event, Mention, Relation, Span
from pipeline.filtering import Filter
from pipeline.given import check_given
from pipeline.merging import Filler, MergedEvent
from pipeline.parsing.packages import COMPACT, find_parser
from pipeline.report.summary import score_line
from pipeline.runtime.outputs import Output
from pipeline.runtime.parallel import Workers
from pipeline.runtime.progress import Progress, silently, with_a_bar
from pipeline.schema import TIME, Schema
from pipeline.values.publication import Dating

if TYPE_CHECKING:
    import pandas

__all__ = [
    "Argument", "Document", "Documents", "Event", "Explanation", "Filler", "IgiError", "Mention", "MergedEvent",
    "Model", "Relation", "Span", "load", "read", "train", "with_spans",
]  # fmt: skip
_FEWEST_FOR_A_BAR = 20  # documents
Texts = Mapping[str, str] | Iterable[str] | Iterable[Document]
Where = str | Iterable[str]
Names = str | Iterable[str]


class _Options(TypedDict, total=False):
    given: Names
    min_confidence: float
    where: Where
    date: str | datetime.date
    date_column: str
    date_order: str


class Model:
    """A trained model, from `igi.load` or `igi.train`. Calling it is the same as `extract`."""

    def __init__(self, extractor: Extractor) -> None:
        self._extractor = extractor

    @overload
    def extract(self, texts: str | Document, **options: Unpack[_Options]) -> Document: ...  # type: ignore[overload-overlap]

    @overload
    def extract(self, texts: Texts, **options: Unpack[_Options]) -> Documents: ...

    def extract(
        self,
        texts: str | Document | Texts,
        *,
        given: Names = (),
        min_confidence: float = 0,
        where: Where = (),
        date: str | datetime.date = "",
        date_column: str = "",
        date_order: str = "",
    ) -> Document | Documents:
        """Extract the events of one text, as a `Document`, or of several, as `Documents`.

        Their ids are a mapping's keys, a pandas index or their positions. Of a DataFrame, the column `text` is read.
        `where` keeps some events, as in `"event_type=Attack"` or `"polarity!=Negative"`. `given` names the spans to
        take from the documents: `"entities"`, `"triggers"` or both. By default it is as in training. The texts were
        published on `date`, or on the days in a DataFrame's `date_column`, by default `date`.
        """
        extractor, conditions = self._extractor, [where] if isinstance(where, str) else where
        keep = Filter.parse(min_confidence, conditions, extractor.schema)
        in_use = extractor.given_in_use(given)
        inputs = extractor.inputs(named_texts(texts, needs_spans=bool(in_use)), in_use)
        dating = Dating(date_column, str(date or ""), date_order, is_quiet=TIME not in extractor.schema.value_roles)
        inputs = list(map(dating.survey(inputs), inputs))
        schema, results = extractor.schema | Schema.of(inputs), extractor.extract(inputs, in_use, progress=_bar(inputs))
        extracted = Documents((Document(keep(result), schema, given=in_use) for result in results), schema)
        return extracted[0] if isinstance(texts, str | Document) else extracted

    __call__ = extract

    def evaluate(
        self, gold: Document | Iterable[Document], *, given: Names = (), score_anyway: bool = False
    ) -> "pandas.DataFrame":
        """Score the model on documents from `igi.read`, with a row of percentages and counts for each metric.

        Texts that the model trained on, and igi's own unedited predictions, are left out unless `score_anyway` is set.
        """
        import pandas

        in_use = self._extractor.given_in_use(given)
        if not (wanted := annotated(gold)):
            raise IgiError("there are no documents to evaluate on")
        right, predicted, _ = self._extractor.evaluate(wanted, in_use, score_anyway, "evaluate", progress=_bar(wanted))
        scores = of_model(right, predicted) | with_intervals(right, predicted, OVERLAP_METRICS)
        table = pandas.DataFrame.from_dict(scores, orient="index").rename_axis("metric")
        return table.assign(given=",".join(in_use)) if in_use else table

    def explain(self, document: Document, decision: Event | Mention | Argument | Relation) -> Explanation:
        """Explain why the model makes, or misses, one of a document's events, entities, arguments or relations.

        The document may be a result of this model, or gold from `igi.read`. Print the answer, or use `to_pandas()`.
        """
        (text,), asked = annotated(document), _as_question(document, decision)
        _, explanations = self._extractor.explain(text, self._extractor.given_in_use(document._given), [asked])
        return explanations[0]

    def save(self, path: PathLike) -> None:
        """Write the model folder. Like `igi train`, it replaces only an earlier model that igi wrote there."""
        if len(self._extractor.named_folders) > 1:
            raise IgiError("several models cannot be saved as one. Each has its own folder already.")
        output = Output(Path(path).expanduser().absolute(), MODEL_KIND)
        output.check(self._extractor.stored.files)
        with output.replace() as draft:
            self._extractor.stored.write(draft)

    def __repr__(self) -> str:
        schema = self._extractor.schema
        events, entities, roles = map(len, (schema.events, schema.entities, schema.roles))
        return f"<Model: {events} event types, {entities} entity types, {roles} roles>"


def load(
    path: PathLike | Iterable[PathLike] = "",
    *,
    types: PathLike | Iterable[PathLike] = "",
    fast: bool = False,
    parser: str = "",
    newlines: str = "",
    values: str = "",
) -> Model:
    """Open a model folder, a list of several to run side by side, or without one the bundled general model.

    `types` chooses that one's event types: `"news"`, single ones and TOML files, or `"all"` for every predicate.
    `fast` runs an encoder model's perceptron alone. `parser` says where the model's own parser is now, if it has moved.
    `newlines` is `"wrap"` or `"sentence"`, and by default what it was in training. `values` names the roles or
    mention types that are times, places, people or money, as in `"time=When place=Site,Venue"`.
    """
    listed = ",".join(_path(item, "types") for item in (types if isinstance(types, list | tuple) else [types]))
    names = [_path(item, "the model") for item in (path if isinstance(path, list | tuple) else [path])]
    extractor = open_models(list(map(model_folder, names or [""])), listed, fast, parser, newlines)
    extractor.resolve_values(values)
    for member in extractor.members:  # a damaged model or a wrong example is refused now, and not at its first use
        _ = member.model
        member.naming.check()
    return Model(extractor)


def train(
    corpus: Iterable[Document],
    dev: Iterable[Document] | None = None,
    *,
    types: PathLike = "",
    recipe: str = "small-encoder",
    parser: str = COMPACT,
    jobs: int = 0,
    progress: bool | None = None,
    **settings: object,
) -> Model:
    """Train on documents from `igi.read`, and get the model that `igi train` would write.

    Without `dev`, the corpus's own dev part chooses the epoch, or else 15% of its documents do, or below 100 documents
    cross-validation. A test part is never trained on. `types` is a TOML file of event types to start from.
    Further keywords are settings, such as `epochs=10` or `without=["brown"]`. `jobs` is the number of
    processes that parse; 0 is one for each core. Progress is shown in a terminal or a notebook, unless `progress` says.
    """
    corpus = list(corpus) if isinstance(corpus, Iterable) and not isinstance(corpus, str) else [corpus]  # type: ignore[list-item]
    texts = annotated(corpus)
    known = next((document._corpus for document in corpus if document._corpus), KnownCorpus(""))
    chosen = settings_for(recipe, known.settings | {name: _as_typed(value) for name, value in settings.items()})
    file = checked_types(_path(types, "types"), chosen.given) if types else None
    if file and not has_labels(texts):
        return Model(with_own_types(Extractor(without_labels(file))))
    dev_texts = None if dev is None else annotated(dev)
    parts = training_parts(_parts(texts, dev_texts, known, chosen.may_fold), chosen.adaptation, "igi.train")
    check_given(parts[TRAIN], chosen.given, "igi.train")
    show = _progress(progress)

    def say(line: str) -> None:
        if show is not silently:
            print(line, file=sys.stderr)

    def on_epoch(epoch: int, scores: Scores) -> None:
        say(f"Epoch {epoch}, dev: {score_line(scores)}")

    judged = f"with {len(parts[DEV])} for dev" if parts[DEV] else "with dev scores by cross-validation"
    say(f"Training on {len(parts[TRAIN])} documents, {judged}")
    reader = chosen.parser(find_parser(parser))
    with IN_USE:
        fitted = fit(parts[TRAIN], parts[DEV], chosen, reader, Workers(jobs), show, on_epoch)
    stored, scores = StoredModel.of(fitted.model), fitted.dev_scores
    if file:
        stored, scores, _ = with_labels(stored, file, parts[TRAIN], parts[DEV], fitted.held_out)
    say(f"The model that is kept, dev: {score_line(scores)}")
    for warning in unlearned_warnings(fitted.model.unlearned):
        logging.getLogger("igi").warning("%s", warning)
    extractor = Extractor(stored)
    return Model(extractor.rename(event_types([ALL], extractor.parser)) if chosen.senses else with_own_types(extractor))


def _parts(
    texts: list[documents.Document], dev: list[documents.Document] | None, known: KnownCorpus, may_fold: bool
) -> Parts:
    if dev is None:
        return own_split(texts, (TRAIN, DEV), known.dev_share, may_fold)
    if not dev:
        raise IgiError("igi.train: there are no dev documents. Leave `dev` out, and igi chooses them.")
    held_out = {(document.doc_id, document.text) for document in dev}
    if both := [document.doc_id for document in texts if (document.doc_id, document.text) in held_out]:
        raise IgiError(f"these documents are in both the training set and dev: {some(both)}")
    parts = {TRAIN: [document for document in texts if document.part != TEST], DEV: dev}
    return {part: sorted(members, key=lambda document: document.doc_id) for part, members in parts.items()}


def _path(value: object, what: str) -> str:
    if not isinstance(value, str | os.PathLike):
        raise IgiError(f"igi.load takes a path for {what}, not a {type(value).__name__}")
    return os.fspath(value)


def _as_typed(value: object) -> str:
    """Format a setting's value as `--set` takes it."""
    return ",".join(map(str, value)) if isinstance(value, list | tuple | set) else str(value)


def _bar(texts: list[documents.Document]) -> Progress:
    return _progress(None if len(texts) >= _FEWEST_FOR_A_BAR else False)


def _progress(is_wanted: bool | None) -> Progress:
    is_watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
    return with_a_bar if (is_watched if is_wanted is None else is_wanted) else silently


def _as_question(document: Document, decision: object) -> AskedNode | AskedArc:
    def trigger(event: Event) -> AskedNode:
        return AskedNode(event.trigger.start, event.trigger.end, TRIGGER, event.type)

    if isinstance(decision, Event):
        return trigger(decision)
    if isinstance(decision, Mention):
        return AskedNode(decision.start, decision.end, ENTITY, decision.type)
    if isinstance(decision, Relation):
        ends = (AskedNode(end.start, end.end, "", end.type) for end in (decision.arg1, decision.arg2))
        return AskedArc(RELATION, next(ends), next(ends), decision.type)
    for event in document.events if isinstance(decision, Argument) else ():
        for argument in event.arguments:
            if argument is decision:
                kind = TRIGGER if argument.is_event else ENTITY
                filler = AskedNode(argument.start, argument.end, kind, argument.filler_type)
                return AskedArc(ARGUMENT, trigger(event), filler, argument.role)
    raise IgiError(f"expected one of the document's events, entities, arguments or relations, not {decision!r:.80}")
