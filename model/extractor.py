"""Extracting, evaluating and explaining with a model. The Python API, the commands and the tasks all come here."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple, replace
from functools import cache, cached_property, lru_cache, partial
from itertools import chain, repeat, tee
from operator import itemgetter
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple, Self

import pyarrow as pa

from features.tokens.lexicons import LEXICON_FILES
from features.tokens.precompute import precompute
from model.encoder import encoder_downloads, workers_for
from model.explanation.asked import Asked
from model.explanation.explainer import Explainer
from model.explanation.questions import why_unreachable
from model.explanation.result import Explanation
from model.naming import Naming
from model.prepared import Prepared
from model.storage.saving import DESCRIPTION, GENERAL_FOLDER, PREDICATES_FOLDER, Description, StoredModel
from model.trained import Model
from pipeline.cache import workdir
from pipeline.cache.sealed import is_whole, sealed_folder
from pipeline.cache.shards import Shard, cached, cached_map
from pipeline.cache.versioning import code_version
from pipeline.documents import Annotation, Document, text_digest
from pipeline.english.language import is_plainly_not_english
from pipeline.errors import IgiError, some
from pipeline.evaluation.honesty import marked_as_seen, scorable_documents
from pipeline.evaluation.scoring import Annotations, with_sentences
from pipeline.given import as_input, check_given, without_predictions
from pipeline.parsing.packages import ParserPackage, find_parser, parser_downloads
from pipeline.parsing.parse import Parse
from pipeline.parsing.parser import PARSE_CODE
from pipeline.runtime.files import digest
from pipeline.runtime.home import Download, ensure
from pipeline.runtime.parallel import ONE_PROCESS, Workers
from pipeline.runtime.progress import Progress, silently
from pipeline.tables import attribute_names, by_id, from_table, to_table
from pipeline.values.step import AddValues
from pipeline.values.types import ValueTypes

log = logging.getLogger("igi")
Result = tuple[Document, Any]  # with its parse, where that is asked for
Given = tuple[str, ...]  # the kinds of span that the user supplies
_CODE = ("model.extractor", *PARSE_CODE, *LEXICON_FILES)
IN_USE = RLock()  # all models of a process share one parser
if hasattr(os, "register_at_fork"):  # a fork waits for the current shard, so that the child's parser is idle
    os.register_at_fork(before=IN_USE.acquire, after_in_parent=IN_USE.release, after_in_child=IN_USE.release)


class Evaluation(NamedTuple):
    """Gold and predictions, ready for the scorer."""

    gold: Annotations
    predicted: Annotations
    note: str  # on the documents that are left out


class Extractor:
    """A model with its parser. With a work folder, it caches parses and predictions there, shard by shard.

    `parser` says where the model's own parser is now, if it has moved.
    The weights are loaded only when there is something to compute.
    """

    def __init__(
        self,
        stored: StoredModel,
        naming: Naming | None = None,
        parser: str = "",
        newlines: str = "",
        work: Path | None = None,
    ) -> None:
        self.stored, self.work, self.moved_parser = stored, work, parser
        self.settings = stored.description.settings.changed({"newlines": newlines} if newlines else {})
        self.parser = self.settings.parser(_own_parser(stored, parser), work)
        self.rename(naming or Naming())

    @property
    def members(self) -> list["Extractor"]:
        """The single models that run for it."""
        return [self]

    @property
    def named_folders(self) -> list[Path]:
        """The folders that `--model` must name to open it again. The predicates model comes with a types file."""
        has_general = any(member.stored.folder == GENERAL_FOLDER for member in self.members)
        named = (
            own
            for own in self.members
            if own.stored.folder != PREDICATES_FOLDER or (own.naming.sources and not has_general)
        )
        return [member.stored.folder for member in named]

    def rename(self, naming: Naming) -> Self:
        """Choose what the predictions are called."""
        self.naming, self.schema = naming, naming.schema(self.stored.description.schema)
        self.resolve_values("")
        return self

    def resolve_values(self, typed: str) -> None:
        """Choose the roles and mention types that have values, with a setting such as `time=When`, or "" as usual."""
        types = ValueTypes.parse(typed, self.schema)
        pairs = {pair for own in self.members for pair in own.naming.filler_types(own.stored.description.labels)}
        self.add_values = AddValues(types, types.roles(self.schema, pairs))
        self.schema = replace(self.schema, value_roles=self.add_values.roles)

    def __reduce__(self) -> tuple[Any, ...]:
        """Send a worker only the path of the model's copy in the work folder."""
        return _shared_extractor, (self._copy, self.moved_parser, self.settings.newlines, self.work)

    @cached_property
    def model(self) -> Model:
        """The loaded model."""
        return self.stored.load()

    def given_in_use(self, wanted: str | Iterable[str] | None) -> Given:
        """Return the kinds of span to take from the input: those wanted, or else those of training."""
        if (given := self.settings.given_in_use(wanted)) and not self.naming.takes_given:
            raise IgiError("a types file and --types all cannot be given spans. Train a model on them, with --given.")
        return given

    def inputs(self, documents: Iterable[Document], given: Given) -> list[Document]:
        """Return the documents with no annotation but the given spans."""
        return [as_input(document, given, self.settings.adaptation) for document in documents]

    def extract(
        self,
        inputs: Iterable[Document],
        given: Given = (),
        workers: Workers = ONE_PROCESS,
        progress: Progress = silently,
    ) -> Iterator[Document]:
        """Return each input with the model's predictions. With a work folder, `inputs` is read several times."""
        return (result for result, _ in self._run(inputs, given, False, workers, progress))

    def extract_with_parses(
        self, inputs: Sequence[Document], given: Given, workers: Workers, progress: Progress
    ) -> list[tuple[Document, Parse]]:
        """Return each input with the model's predictions, paired with its parse."""
        return list(self._run(inputs, given, True, workers, progress)) if inputs else []

    def evaluate(
        self,
        gold: Sequence[Document],
        given: Given,
        anyway: bool,
        where: str,
        workers: Workers = ONE_PROCESS,
        progress: Progress = silently,
    ) -> Evaluation:
        """Predict the gold documents that are fair to score, or with `anyway` all. `where` names them in messages."""
        abouts = [member.stored.description for member in self.members]
        if any(about.format == 1 for about in abouts):
            log.warning("A model of format 1 does not record its training texts, so they cannot be left out.")
        trained_on, tuned_on = (
            {text for about in abouts for text in getattr(about, name)} for name in ("trained_on", "tuned_on")
        )
        gold = marked_as_seen(list(map(self.settings.adaptation, gold)), trained_on, tuned_on)
        gold, note = scorable_documents(gold, where, anyway)
        check_given(inputs := self.inputs(gold, given), given, where)
        predicted, parses = zip(*self.extract_with_parses(inputs, given, workers, progress))
        return Evaluation(by_id(map(with_sentences, gold, parses)), by_id(predicted), note)

    def explain(self, document: Document, given: Given, asked: Sequence[Asked]) -> tuple[Document, list[Explanation]]:
        """Return the predictions for a document, and the explanations of what is asked, or else of all its events."""
        with IN_USE:
            (text,) = self.inputs([without_predictions(document)], given)
            explainer = Explainer(self.model.decoder, self.prepare(text, given), self.model.steps)
            predicted = self.model.describe(explainer.prepared, explainer.decisions)
            named = self.naming(predicted, explainer.prepared.parse)
            if not asked:
                return named, self.naming.explain_all(explainer, predicted)
            if not (reachable := [question for question in asked if not why_unreachable(explainer, question)]):
                raise IgiError(f"{document.doc_id}: {why_unreachable(explainer, asked[0])}")
            answer = self.naming.answerer(explainer, predicted)
            return named, [explanation for question in reachable for explanation in answer(question)]

    def named_prediction(self, document: Document) -> Document:
        """Return the result that `explain` would, with nothing given and nothing explained."""
        with IN_USE:
            (text,) = self.inputs([without_predictions(document)], ())
            prepared = self.prepare(text)
            return self.naming(self.model.predict(prepared), prepared.parse)

    def predict(self, document: Document, given: Given = (), parse: Parse | None = None) -> Document:
        """Return one document with the model's own predictions, neither cached nor renamed."""
        return self.model.predict(self.prepare(document, given, parse))

    def prepare(self, document: Document, given: Given = (), parse: Parse | None = None) -> Prepared:
        """Compute all that the search reads of a document: its parse, its token table and the encoder's scores."""
        parse = self.parser.parse(document) if parse is None else parse
        prepared = Prepared(document, parse, precompute(parse), given=given)
        return self.model.encoder.read(prepared) if self.model.encoder else prepared

    def cache_key(self, given: Given) -> str:
        """Return a key of everything that predictions depend on, other than the texts."""
        return digest(self._model_key, self.settings.newlines, given, self.parser.package.key, code_version(*_CODE))

    def cached_files(self, shard: Shard, given: Given) -> list[Path]:
        """Return the paths of the model's copy, the predictions and the parses that are cached for a shard."""
        return [self._copy, self._path(given, shard), *self.parser.cached_files(shard)]

    @cached_property
    def _model_key(self) -> str:
        return digest(self.stored.files[DESCRIPTION])

    @property
    def _copy(self) -> Path:
        """Where workers find the model, since the user's folder may be retrained at any moment."""
        return Path(self.work or "", "model-copy", self._model_key)

    def _path(self, given: Given, shard: Shard) -> Path:
        contents = digest(list(map(content_key, shard)))
        return Path(self.work or "", "extract", self.cache_key(given), f"{contents}.parquet")

    def _run(
        self, inputs: Iterable[Document], given: Given, with_parses: bool, workers: Workers, progress: Progress
    ) -> Iterator[Result]:
        """Run all members on each shard, and finish their results."""
        members = self.members
        predict = partial(_predict, members, given, with_parses or any(own.naming.needs_parse for own in members))
        files_of = None
        if self.work:
            workdir.enter(self.work)
            workdir.announce(self.work)
            for member in (member for member in members if not is_whole(member._copy)):
                with sealed_folder(member._copy) as draft:
                    member.stored.write(draft)
            if (extracting := workers_for(any(own.stored.description.encoder for own in members), workers)) != workers:
                # One process has the GPU, but all cores can parse for it.
                cached_map(self.parser.parse_shard, inputs, self.parser.cached_files, workers, progress, "Parse")
            workers, files_of = extracting, lambda shard: [member._path(given, shard) for member in members]
        shards = cached_map(predict, inputs, files_of, workers if self.work else ONE_PROCESS, progress, "Extract")
        copies = tee(chain.from_iterable(shards), len(members))
        streams = (map(itemgetter(number), copy) for number, copy in enumerate(copies))
        return ((self.add_values(result), parse) for result, parse in self.finished(streams))

    def finished(self, streams: Iterator[Iterator[Result]]) -> Iterator[Result]:
        """Take a stream of predictions for each member. Name them, and mark the texts that the model has seen."""
        seen, left_out = {*self.stored.description.trained_on, *self.stored.description.tuned_on}, []

        def finish(results: Iterator[Result]) -> Iterator[Result]:
            for result, parse in results:
                if self.naming.is_for_english and is_plainly_not_english(result.text):
                    left_out.append(result.doc_id)
                    result = replace(result, annotations=[])
                else:
                    with IN_USE:
                        result = self.naming(result, parse)
                yield replace(result, was_trained_on=text_digest(result) in seen), parse
            if left_out:
                log.warning("Not English, so left out: %d of the documents (%s)", len(left_out), some(left_out, 20))

        return finish(next(streams))

    def _predictions(self, given: Given, shard: Shard, parses: Callable[[], list[Parse]]) -> Iterator[Document]:
        def compute() -> list[list[Annotation]]:
            return [self.predict(text, given, parse).annotations for text, parse in zip(shard, parses())]

        def read(table: pa.Table) -> list[list[Annotation]]:
            rows = from_table(table, "the cache")
            return [rows.get(str(number), []) for number in range(len(shard))]

        predictions = cached(self.work and self._path(given, shard), compute, _numbered_table, read)
        return (replace(text, annotations=rows, is_model_labelled=True) for text, rows in zip(shard, predictions))


def _predict(members: list[Extractor], given: Given, with_parses: bool, shard: Shard) -> list[tuple[Result, ...]]:
    """Return each member's result for each text. Members that cut text alike share its parse."""
    parsers = [member.parser for member in members]
    parses = [cache(partial(parser.parse_shard, shard)) for parser in parsers]
    with IN_USE:
        results = []
        for member in members:
            own = parses[parsers.index(member.parser)]
            results.append(zip(member._predictions(given, shard, own), own() if with_parses else repeat(None)))
        return list(zip(*results))


@lru_cache(maxsize=4)
def _shared_extractor(folder: Path, *reading: Any) -> Extractor:
    """Open a model once in each worker. Its copy never changes."""
    return Extractor(StoredModel.read(folder), None, *reading)


def content_key(document: Document) -> str:
    """Return a key of the parts of a document that its predictions depend on: its text and its given spans."""
    given = list(map(astuple, document.annotations))
    return digest(document.text, document.regions, document.hidden, document.escaped, given)


def _numbered_table(predictions: list[list[Annotation]]) -> pa.Table:
    """Return an annotation table whose documents are numbered, so that equal texts under other ids find it."""
    documents = [Document(str(number), "", rows) for number, rows in enumerate(predictions)]
    return to_table(documents, attribute_names(documents))


def model_downloads(about: Description, parser: str = "") -> list[Download]:
    """Return the parser and encoder downloads that a model needs, in the versions that it was trained with."""
    encoder = encoder_downloads(about.encoder.get("name", ""), about.encoder.get("revision"))
    return parser_downloads(parser or about.parser["name"], about.parser) + encoder


def _own_parser(stored: StoredModel, moved_to: str) -> ParserPackage:
    """Return the parser that a model was trained with. `moved_to` may say where it is now, but cannot replace it."""
    recorded = stored.description.parser
    ensure(model_downloads(stored.description, moved_to))
    if not (package := find_parser(moved_to or recorded["name"], recorded)).is_recorded_in(recorded):
        raise IgiError(
            f"{stored.folder} was trained with the parser {recorded['name']}, and the models in {package.folder} "
            "differ. Name a copy of that parser with --parser, or train again."
        )
    return package
