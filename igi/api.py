"""The Python API. It needs no Luigi and no work folder."""

import html
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, overload

from model.extractor import Extractor
from pipeline import documents
from pipeline.errors import IgiError
from pipeline.events import Argument, Event, Mention, Relation, Span, events_of, mentions_of, relations_of
from pipeline.export.writers import Columns, event_header, event_row
from pipeline.filtering import Filter
from pipeline.report.page import render_page
from pipeline.tables import to_table

if TYPE_CHECKING:
    import pandas

__all__ = ["Argument", "Document", "Documents", "Event", "IgiError", "Mention", "Model", "Relation", "Span", "load"]
_EXTRACTING = Lock()  # all models of a process share one parser


class Document:
    """One text and what was found in it."""

    def __init__(self, annotated: documents.Document, columns: Columns) -> None:
        self._annotated, self._columns = annotated, columns
        self.doc_id: str = annotated.doc_id
        self.text: str = annotated.text
        self.events: list[Event] = events_of(annotated)
        self.entities: list[Mention] = mentions_of(annotated)
        self.relations: list[Relation] = relations_of(annotated)

    def to_pandas(self) -> "pandas.DataFrame":
        """The annotation table: one row for each entity, trigger, argument and relation."""
        return Documents([self], self._columns).to_pandas()

    def events_to_pandas(self) -> "pandas.DataFrame":
        """The analyst's table: one row for each event, and one column for each role."""
        return Documents([self], self._columns).events_to_pandas()

    def _repr_html_(self) -> str:
        return Documents([self], self._columns)._repr_html_()

    def __repr__(self) -> str:
        return f"<Document {self.doc_id!r}: {len(self.events)} events, {len(self.entities)} entities>"


class Documents(list[Document]):
    """A list of documents, with the same tables and notebook view as one."""

    def __init__(self, found: Iterable[Document], columns: Columns) -> None:
        super().__init__(found)
        self._columns = columns

    def to_pandas(self) -> "pandas.DataFrame":
        return to_table((document._annotated for document in self), self._columns.attributes).to_pandas()

    def events_to_pandas(self) -> "pandas.DataFrame":
        import pandas

        rows = [event_row(document.doc_id, event, self._columns) for document in self for event in document.events]
        return pandas.DataFrame(rows, columns=event_header(self._columns))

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
        """One text gives a `Document`. Several give `Documents`, named by a mapping's keys or by their positions.

        `where` keeps events by attribute, as in `"realis=Actual"` or `"Negation!=true"`.
        """
        if isinstance(texts, str):
            return self.extract([texts], min_confidence=min_confidence, where=where)[0]
        model = self._extractor.model
        values = {name: classifier.values for name, classifier in model.attributes.items()}
        keep = Filter.parse(min_confidence, [where] if isinstance(where, str) else where, values)
        inputs = []
        for name, text in texts.items() if isinstance(texts, Mapping) else enumerate(texts):
            if not isinstance(text, str):
                raise IgiError(f"text {name} is {type(text).__name__}, not str")
            inputs.append(documents.Document(str(name), text))
        with _EXTRACTING:
            found = [keep(self._extractor.extract(document)) for document in inputs]
        return Documents((Document(document, model.columns) for document in found), model.columns)


def load(path: str | os.PathLike[str], *, parser: str = "", newlines: str = "") -> Model:
    """Open a model folder.

    `parser` says where the model's own parser is now, if it has moved. `newlines` is `"wrap"` or `"sentence"`, and
    by default what it was in training.
    """
    return Model(path, parser, newlines)
