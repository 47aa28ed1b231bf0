"""The documents that the Python API takes and returns."""

import html
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex, cast, overload

from igi.frames import exact_column, frame_documents, typed_frame
from pipeline import documents
from pipeline.corpora.catalogue import KnownCorpus
from pipeline.corpora.loading import CorpusRequest, read_parts
from pipeline.documents import ENTITY, TRIGGER, free_ids
from pipeline.errors import IgiError
from pipeline.events import Event, Mention, Relation, events_of, mentions_of, relations_of
from pipeline.export.flat import flat_columns, flat_rows
from pipeline.formats.rows import distinct_names
from pipeline.incidents.incident import find_incidents
from pipeline.incidents.rows import incident_columns, incident_rows, schema_of
from pipeline.merging import MergedEvent, merged_events_of
from pipeline.report.page import render_page
from pipeline.runtime.files import UTF8, digest
from pipeline.schema import Schema
from pipeline.tables import to_table

if TYPE_CHECKING:
    import pandas

PathLike = str | os.PathLike[str]
_NO_SPANS = "has no spans to give. Pass documents from igi.with_spans or igi.read."


class Document:
    """One text with its annotations: gold, or a model's predictions."""

    def __init__(
        self,
        annotated: documents.Document,
        schema: Schema,
        corpus: KnownCorpus | None = None,
        given: tuple[str, ...] = (),
    ) -> None:
        self._annotated, self._schema, self._corpus, self._given = annotated, schema, corpus, given
        self.doc_id: str = annotated.doc_id
        self._key = annotated.doc_id if annotated.key is None else annotated.key  # for tables, which are joined on it
        self.text: str = annotated.text
        self.part: str = annotated.part  # train, dev or test, where its corpus says so
        self.date: date | None = annotated.date  # on which it was published
        self.metadata: dict[str, Any] = annotated.metadata  # the other columns of its row
        self.events: list[Event] = events_of(annotated)
        self.entities: list[Mention] = mentions_of(annotated)
        self.relations: list[Relation] = relations_of(annotated)

    @cached_property
    def merged_events(self) -> list[MergedEvent]:
        """The real events, each with the fillers of all its mentions."""
        return merged_events_of(self._annotated)

    def to_pandas(self) -> "pandas.DataFrame":
        """Return the annotation table: one row for each entity, trigger, argument and relation."""
        return Documents([self]).to_pandas()

    def events_to_pandas(self, merge: bool = False) -> "pandas.DataFrame":
        """Return a table with a row for each mention of an event, or with `merge` for each real event."""
        return Documents([self]).events_to_pandas(merge)

    def _repr_html_(self) -> str:
        return Documents([self])._repr_html_()

    def __repr__(self) -> str:
        return f"<Document {self.doc_id!r}: {len(self.events)} events, {len(self.entities)} entities>"


class Documents(list[Document]):
    """A list of documents, with the same tables and notebook view as one. Its slices and sums are `Documents` too."""

    def __init__(self, items: Iterable[Document] = (), schema: Schema | None = None) -> None:
        super().__init__(items)
        self._own_schema = schema or Schema()  # gives an empty list its columns

    @overload
    def __getitem__(self, index: SupportsIndex) -> Document: ...

    @overload
    def __getitem__(self, index: slice) -> "Documents": ...

    def __getitem__(self, index: SupportsIndex | slice) -> "Document | Documents":
        if isinstance(index, slice):
            return Documents(super().__getitem__(index), self._own_schema)
        return super().__getitem__(index)

    def __add__(self, other: list[Document]) -> "Documents":  # type: ignore[override]
        return Documents([*self, *other], self._own_schema)

    @property
    def _schema(self) -> Schema:
        schema = self._own_schema
        for other in {id(document._schema): document._schema for document in self}.values():
            schema |= other
        return schema

    def to_pandas(self) -> "pandas.DataFrame":
        """Return the annotation table: one row for each entity, trigger, argument and relation."""
        table = to_table((document._annotated for document in self), self._schema.attributes).to_pandas()
        table = table.astype({"people_count": "Int64"})
        return table.assign(doc_id=self._id_column([len(document._annotated.annotations) for document in self]))

    def events_to_pandas(self, merge: bool = False) -> "pandas.DataFrame":
        """Return a table with a row for each mention of an event, or with `merge` for each real event."""
        import pandas

        schema = self._schema
        columns = flat_columns(schema, merge)
        header = [column.name for column in columns]
        by_document = [list(flat_rows(document._annotated, schema, merge)) for document in self]
        rows, first_carried = [row for rows in by_document for row in rows], len(header) - len(schema.columns)
        table = typed_frame(columns[:first_carried], [row[:first_carried] for row in rows])
        counts = list(map(len, by_document))
        carried = {
            title: _repeated([document.metadata.get(name) for document in self], counts)
            for title, name in zip(header[first_carried:], schema.columns)
        }
        return pandas.concat([table.assign(doc_id=self._id_column(counts)), pandas.DataFrame(carried)], axis=1)

    def incidents(self) -> "pandas.DataFrame":
        """Return a table with a row for each real event, across all the documents, as `igi incidents` writes it."""
        incidents = find_incidents((0, document) for document in self._with_distinct_names())
        schema = self._schema | schema_of(incidents)
        return typed_frame(incident_columns(schema), list(incident_rows(incidents, schema)))

    def _with_distinct_names(self) -> list[documents.Document]:
        ids = distinct_names(document.doc_id for document in self)  # the results of separate calls may share one
        return [replace(document._annotated, doc_id=doc_id) for document, doc_id in zip(self, ids)]

    def _id_column(self, row_counts: list[int]) -> "pandas.Series":
        return _repeated([document._key for document in self], row_counts)

    def _repr_html_(self) -> str:
        annotated = self._with_distinct_names()
        annotations = {"Final": {document.doc_id: document.annotations for document in annotated}}
        view = "Events" if len(self) > 1 else "Sentences"
        page = html.escape(render_page("igi", annotated, annotations, False, schema=self._schema, opens_on=view))
        style = "width: 100%; height: 480px; border: 0"
        return f'<iframe sandbox="allow-scripts allow-downloads" srcdoc="{page}" style="{style}"></iframe>'


def _repeated(values: list[Any], counts: list[int]) -> "pandas.Series":
    """Return a column with each document's value in each of its rows. It has its type even if there are no rows."""
    return exact_column(values).repeat(counts).reset_index(drop=True)


def read(
    paths: PathLike | Iterable[PathLike] = (), format: str = "brat", *, splits: PathLike = "", encoding: str = UTF8
) -> Documents:
    """Read annotated files, folders or archives, with their gold.

    `format` may also be a known corpus, such as `casie`, which needs no path. `splits` is a folder of id lists.
    """
    paths = [paths] if isinstance(paths, str | os.PathLike) else paths
    request = CorpusRequest(format, tuple(str(Path(path).expanduser()) for path in paths), str(splits), encoding)
    gold = read_parts(request).documents
    schema = Schema.of(gold)
    return Documents((Document(document, schema, request.known) for document in gold), schema)


def with_spans(
    text: str, *, entities: Iterable[Sequence[Any]] = (), triggers: Iterable[Sequence[Any]] = (), doc_id: str = ""
) -> Document:
    """Return a document with your own spans, to give to a model.

    A span is `(start, end, type)` or `(start, end, type, id)`. Without a `doc_id`, the text gives the name.
    """
    document = documents.Document(doc_id or digest(text), text)
    spans = [(kind, span) for kind, of_kind in ((ENTITY, entities), (TRIGGER, triggers)) for span in of_kind]
    if wrong := [span for _, span in spans if not _is_span(span, len(text))]:
        raise IgiError(f"{wrong[0]!r:.80} is not (start, end, type) or (start, end, type, id) within the text")
    ids = [str(span[3]) for _, span in spans if span[3:]]
    if repeated := [name for name, count in Counter(ids).items() if count > 1]:
        raise IgiError(f"two spans have the id {repeated[0]}")
    numbers = free_ids(ids)
    for kind, (start, end, label, *name) in spans:
        span_id = str(name[0]) if name else f"{'E' if kind == TRIGGER else 'T'}{next(numbers)}"
        document.add_node(kind, label, int(start), int(end), id=span_id)
    return Document(document, Schema.of([document]))


def _is_span(span: Any, characters: int) -> bool:
    match span:
        case [Integral() as start, Integral() as end, str(), *name]:
            return 0 <= int(start) < int(end) <= characters and len(name) <= 1
    return False


def annotated(given: Document | Iterable[Document]) -> list[documents.Document]:
    """Return the internal documents behind those that `igi.read` or a model gave."""
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if wrong := [item for item in items if not isinstance(item, Document)]:
        raise IgiError(f"expected documents from igi.read, not {type(wrong[0]).__name__}")
    return _with_distinct_ids(item._annotated for item in items if isinstance(item, Document))


def named_texts(texts: Any, needs_spans: bool = False) -> list[documents.Document]:
    """Return texts as documents, each under its own id, its key, its pandas index or its position.

    A lone text is named after its content, so that the results of separate calls can be told apart. With `needs_spans`,
    plain strings and DataFrames are refused, since they cannot hold given spans.
    """
    if isinstance(texts, str | Document):
        texts = {digest(texts): texts} if isinstance(texts, str) else [texts]
    if isinstance(texts, os.PathLike | bytes) or not isinstance(texts, Iterable):
        advice = " Read the file first, or use `igi extract`." * isinstance(texts, os.PathLike)
        raise IgiError(f"expected a text or several, not {type(texts).__name__}.{advice}")
    if hasattr(texts, "columns"):  # a DataFrame
        if needs_spans:
            raise IgiError(f"a DataFrame {_NO_SPANS}")
        return _with_distinct_ids(frame_documents(texts))
    if hasattr(texts, "notna"):  # a Series, in which a missing text is an empty one
        texts = cast("pandas.Series", texts)
        texts = texts.astype(object).where(texts.notna(), "")
    named = []
    for name, text in texts.items() if hasattr(texts, "items") else enumerate(texts):
        if not isinstance(text, str | Document):
            raise IgiError(f"text {name} is {type(text).__name__}, not str")
        if needs_spans and isinstance(text, str):
            raise IgiError(f"text {name} {_NO_SPANS}")
        named.append(text._annotated if isinstance(text, Document) else documents.Document(str(name), text, key=name))
    return _with_distinct_ids(named)


def _with_distinct_ids(texts: Iterable[documents.Document]) -> list[documents.Document]:
    by_id: dict[str, documents.Document] = {}
    for document in texts:
        if document.doc_id in by_id:
            raise IgiError(f"two texts have the id {document.doc_id}, so their results could not be told apart")
        by_id[document.doc_id] = document
    return list(by_id.values())
