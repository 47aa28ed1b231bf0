"""How standoff files are known as igi's unedited predictions: by a note in the file, or by the folder's ledger."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from pipeline.documents import Document, annotations_digest
from pipeline.runtime.files import file_digest
from pipeline.runtime.outputs import EXTRACTION, Output

LEDGER_NOTES = "notes"  # the ledger's fact that holds, by file stem, the notes for which a file has no place
_TRAINED_ON = ", which was trained on this text"
_NOTE = "Predicted by igi{} (checksum {}). Edit any span, or delete this note, once you have checked the text."
NOTE_PATTERN = re.compile(rf"Predicted by igi({_TRAINED_ON})? \(checksum (\w+)\)")


def note_for(document: Document) -> str:
    """Return the comment to write with a document's annotations if they are unedited predictions, or else "".

    It reads "Predicted by igi (checksum ...)", and says so if the model was trained on this text. The checksum is that
    of the annotations, so that a reader of the file can tell whether a person has edited them since.
    """
    if not document.is_model_labelled:
        return ""
    return _NOTE.format(_TRAINED_ON if document.was_trained_on else "", annotations_digest(document))


class PredictionMarker:
    """Sets `is_model_labelled` and `was_trained_on`. Each folder's ledger is read once."""

    def __init__(self) -> None:
        self._ledger_of = cache(lambda folder: Output(folder, "").ledger())

    def mark(self, document: Document, comments: list[str], files: Collection[Path]) -> None:
        """Set whether a document's annotations are unedited predictions, and by a model that was trained on its text.

        The document must have all its annotations. `comments` are the comment lines of its annotation `files`.
        """
        is_intact_extraction, stored_note = self._from_ledger(files)
        if note := NOTE_PATTERN.search("\n".join([*comments, stored_note])):
            document.is_model_labelled = note[2] == annotations_digest(document)
            document.was_trained_on = document.is_model_labelled and bool(note[1])
        document.is_model_labelled |= is_intact_extraction

    def _from_ledger(self, files: Collection[Path]) -> tuple[bool, str]:
        """Return whether an extraction wrote these files as they are, and their `note_for` comment in the ledger."""
        for path in (path for path in files if path.suffix in (".ann", ".a2")):
            for folder in path.absolute().parents[:2]:  # a conversion has a subfolder for each part of a split
                ledger, name = self._ledger_of(folder), path.absolute().relative_to(folder)
                if name.as_posix() in ledger.files and file_digest(path) in ledger.files[name.as_posix()]:
                    note = ledger.facts.get(LEDGER_NOTES, {}).get(name.with_suffix("").as_posix(), "")
                    return ledger.kind.startswith(EXTRACTION), note
        return False, ""
