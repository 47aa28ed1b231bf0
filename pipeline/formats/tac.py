"""TAC KBP 2015 event nuggets, in any of the LDC's package layouts. Offsets count the tags."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pipeline.documents import TRIGGER, Corpus, Document, collapse
from pipeline.errors import IgiError
from pipeline.formats import markup
from pipeline.formats.records import TEXT_CHANGED
from pipeline.runtime.files import read_text
from pipeline.runtime.folders import find_files

_ANNOTATION_SUFFIXES = (".event_hoppers.xml", ".event_nuggets.xml")  # the same mentions; hoppers add coreference
_PARTS = {
    **dict.fromkeys(("training", "event_nugget", "event_hopper"), "train"),
    **dict.fromkeys(("eval", "nugget", "hopper", "tbf"), "test"),
}
_INLINE_TAG = re.compile(r"</?(a|img)\b", re.IGNORECASE)
# The XML runs the two words of a subtype together. TBF, whose spelling we use, puts a hyphen after the first.
_FIRST_WORD = re.compile(r"^(start|end|merge|declare|arrest|release|trial|charge|be|transport|transfer)(?=.)")


class _Nugget(NamedTuple):
    place: str
    id: str
    start: int
    end: int
    text: str
    type: str
    subtype: str
    realis: str
    hopper: str | None


def read(root: Path, encoding: str) -> Corpus:
    """Read the documents of a TAC package, with their event nuggets from XML or else from TBF."""
    files = [path for path in find_files(root) if not {"2014", "tools", "docs"} & set(path.relative_to(root).parts)]
    sources: dict[str, list[Path]] = {}
    for path in files:
        if path.name.endswith(".txt") and not any(part.startswith("brat") for part in path.relative_to(root).parts):
            sources.setdefault(path.name.removesuffix(".txt"), []).append(path)
    annotated: dict[str, tuple[Path, list[_Nugget]]] = {}
    for suffix in _ANNOTATION_SUFFIXES:
        for path in sorted(files, reverse=True):  # a corrected `_V2` package sorts after the first version
            if path.name.endswith(suffix) and (doc_id := path.name.removesuffix(suffix)) not in annotated:
                annotated[doc_id] = path, list(_xml_nuggets(path, encoding))
    for path in files:
        if path.suffix == ".tbf":
            for doc_id, lines in _tbf_documents(path, encoding):
                if doc_id not in annotated:
                    annotated[doc_id] = path, list(_tbf_nuggets(path, doc_id, lines, encoding))
    corpus = Corpus()
    for doc_id, (path, nuggets) in sorted(annotated.items()):
        if doc_id not in sources:
            raise IgiError(f"{path}: its source text {doc_id}.txt is missing")
        beside = [source for source in sources[doc_id] if source.parent.parent == path.parent.parent]
        document = read_source((beside or sources[doc_id])[0], encoding)
        document.part = _part(path)
        by_id: dict[str, _Nugget] = {}
        for nugget in sorted(nuggets, key=lambda nugget: (nugget.start, nugget.end, nugget.id)):
            if by_id.setdefault(nugget.id, nugget) is not nugget:
                raise IgiError(f"{nugget.place}: duplicate id {nugget.id}")
            _add(document, nugget)
        corpus.documents.append(document)
    if bare := [name for name, paths in sources.items() if name not in annotated and paths[0].parent.name == "source"]:
        corpus.notes["source texts with no annotation file, left out"] = len(bare)
    return corpus


def _part(annotation_file: Path) -> str:
    """Return the part of the split that the LDC's folder names give an annotation file. The outer name decides."""
    folder = annotation_file.absolute().parent
    return _PARTS.get(folder.parent.name) or _PARTS.get(folder.name, "")


def read_source(path: Path, encoding: str) -> Document:
    """Read a TAC source text as a document without annotations. Its tags stay in the text, and are hidden."""
    text = markup.with_unix_line_ends(path, encoding)
    tags = [(match[0], *match.span()) for match in markup.TAG.finditer(text) if re.match(r"<[/?!]?[A-Za-z]", match[0])]
    regions = markup.regions_of((tag for tag in tags if not _INLINE_TAG.match(tag[0])), len(text))
    genre = "multi_post" if any(region.name == "POST" for region in regions) else "newswire"
    doc_id, hidden = path.name.removesuffix(".txt"), [(start, end) for _, start, end in tags]
    return Document(doc_id, text, [], regions, hidden, escaped=True, genre=genre, origin=str(path), path=path)


def _add(document: Document, nugget: _Nugget) -> None:
    actual = collapse(document.text[nugget.start : nugget.end])
    if collapse(nugget.text) not in (actual, document.span_text(nugget.start, nugget.end)):
        raise IgiError(
            f"{nugget.place}: the annotation says {nugget.text!r}, "
            f"but characters {nugget.start}-{nugget.end} of the text are {actual!r}. {TEXT_CHANGED}"
        )
    supertype, subtype = (re.sub(r"[^a-z0-9]", "", name.lower()) for name in (nugget.type, nugget.subtype))
    label = "_".join((supertype.title(), _FIRST_WORD.sub(r"\1-", subtype).title()))
    region = markup.region_at(document.regions, nugget.start, ("HEADLINE", "QUOTE")) or "body"
    document.add_node(
        TRIGGER, label, nugget.start, nugget.end, id=nugget.id, supertype=supertype, subtype=subtype,
        cluster=nugget.hopper, region=region.lower(), attributes={"realis": nugget.realis.lower()},
    )  # fmt: skip


def _xml_nuggets(path: Path, encoding: str) -> Iterator[_Nugget]:
    for mention in markup.read_xml(path, encoding).iter("event_mention"):
        trigger = markup.child(path, mention, "trigger")
        start = markup.number(path, trigger, "offset")
        end = start + markup.number(path, trigger, "length")
        names = ("id", "type", "subtype", "realis")
        mention_id, supertype, subtype, realis = (markup.attribute(path, mention, name) for name in names)
        hopper = next((hopper.get("id") for hopper in mention.iterancestors("hopper")), None)
        place = f"{path}, line {trigger.sourceline}"
        yield _Nugget(place, mention_id, start, end, trigger.text or "", supertype, subtype, realis, hopper)


def _tbf_documents(path: Path, encoding: str) -> Iterator[tuple[str, list[tuple[int, list[str]]]]]:
    doc_id = ""
    lines: list[tuple[int, list[str]]] = []
    for number, line in enumerate(markup.with_unix_line_ends(path, encoding).split("\n"), 1):
        if line.startswith("#BeginOfDocument"):
            doc_id, lines = line.split()[-1], []
        elif line.startswith("#EndOfDocument"):
            yield doc_id, lines
        elif line.strip() and not line.startswith("#"):
            lines.append((number, line.split("\t")))


def _tbf_nuggets(path: Path, doc_id: str, lines: list[tuple[int, list[str]]], encoding: str) -> Iterator[_Nugget]:
    """Yield a document's nuggets from TBF lines. Spans are token ids if there is a token table, or else offsets."""
    table = path.parent.parent / "tkn" / f"{doc_id}.tab"
    rows = [row.rstrip("\r").split("\t") for row in read_text(table, encoding).split("\n")] if table.exists() else []
    # The tables' ends may be inclusive or exclusive, so a token's end comes from its length.
    tokens = {row[0]: (int(row[2]), int(row[2]) + len(row[1])) for row in rows if len(row) > 3 and row[2].isdecimal()}
    chains = [fields for _, fields in lines if fields[0] == "@Coreference" and len(fields) > 2]
    hoppers = {member: fields[1] for fields in chains for member in fields[2].strip().split(",")}
    for number, fields in lines:
        if fields[0].startswith("@"):
            continue
        place = f"{path}, line {number}"
        try:
            _, _, nugget_id, span, text, label, realis = fields[:7]
            pieces = span.split(",")
            start, end = (tokens[pieces[0]][0], tokens[pieces[-1]][1]) if tokens else map(int, pieces)
            supertype, subtype = label.split("_", 1)
        except (KeyError, ValueError) as error:
            raise IgiError(f"{place}: not a TBF nugget with a known span and a Type_Subtype label") from error
        yield _Nugget(place, nugget_id, start, end, text, supertype, subtype, realis.strip(), hoppers.get(nugget_id))
