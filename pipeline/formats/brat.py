"""brat standoff (`.ann`) and BioNLP standoff (`.a1`, `.a2`, `.rel`), beside `.txt` files."""

import logging
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER, Annotation, Corpus, Document, collapse, link
from pipeline.errors import IgiError, some
from pipeline.files import find_files, read_text
from pipeline.formats.layout import part_of
from pipeline.formats.records import TEXT_CHANGED

log = logging.getLogger("igi")

_BIONLP = (".a1", ".a2", ".rel")
_LINE = re.compile(r"([TERAMN#]\S*|\*)\t([^\t]*)(?:\t(.*))?")
_SPANS = re.compile(r"(\S+)\s+(\d+\s+\d+(?:;\s*\d+\s+\d+)*)\s*")


class _Line(NamedTuple):
    path: Path
    number: int
    id: str
    body: str
    text: str
    overflow: str = ""  # brat writes text that holds a newline over several lines

    def error(self, cause: str) -> IgiError:
        return IgiError(f"{self.path}, line {self.number}: {cause}")

    def says(self, text: str) -> bool:
        found, *said = (
            unicodedata.normalize("NFC", "".join(each.split())) for each in (text, self.text, self.text + self.overflow)
        )
        return found in said

    def spans(self) -> list[tuple[int, int]]:
        if not (match := _SPANS.fullmatch(self.body)):
            raise self.error(f"expected a type, a start and an end, not {self.body!r}")
        offsets = [int(number) for number in re.findall(r"\d+", match[2])]
        return list(zip(offsets[::2], offsets[1::2]))

    def pairs(self, skip: int = 0) -> list[tuple[str, str]]:
        pairs = [item.rpartition(":")[::2] for item in self.body.split()[skip:]]
        if not pairs or not all(name and target for name, target in pairs):
            raise self.error(f"expected NAME:ID pairs, not {self.body!r}")
        return [(name, target) for name, target in pairs]


def read(root: Path, encoding: str) -> Corpus:
    files = find_files(root, ".txt", ".ann", *_BIONLP)
    if root.is_file():
        files = [path for suffix in (".txt", ".ann", *_BIONLP) if (path := root.with_suffix(suffix)).exists()]
    present = set(files)
    for path in files:
        if path.with_suffix(".txt") not in present:
            raise IgiError(f"{path}: its text {path.with_suffix('.txt').name} is missing")
    has_events = any(path.suffix in (".a2", ".rel") for path in files)
    corpus, unannotated = Corpus(), []
    for path in (path for path in files if path.suffix == ".txt"):
        found = [suffix for suffix in (".ann", *_BIONLP) if path.with_suffix(suffix) in present]
        # An `.a1` alone, among annotated documents, is a shared task's test input and no negative example.
        if not found or (found == [".a1"] and has_events):
            unannotated.append(path.name)
            continue
        document = Document(path.stem, read_text(path, encoding), part=part_of(path, root), origin=str(path))
        suffixes = [".ann"] if ".ann" in found else found
        lines = [line for suffix in suffixes for line in _lines(path.with_suffix(suffix), encoding, document.text)]
        _StandoffReader(document, corpus).read(lines)
        corpus.documents.append(document)
    if unannotated:
        corpus.notes["texts with no annotation file, left out"] = len(unannotated)
        log.warning(
            "No annotation file, so left out: %s. An empty .ann marks a text with no events.", some(unannotated)
        )
    _merge_numbered_roles(corpus)
    return corpus


def _lines(path: Path, encoding: str, text: str) -> list[_Line]:
    lines: list[_Line] = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", read_text(path, encoding)), 1):
        if match := _LINE.fullmatch(line):
            lines.append(_Line(path, number, match[1], match[2], match[3] or ""))
        elif lines and lines[-1].id[0] == "T" and line.strip() and line.strip() in text:
            lines[-1] = lines[-1]._replace(overflow=lines[-1].overflow + line)
        elif line.strip():
            raise IgiError(f"{path}, line {number}: expected an id, a tab and an annotation, not {line[:60]!r}")
    return lines


class _StandoffReader:
    def __init__(self, document: Document, corpus: Corpus) -> None:
        self.document, self.notes = document, corpus.notes
        self.lines: dict[str, _Line] = {}
        self.made: dict[str, Annotation] = {}

    def read(self, lines: list[_Line]) -> None:
        for line in lines:
            if line.id[0] in "TER":
                if (name := self._name(line)) in self.lines:
                    raise line.error(f"duplicate id {line.id}")
                self.lines[name] = line
        spans = [line for line in lines if line.id[0] == "T"]
        events = [line for line in lines if line.id[0] == "E"]
        locate = self._offset_convention(spans)
        triggers = [self._target(event, event.pairs()[0][1], "T") for event in events]
        trigger_names = set(triggers)
        for line in spans:
            if self._name(line) not in trigger_names:
                self._add_node(ENTITY, line.body.split()[0], line, line, locate)
        for event, trigger in zip(events, triggers):
            node = self._add_node(TRIGGER, event.pairs()[0][0], self.lines[trigger], event, locate)
            self.made.setdefault(trigger, node)
        for event in events:
            for role, target in event.pairs()[1:]:
                self.document.annotations.append(
                    link(ARGUMENT, role, self.made[self._name(event)], self._node(event, target))
                )
        for line in lines:
            if line.id[0] == "R":
                self._add_relation(line)
        for line in lines:
            if line.id[0] in "AM*":
                self._add_property(line)
            elif line.id[0] in "N#":
                self.notes["comments and normalisations, left out"] += 1

    def _offset_convention(self, spans: list[_Line]) -> Callable[[int], int]:
        """Offsets count the text as it was annotated. Saving it since may have changed its line ends or its BOM."""
        text = self.document.text
        conventions: list[Callable[[int], int]] = [lambda at: at, lambda at: at - 1]
        if "\r\n" in text:
            kept = [at for at in range(len(text) + 1) if text[at - 1 : at + 1] != "\r\n"]
            conventions.append(lambda at: kept[min(at, len(kept) - 1)])
        else:
            doubled = [at for at, letter in enumerate(text + " ") for _ in range(1 + (letter == "\n"))]
            conventions.append(lambda at: doubled[min(at, len(doubled) - 1)])

        def covered(line: _Line, locate: Callable[[int], int]) -> str:
            return " ".join(text[locate(start) : locate(end)] for start, end in line.spans())

        def mismatches(locate: Callable[[int], int]) -> list[_Line]:
            return [line for line in spans if not line.says(covered(line, locate))]

        # Offsets that merely take in a space also match, so the convention with the fewest inexact spans wins.
        fitting = [locate for locate in conventions if not mismatches(locate)]
        if not fitting:
            line = mismatches(conventions[0])[0]
            found = collapse(covered(line, conventions[0]))
            raise line.error(
                f"{line.id} says {line.text!r}, but the text at those offsets is {found!r}. {TEXT_CHANGED}"
            )
        return min(fitting, key=lambda locate: sum(covered(line, locate) != line.text for line in spans))

    def _add_node(self, kind: str, label: str, span: _Line, owner: _Line, locate: Callable[[int], int]) -> Annotation:
        pieces = span.spans()
        if len(pieces) > 1:
            self.notes["discontinuous spans, read from first to last character"] += 1
        start, end = locate(min(pieces)[0]), locate(max(end for _, end in pieces))
        name = self._name(owner)
        self.made[name] = self.document.add_node(kind, label, start, end, id=name)
        return self.made[name]

    def _add_relation(self, line: _Line) -> None:
        ends = line.pairs(skip=1)
        if len(ends) != 2:
            raise line.error("a relation needs two arguments")
        if ends[0][0] == "Arg2":
            ends.reverse()
        first, second = (self._node(line, target) for _, target in ends)
        self.made[self._name(line)] = arc = link(RELATION, line.body.split()[0], first, second, id=self._name(line))
        self.document.annotations.append(arc)

    def _add_property(self, line: _Line) -> None:
        if len(words := line.body.split()) < 2:
            raise line.error(f"expected a name and an id, not {line.body!r}")
        if line.id == "*":
            members = [self._node(line, target) for target in words[1:]]
            for member in members:
                member.cluster = members[0].cluster or members[0].id
        else:
            self.made[self._target(line, words[1], "TER")].attributes[words[0]] = " ".join(words[2:]) or "true"

    def _node(self, line: _Line, target: str) -> Annotation:
        return self.made[self._target(line, target, "TE")]

    def _target(self, line: _Line, target: str, kinds: str) -> str:
        for name in (self._name(line._replace(id=target)), target):
            if name in self.lines and target[0] in kinds:
                return name
        raise line.error(f"{line.id} refers to {target}, which is not defined")

    @staticmethod
    def _name(line: _Line) -> str:
        """`.rel` and `.a2` files number their spans independently."""
        return f"{line.id}.rel" if line.path.suffix == ".rel" else line.id


def _merge_numbered_roles(corpus: Corpus) -> None:
    """`Theme2` is a second `Theme`. `Arg1` and `Arg2` stay apart, since no role is plain `Arg`."""
    arguments = [argument for document in corpus.documents for argument in document.of_kind(ARGUMENT)]
    roles = {argument.label for argument in arguments}
    for argument in arguments:
        if (plain := argument.label.rstrip("0123456789")) in roles:
            argument.label = plain
