"""The documents that the Python API takes and returns."""

import html
import json
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from pipeline import documents
from pipeline.corpora.catalogue import KnownCorpus
from pipeline.corpora.loading import CorpusRequest, read_parts
from pipeline.documents import ENTITY, TRIGGER, free_ids
from pipeline.errors import IgiError, some
from pipeline.events import Event, Mention, Relation, events_of, mentions_of, relations_of
from pipeline.export.flat import flat_header, flat_rows
from pipeline.formats.rows import plain_name
from pipeline.merging import MergedEvent, merged_events_of
from pipeline.report.page import render_page
from pipeline.runtime.files import UTF8, digest
from pipeline.schema import Schema
from pipeline.tables import to_table

if TYPE_CHECKING:
    import pandas

PathLike = str | os.PathLike[str]


class Document:
    """One text, and its gold or what was found in it."""

    def __init__(
        self,
        annotated: documents.Document,
        schema: Schema,
        corpus: KnownCorpus | None = None,
        given: tuple[str, ...] = (),
    ) -> None:
        self._annotated, self._schema, self._corpus, self._given = annotated, schema, corpus, given
        self.doc_id: str = annotated.doc_id
        self.text: str = annotated.text
        self.part: str = annotated.part  # train, dev or test, where its corpus says so
        self.metadata: dict[str, Any] = annotated.metadata  # the other columns of its row
        self.events: list[Event] = events_of(annotated)
        self.entities: list[Mention] = mentions_of(annotated)
        self.relations: list[Relation] = relations_of(annotated)

    @cached_property
    def merged_events(self) -> list[MergedEvent]:
        """One for each real event, with the fillers of all its mentions."""
        return merged_events_of(self._annotated)

    def to_pandas(self) -> "pandas.DataFrame":
        """The annotation table: one row for each entity, trigger, argument and relation."""
        return Documents([self]).to_pandas()

    def events_to_pandas(self, merge: bool = False) -> "pandas.DataFrame":
        """The analyst's table: a row for each mention of an event, or with `merge` for each real event."""
        return Documents([self]).events_to_pandas(merge)

    def _repr_html_(self) -> str:
        return Documents([self])._repr_html_()

    def __repr__(self) -> str:
        return f"<Document {self.doc_id!r}: {len(self.events)} events, {len(self.entities)} entities>"


class Documents(list[Document]):
    """A list of documents, with the same tables and notebook view as one. Its slices and sums are `Documents` too."""

    def __init__(self, found: Iterable[Document] = (), schema: Schema | None = None) -> None:
        super().__init__(found)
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
        """The annotation table: one row for each entity, trigger, argument and relation."""
        return to_table((document._annotated for document in self), self._schema.attributes).to_pandas()

    def events_to_pandas(self, merge: bool = False) -> "pandas.DataFrame":
        """The analyst's table: a row for each mention of an event, or with `merge` for each real event."""
        import pandas

        schema = self._schema
        rows = [row for document in self for row in flat_rows(document._annotated, schema, merge)]
        return pandas.DataFrame(rows, columns=flat_header(schema, merge))

    def _repr_html_(self) -> str:
        annotated = [document._annotated for document in self]
        layers = {"Final": {document.doc_id: document.annotations for document in annotated}}
        page = html.escape(render_page("igi", annotated, layers, has_gold=False))
        return (
            f'<iframe sandbox="allow-scripts" srcdoc="{page}" style="width: 100%; height: 480px; border: 0"></iframe>'
        )


def read(
    paths: PathLike | Iterable[PathLike] = (), format: str = "brat", *, splits: PathLike = "", encoding: str = UTF8
) -> Documents:
    """Read annotated files, folders or archives, with their gold.

    `format` may also be a known corpus, such as `casie`, which needs no path. `splits` is a folder of id lists.
    """
    sources = tuple(
        str(Path(path).expanduser()) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    )
    request = CorpusRequest(format, sources, str(splits), encoding)
    found = read_parts(request).documents
    schema = Schema.of(found)
    return Documents((Document(document, schema, request.known) for document in found), schema)


def with_spans(
    text: str, *, entities: Iterable[Sequence[Any]] = (), triggers: Iterable[Sequence[Any]] = (), doc_id: str = ""
) -> Document:
    """A text with spans from elsewhere, to give to a model. A span is `(start, end, type)`, or has an id as a fourth.

    Without a `doc_id`, the document is named after its text.
    """
    document = documents.Document(doc_id or digest(text), text)
    spans = [(kind, span) for kind, found in ((ENTITY, entities), (TRIGGER, triggers)) for span in found]
    if wrong := [span for _, span in spans if not _is_span(span, len(text))]:
        raise IgiError(f"{wrong[0]!r:.80} is not (start, end, type) or (start, end, type, id) within the text")
    ids = [str(span[3]) for _, span in spans if span[3:]]
    if repeated := [name for name, count in Counter(ids).items() if count > 1]:
        raise IgiError(f"two spans have the id {repeated[0]}")
    numbers = free_ids(ids)
    for kind, (start, end, label, *name) in spans:
        own = str(name[0]) if name else f"{'E' if kind == TRIGGER else 'T'}{next(numbers)}"
        document.add_node(kind, label, int(start), int(end), id=own)
    return Document(document, Schema.of([document]))


def _is_span(span: Any, characters: int) -> bool:
    match span:
        case [Integral() as start, Integral() as end, str(), *name]:
            return 0 <= int(start) < int(end) <= characters and len(name) <= 1
    return False


def annotated(given: Document | Iterable[Document]) -> list[documents.Document]:
    """What lies behind documents that `igi.read` or a model gave."""
    found = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if wrong := [each for each in found if not isinstance(each, Document)]:
        raise IgiError(f"expected documents from igi.read, not {type(wrong[0]).__name__}")
    return _with_distinct_ids(each._annotated for each in found if isinstance(each, Document))


def named_texts(texts: Any, needs_spans: bool = False) -> list[documents.Document]:
    """Several texts as documents, each under its own id, its key, its pandas index or its position."""
    metadata: list[dict[str, Any]] = []
    if hasattr(texts, "columns"):  # a DataFrame
        columns = {plain_name(str(name)): name for name in texts.columns}
        if "text" not in columns:
            raise IgiError(f"no column 'text' among {some(texts.columns)}. Pass the right one, as in frame['body'].")
        others = texts.drop(columns=columns["text"]).to_json(
            orient="records", date_format="iso", double_precision=15, default_handler=str
        )
        texts, metadata = texts[columns["text"]], json.loads(others)
    if isinstance(texts, os.PathLike | bytes) or not isinstance(texts, Iterable):
        advice = " Read the file first, or use `igi extract`." * isinstance(texts, os.PathLike)
        raise IgiError(f"expected a text or several, not {type(texts).__name__}.{advice}")
    found = []
    for name, text in texts.items() if hasattr(texts, "items") else enumerate(texts):
        if not isinstance(text, str | Document):
            raise IgiError(f"text {name} is {type(text).__name__}, not str")
        if needs_spans and isinstance(text, str):
            raise IgiError(f"text {name} has no spans to give. Pass documents from igi.with_spans or igi.read.")
        found.append(text._annotated if isinstance(text, Document) else documents.Document(str(name), text))
    for document, row in zip(found, metadata):
        document.metadata = row
    return _with_distinct_ids(found)


def _with_distinct_ids(found: Iterable[documents.Document]) -> list[documents.Document]:
    by_id: dict[str, documents.Document] = {}
    for document in found:
        if document.doc_id in by_id:
            raise IgiError(f"two texts have the id {document.doc_id}, so their results could not be told apart")
        by_id[document.doc_id] = document
    return list(by_id.values())
