"""The Python API. It needs no Luigi and no work folder."""

import html
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from model.extractor import Extractor
from pipeline import documents
from pipeline.errors import IgiError, some
from pipeline.events import Argument, Event, Mention, Relation, Span, events_of, mentions_of, relations_of
from pipeline.export.flat import flat_header, flat_rows
from pipeline.filtering import Filter
from pipeline.formats.rows import plain_name
from pipeline.report.page import render_page
from pipeline.schema import Schema
from pipeline.tables import to_table

if TYPE_CHECKING:
    import pandas

__all__ = ["Argument", "Document", "Documents", "Event", "IgiError", "Mention", "Model", "Relation", "Span", "load"]
_EXTRACTING = RLock()  # all models of a process share one parser
if hasattr(os, "register_at_fork"):  # a fork waits for the document in hand, so that the child gets a parser at rest
    os.register_at_fork(
        before=_EXTRACTING.acquire, after_in_parent=_EXTRACTING.release, after_in_child=_EXTRACTING.release
    )


class Document:
    """One text and what was found in it."""

    def __init__(self, annotated: documents.Document, schema: Schema) -> None:
        self._annotated, self._schema = annotated, schema
        self.doc_id: str = annotated.doc_id
        self.text: str = annotated.text
        self.events: list[Event] = events_of(annotated)
        self.entities: list[Mention] = mentions_of(annotated)
        self.relations: list[Relation] = relations_of(annotated)

    def to_pandas(self) -> "pandas.DataFrame":
        """The annotation table: one row for each entity, trigger, argument and relation."""
        return Documents([self], self._schema).to_pandas()

    def events_to_pandas(self) -> "pandas.DataFrame":
        """The analyst's table: one row for each event, and one column for each role."""
        return Documents([self], self._schema).events_to_pandas()

    def _repr_html_(self) -> str:
        return Documents([self], self._schema)._repr_html_()

    def __repr__(self) -> str:
        return f"<Document {self.doc_id!r}: {len(self.events)} events, {len(self.entities)} entities>"


class Documents(list[Document]):
    """A list of documents, with the same tables and notebook view as one."""

    def __init__(self, found: Iterable[Document], schema: Schema) -> None:
        super().__init__(found)
        self._schema = schema

    @overload
    def __getitem__(self, index: SupportsIndex) -> Document: ...

    @overload
    def __getitem__(self, index: slice) -> "Documents": ...

    def __getitem__(self, index: SupportsIndex | slice) -> "Document | Documents":
        if isinstance(index, slice):
            return Documents(super().__getitem__(index), self._schema)
        return super().__getitem__(index)

    def to_pandas(self) -> "pandas.DataFrame":
        return to_table((document._annotated for document in self), self._schema.attributes).to_pandas()

    def events_to_pandas(self) -> "pandas.DataFrame":
        import pandas

        rows = [row for document in self for row in flat_rows(document._annotated, self._schema)]
        return pandas.DataFrame(rows, columns=flat_header(self._schema))

    def _repr_html_(self) -> str:
        annotated = [document._annotated for document in self]
        layers = {"Final": {document.doc_id: document.annotations for document in annotated}}
        page = html.escape(render_page("igi", annotated, layers, has_gold=False))
        return (
            f'<iframe sandbox="allow-scripts" srcdoc="{page}" style="width: 100%; height: 480px; border: 0"></iframe>'
        )


class Model:
    def __init__(self, path: str | os.PathLike[str], parser: str = "", newlines: str = "") -> None:
        self._extractor = Extractor(Path(path).expanduser().absolute(), parser, newlines)

    @overload
    def extract(self, texts: str, *, min_confidence: float = 0, where: str | Iterable[str] = ()) -> Document: ...  # type: ignore[overload-overlap]

    @overload
    def extract(
        self, texts: Mapping[str, str] | Iterable[str], *, min_confidence: float = 0, where: str | Iterable[str] = ()
    ) -> Documents: ...

    def extract(
        self,
        texts: str | Mapping[str, str] | Iterable[str],
        *,
        min_confidence: float = 0,
        where: str | Iterable[str] = (),
    ) -> Document | Documents:
        """One text gives a `Document`. Several give `Documents`.

        Their ids are a mapping's keys, a pandas index or their positions. Of a DataFrame, the column `text` is read.

        `where` keeps events by attribute, as in `"realis=Actual"` or `"Negation!=true"`.
        """
        if isinstance(texts, str):
            return self.extract([texts], min_confidence=min_confidence, where=where)[0]
        model = self._extractor.model
        values = {name: classifier.values for name, classifier in model.attributes.items()}
        keep = Filter.parse(min_confidence, [where] if isinstance(where, str) else where, values)
        found = []
        for document in _named_texts(texts):
            with _EXTRACTING:
                found.append(keep(self._extractor.extract(document)))
        return Documents((Document(document, model.schema) for document in found), model.schema)


def _named_texts(texts: Any) -> list[documents.Document]:
    if hasattr(texts, "columns"):  # a DataFrame
        columns = {plain_name(str(name)): name for name in texts.columns}
        if "text" not in columns:
            raise IgiError(f"no column 'text' among {some(texts.columns)}. Pass the right one, as in frame['body'].")
        texts = texts[columns["text"]]
    if isinstance(texts, os.PathLike | bytes) or not isinstance(texts, Iterable):
        advice = " Read the file first, or use `igi extract`." * isinstance(texts, os.PathLike)
        raise IgiError(f"expected a text or several, not {type(texts).__name__}.{advice}")
    named: dict[str, documents.Document] = {}
    for name, text in texts.items() if hasattr(texts, "items") else enumerate(texts):
        if not isinstance(text, str):
            raise IgiError(f"text {name} is {type(text).__name__}, not str")
        if str(name) in named:
            raise IgiError(f"two texts have the id {name}, so their results could not be told apart")
        named[str(name)] = documents.Document(str(name), text)
    return list(named.values())


def load(path: str | os.PathLike[str], *, parser: str = "", newlines: str = "") -> Model:
    """Open a model folder.

    `parser` says where the model's own parser is now, if it has moved. `newlines` is `"wrap"` or `"sentence"`, and
    by default what it was in training.
    """
    return Model(path, parser, newlines)
