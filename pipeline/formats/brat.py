"""brat standoff (`.ann`) and BioNLP standoff (`.a1`, `.a2`, `.rel`), with `.txt` files."""

import logging
import os
import re
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from pipeline.documents import ANSWER, ARGUMENT, ENTITY, RELATION, TRIGGER, Annotation, Corpus, Document, link
from pipeline.errors import IgiError, some
from pipeline.formats.clusters import join_clusters
from pipeline.formats.layout import absolute
from pipeline.formats.prediction_notes import NOTE_PATTERN, PredictionMarker
from pipeline.formats.standoff import Line, offset_convention, read_lines, unescape_name
from pipeline.runtime.files import read_text
from pipeline.runtime.folders import find_files

log = logging.getLogger("igi")

ANNOTATION_SUFFIXES = (".ann", ".a1", ".a2", ".rel")
VALUE_SEPARATOR = "|"  # between the values of an attribute that one annotation has several times
_SUFFIXES = (".txt", *ANNOTATION_SUFFIXES)
RoleOrder = tuple[str, str, str]  # a relation's type, and the roles of its two ends


def read(roots: list[Path], encoding: str, skip_unannotated: bool = True) -> Corpus:
    """Read brat or shared-task files from all roots as one corpus, pairing texts and annotations across roots.

    `skip_unannotated` leaves out, with a warning, each text with no annotation file, and each with only an `.a1` where
    others have an `.a2` or `.rel`. Without it every text is kept, as input for a model.
    """
    texts = _pair_files(roots)
    has_events = any({".a2", ".rel"} & files.keys() for files in texts.values())
    corpus, unannotated, readers, sources = Corpus(), [], [], []
    for path, files in texts.items():
        # An `.a1` alone, among annotated documents, is a shared task's test input and no negative example.
        if skip_unannotated and (not files or (list(files) == [".a1"] and has_events)):
            unannotated.append(path.name)
            continue
        document = Document(path.stem, read_text(path, encoding), origin=str(path), path=path)
        chosen = [files[".ann"]] if ".ann" in files else list(files.values())
        sources.append(chosen)
        lines = [line for file in chosen for line in read_lines(file, encoding, document.text)]
        readers.append(_StandoffReader(document, lines, corpus.notes, has_given=".a1" in files))
        corpus.documents.append(document)
    if unannotated:
        corpus.notes["texts with no annotation file, left out"] = len(unannotated)
        advice = "An empty .ann marks a text with no events."
        log.warning("No annotation file, so left out: %s. %s", some(unannotated), advice)
    orders = Counter(_role_order(line) for reader in readers for line in reader.relations)
    for reader in readers:
        reader.read(orders)
    _name_roles(corpus)
    marker = PredictionMarker()
    for reader, source in zip(readers, sources):
        marker.mark(reader.document, [line.text for line in reader.lines if line.id[0] == "#"], source)
    return corpus


def _pair_files(roots: list[Path]) -> dict[Path, dict[str, Path]]:
    """Return each text's annotation files, by suffix. One with no text beside it takes the nearest of its name."""
    files: dict[Path, Path] = {}
    for root in roots:
        paths = find_files(root, *_SUFFIXES)
        if paths == [root]:
            paths += [path for suffix in _SUFFIXES if (path := root.with_suffix(suffix)).exists()]
        if not paths:
            raise IgiError(f"{root}: no annotated documents in brat format")
        files |= {absolute(path): path for path in paths}
    texts: dict[Path, dict[str, Path]] = {path: {} for path in files.values() if path.suffix.lower() == ".txt"}
    beside = {absolute(path).with_suffix(""): path for path in texts}
    by_stem: dict[str, list[Path]] = defaultdict(list)
    for path in texts:
        by_stem[path.stem].append(path)
    annotation_files = [path for path in files.values() if path not in texts]
    for path in sorted(annotation_files, key=lambda path: (absolute(path).with_suffix("") not in beside, path)):
        suffix = path.suffix.lower()
        text = beside.get(absolute(path).with_suffix(""))
        text = text or _nearest(path, [namesake for namesake in by_stem[path.stem] if suffix not in texts[namesake]])
        texts[text][suffix] = path
    return texts


def _nearest(path: Path, texts: list[Path]) -> Path:
    shared = {text: len(os.path.commonpath([absolute(path), absolute(text)])) for text in texts}
    nearest = [text for text in texts if shared[text] == max(shared.values())]
    if len(nearest) != 1:
        cause = f"could be any of {some(nearest)}" if nearest else "is missing"
        raise IgiError(f"{path}: its text {path.stem}.txt {cause}. Put the two side by side.")
    return nearest[0]


def _role_order(line: Line) -> RoleOrder:
    if len(ends := line.pairs(skip=1)) != 2:
        cause = "a relation" if line.id[0] == "R" else "an event without a trigger is read as a relation, and so"
        raise line.error(f"{cause} needs two arguments")
    return line.body.split()[0], ends[0][0], ends[1][0]


class _StandoffReader:
    def __init__(self, document: Document, lines: list[Line], notes: Counter[str], has_given: bool) -> None:
        self.document, self.lines, self.notes, self.has_given = document, lines, notes, has_given
        self.defined: dict[str, Line] = {}
        self.made: dict[str, Annotation] = {}  # a line that is defined but not here was left out
        for line in lines:
            if line.id[0] in "TER" and self.defined.setdefault(self._name(line), line) is not line:
                raise line.error(f"duplicate id {line.id}")
        self.spans = [line for line in lines if line.id[0] == "T"]
        self.events = [line for line in lines if line.id[0] == "E" and ":" in "".join(line.body.split()[:1])]
        event_names = set(map(self._name, self.events))
        self.relations = [line for line in lines if line.id[0] in "ER" and self._name(line) not in event_names]
        counted, self.locate = offset_convention(self.spans, document.text)
        if counted:
            notes[f"documents whose offsets counted {counted}, repaired"] += 1

    def read(self, orders: Counter[RoleOrder]) -> None:
        """Add all annotations to the document. `orders` counts the corpus's relations by the order of their roles."""
        triggers = [self._target(event, event.pairs()[0][1], "T") for event in self.events]
        trigger_names = set(triggers)
        for line in self.spans:
            if self._name(line) not in trigger_names:
                mention = self._add_node(ENTITY, line.body.split()[0], line, line)
                if mention and self.has_given and line.path.suffix.lower() in (".a2", ".rel"):
                    mention.category = ANSWER
        for event, trigger in zip(self.events, triggers):
            if node := self._add_node(TRIGGER, event.pairs()[0][0], self.defined[trigger], event):
                self.made.setdefault(trigger, node)
        for event in self.events:
            for role, target in event.pairs()[1:]:
                self._add_arc(ARGUMENT, role, event, event.id, target)
        for line in self.relations:
            self._add_relation(line, orders)
        for line in self.lines:
            if line.id[0] in "AM":
                self._add_attribute(line)
            elif line.id[0] in "N#" and not NOTE_PATTERN.match(line.text):
                self.notes["comments and normalisations, left out"] += 1
        equivalences = [(line, self._words(line)[1:]) for line in self.lines if line.id == "*"]
        groups = [[self._referent(line, target, "TE") for target in targets] for line, targets in equivalences]
        join_clusters([list(filter(None, group)) for group in groups])

    def _add_node(self, kind: str, label: str, span: Line, owner: Line) -> Annotation | None:
        text = self.document.text
        pieces = sorted((self.locate(start), self.locate(end)) for start, end in span.spans())
        start, end = pieces[0][0], max(end for _, end in pieces)
        if end > len(text) and not span.text.strip():
            raise span.error(f"{span.id} ends at {end}, past the text's {len(text)} characters")
        if not text[start:end].strip():
            self.notes["spans that cover no text, left out"] += 1
            return None
        if any(text[piece[1] : following[0]].strip() for piece, following in pairwise(pieces)):
            self.notes["discontinuous spans, read from first to last character"] += 1
        name = self._name(owner)
        self.made[name] = self.document.add_node(kind, unescape_name(label), start, end, id=name)
        return self.made[name]

    def _add_arc(self, kind: str, label: str, line: Line, *ends: str) -> Annotation | None:
        parent, filler = (self._referent(line, end, "TE") for end in ends)
        if not (parent and filler):
            return None
        if not (parent.is_node and filler.is_node):
            raise line.error(f"{line.id} refers to an event without a trigger, which is not supported")
        self.document.annotations.append(arc := link(kind, label, parent, filler))
        return arc

    def _add_relation(self, line: Line, orders: Counter[RoleOrder]) -> None:
        """Add a relation from `Arg1` to `Arg2`, or between named roles in the order that most lines have."""
        label, first, second = order = _role_order(line)
        if first.rstrip("0123456789") == second.rstrip("0123456789"):
            is_reversed = first > second
        else:
            is_reversed = (orders[label, second, first], first) > (orders[order], second)
        ends = [target for _, target in line.pairs(skip=1)]
        if arc := self._add_arc(RELATION, unescape_name(label), line, *(ends[::-1] if is_reversed else ends)):
            arc.id = self._name(line)
            self.made[arc.id] = arc
            self.notes["events without a trigger, read as relations"] += line.id[0] == "E"

    def _add_attribute(self, line: Line) -> None:
        name, target, *words = self._words(line)
        if row := self._referent(line, target, "TER"):
            name, value = unescape_name(name), unescape_name(" ".join(words)) or "true"
            earlier = row.attributes[name].split(VALUE_SEPARATOR) if name in row.attributes else []
            row.attributes[name] = VALUE_SEPARATOR.join(dict.fromkeys([*earlier, value]))

    @staticmethod
    def _words(line: Line) -> list[str]:
        if len(words := line.body.split()) < 2:
            raise line.error(f"expected a name and an id, not {line.body!r}")
        return words

    def _referent(self, line: Line, target: str, kinds: str) -> Annotation | None:
        if not (row := self.made.get(self._target(line, target, kinds))):
            self.notes["references to a span that was left out, left out"] += 1
        return row

    def _target(self, line: Line, target: str, kinds: str) -> str:
        for name in (self._name(line._replace(id=target)), target):
            if name in self.defined and target[0] in kinds:
                return name
        raise line.error(f"{line.id} refers to {target}, which is not defined")

    @staticmethod
    def _name(line: Line) -> str:
        """Return a line's id, with a suffix in a `.rel` file, which numbers its spans apart from the `.a2`."""
        return f"{line.id}.rel" if line.path.suffix == ".rel" else line.id


def _name_roles(corpus: Corpus) -> None:
    """Read `Theme2` as a second `Theme`. `Arg1` and `Arg2` stay apart, since no role is plain `Arg`.

    The number pairs `Site2` with `Theme2`, so the numbered name stays as the argument's subtype.
    """
    arguments = [argument for document in corpus.documents for argument in document.of_kind(ARGUMENT)]
    roles = {argument.label for argument in arguments}
    for argument in arguments:
        plain = argument.label.rstrip("0123456789")
        if plain in roles and plain != argument.label:
            argument.label, argument.subtype = plain, unescape_name(argument.label)
        argument.label = unescape_name(argument.label)


def role_number(row: Annotation) -> str:
    """Return the number that an argument's role had in a standoff file, or "" if it had none."""
    numbered = row.kind == ARGUMENT and re.fullmatch(f"{re.escape(row.label)}([0-9]+)", row.subtype or "")
    return numbered[1] if numbered else ""
