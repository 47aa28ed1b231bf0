"""ACE 2005: `.sgm` text with `.apf.xml` annotation. Offsets count the text with its tags deleted."""

import json
from pathlib import Path
from typing import Any

from lxml import etree

from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER, Annotation, Corpus, Document, collapse, link
from pipeline.errors import IgiError
from pipeline.formats import markup
from pipeline.formats.records import TEXT_CHANGED
from pipeline.runtime.folders import find_files

GENRES = ("nw", "bn", "bc", "wl", "un", "cts")
_HEADER = ("DOCID", "DOCTYPE", "DATETIME", "ENDTIME")
_NAMED_REGIONS = (*_HEADER, "HEADLINE", "SPEAKER", "POSTER", "POSTDATE", "SUBJECT")
_EVENT_ATTRIBUTES = ("MODALITY", "POLARITY", "GENERICITY", "TENSE")


def read(root: Path, encoding: str) -> Corpus:
    """Read the English ACE documents in a folder, or a single one, with their APF annotations."""
    paths = find_files(root, ".sgm")
    if root.is_file() and root.name.endswith(".apf.xml"):
        paths = [root.with_name(root.name.removesuffix(".apf.xml") + ".sgm")]
    # The release holds three languages, and up to four annotation passes over each document.
    paths = [path for path in paths if not {"Arabic", "Chinese"} & set(path.relative_to(root.parent).parts)]
    paths = [path for path in paths if path.parent.name == "timex2norm"] or paths
    corpus = Corpus()
    for path in paths:
        document = read_source(path, encoding)
        apf = path.with_name(f"{document.doc_id}.apf.xml")
        if not apf.exists():
            raise IgiError(f"{path}: its annotation file {apf.name} is missing")
        _ApfReader(apf, document, corpus).read(markup.read_xml(apf, encoding))
        corpus.documents.append(document)
    return corpus


def read_source(path: Path, encoding: str) -> Document:
    """Read an `.sgm` file as a document without annotations. Its tags are deleted, and become regions."""
    raw = markup.with_unix_line_ends(path, encoding)
    tags, deleted = [], 0
    for match in markup.TAG.finditer(raw):
        tags.append((match[0], match.start() - deleted, match.start() - deleted))
        deleted += len(match[0])
    text = markup.TAG.sub("", raw)
    regions = markup.regions_of(tags, len(text))
    folders = [folder.name for folder in path.absolute().parents[:2]]
    genre = next((name for name in folders if name in GENRES), "")
    hidden = [(region.start, region.end) for region in regions if region.name in _HEADER]
    doc_id = path.name[: -len(".sgm")]
    return Document(doc_id, text, [], regions, hidden, escaped=True, genre=genre, origin=str(path), path=path)


class _ApfReader:
    def __init__(self, path: Path, document: Document, corpus: Corpus) -> None:
        self.path, self.document, self.notes = path, document, corpus.notes
        self.nodes: dict[str, Annotation] = {}

    def read(self, root: etree._Element) -> None:
        """Add the file's mentions, values, times, events and relations to the document."""
        if root.find(".//document") is None:
            raise markup.xml_error(self.path, root, "no <document>: this is not an APF file")
        for entity in root.iter("entity"):
            for mention in entity.iter("entity_mention"):
                start, end = self._span(markup.child(self.path, mention, "extent/charseq"), must_match=False)
                self._node(
                    ENTITY, self._get(entity, "TYPE"), mention, "head", category="entity", cluster=entity.get("ID"),
                    subtype=entity.get("SUBTYPE"), mention_type=mention.get("TYPE"), extent_start=start, extent_end=end,
                )  # fmt: skip
        for value in root.iter("value"):
            for mention in value.iter("value_mention"):
                label = self._get(value, "TYPE")
                self._node(ENTITY, label, mention, "extent", category="value", subtype=value.get("SUBTYPE"))
        for mention in root.iter("timex2_mention"):
            self._node(ENTITY, "TIMEX2", mention, "extent", category="time")
        for event in root.iter("event"):
            self._event(event)
        for relation in root.iter("relation"):
            mentions = relation.findall("relation_mention")
            if not mentions:
                self.notes["relations with no mention (metonymy), left out"] += 1
            for mention in mentions:
                self._relation(relation, mention)

    def _event(self, event: etree._Element) -> None:
        for mention in event.iter("event_mention"):
            trigger = self._node(
                TRIGGER, self._get(event, "SUBTYPE"), mention, "anchor", supertype=event.get("TYPE"),
                cluster=event.get("ID"), attributes=_attributes(event),
            )  # fmt: skip
            for argument in mention.iter("event_mention_argument"):
                filler = self._referent(argument)
                role = self._get(argument, "ROLE")
                self.document.annotations.append(link(ARGUMENT, role, trigger, filler, category=filler.category))

    def _relation(self, relation: etree._Element, mention: etree._Element) -> None:
        ends = [(self._get(end, "ROLE"), self._referent(end)) for end in mention.iter("relation_mention_argument")]
        by_role = dict(ends)
        if not {"Arg-1", "Arg-2"} <= by_role.keys():
            raise markup.xml_error(self.path, mention, "a relation mention needs both Arg-1 and Arg-2")
        times = [
            {"role": role, "id": time.id, "start": time.start, "end": time.end, "text": time.text}
            for role, time in ends
            if not role.startswith("Arg-")
        ]
        arc = link(
            RELATION, self._get(relation, "TYPE"), by_role["Arg-1"], by_role["Arg-2"], id=mention.get("ID"),
            subtype=relation.get("SUBTYPE"), times=json.dumps(times) if times else None,
            attributes=_attributes(relation),
        )  # fmt: skip
        self.document.annotations.append(arc)

    def _node(self, kind: str, label: str, mention: etree._Element, span_tag: str, **details: Any) -> Annotation:
        mention_id = self._get(mention, "ID")
        if mention_id in self.nodes:
            raise markup.xml_error(self.path, mention, f"duplicate id {mention_id}")
        start, end = self._span(markup.child(self.path, mention, f"{span_tag}/charseq"), must_match=True)
        region = markup.region_at(self.document.regions, start, _NAMED_REGIONS) or "TEXT"
        node = self.document.add_node(kind, label, start, end, id=mention_id, region=region, **details)
        self.nodes[mention_id] = node
        return node

    def _span(self, charseq: etree._Element, must_match: bool) -> tuple[int, int]:
        start, end = markup.number(self.path, charseq, "START"), markup.number(self.path, charseq, "END") + 1
        stated, actual = collapse(charseq.text or ""), self.document.span_text(start, end)
        if stated not in (actual, collapse(self.document.text[start:end])):
            if must_match:
                cause = f"the annotation says {stated!r}, but characters {start}-{end - 1} of the text are {actual!r}"
                raise markup.xml_error(self.path, charseq, f"{cause}. {TEXT_CHANGED}")
            self.notes["entity extents that differ from the text, kept"] += 1
        return start, end

    def _referent(self, argument: etree._Element) -> Annotation:
        if (refid := self._get(argument, "REFID")) not in self.nodes:
            raise markup.xml_error(self.path, argument, f"REFID {refid} names no mention")
        return self.nodes[refid]

    def _get(self, element: etree._Element, name: str) -> str:
        return markup.attribute(self.path, element, name)


def _attributes(element: etree._Element) -> dict[str, str]:
    return {name.lower(): value for name in _EVENT_ATTRIBUTES if (value := element.get(name))}
