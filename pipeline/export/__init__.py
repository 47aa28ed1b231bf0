"""Writing annotated documents where, and in the format that, the user asked."""

from collections.abc import Iterable
from pathlib import Path

from pipeline.documents import Document
from pipeline.errors import IgiError, unknown
from pipeline.export.brat import file_stem, write_brat
from pipeline.export.writers import Columns, write_csv, write_json_lines, write_tbf
from pipeline.outputs import Output
from pipeline.tables import texts_path, write_documents


def _write_parquet(path: Path, documents: Iterable[Document], columns: Columns) -> None:
    write_documents(path, documents, columns.attributes)


_WRITERS = {
    "parquet": _write_parquet,
    "jsonl": write_json_lines,
    "csv": write_csv,
    "tbf": write_tbf,
    "brat": write_brat,
}


class Export:
    def __init__(self, path: Path, format: str = "") -> None:
        """Without a format, the suffix names it, and a path with no suffix is a brat folder."""
        self.path, self.format = path, format or path.suffix.lower().lstrip(".") or "brat"
        if self.format not in _WRITERS:
            raise IgiError(f"{path}: {unknown('output format', self.format, _WRITERS)}")
        self.output = Output.for_folder(path) if self.format == "brat" else Output.for_file(path)

    def check(self, documents: Iterable[Document]) -> None:
        """Refuse early what `write` would refuse at the end."""
        if self.format == "brat":
            self.output.check(
                file_stem(document.doc_id) + suffix for document in documents for suffix in (".txt", ".ann")
            )
        else:
            self.output.check([self.path.name, *[texts_path(self.path).name] * (self.format == "parquet")])

    def write(self, documents: Iterable[Document], columns: Columns) -> None:
        with self.output.replace() as draft:
            _WRITERS[self.format](draft if self.format == "brat" else draft / self.path.name, documents, columns)
