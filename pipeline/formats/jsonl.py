"""JSON Lines: igi's own records, with character offsets, and the token-based ones of OneIE, TextEE and DyGIE++."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pipeline.documents import ARGUMENT, DETAILS, ENTITY, RELATION, TRIGGER, VALUES, Annotation, Corpus, Document, link
from pipeline.errors import IgiError
from pipeline.formats.dygie import from_dygie, is_dygie
from pipeline.formats.records import TEXT_CHANGED, expecting
from pipeline.formats.token_records import Fields, Window, join_windows, window_of
from pipeline.runtime.files import Record, read_json_records, suffix_of
from pipeline.runtime.folders import find_files


def read(root: Path, encoding: str) -> Corpus:
    """Read an annotated JSON Lines file, or all those in a folder."""
    corpus = Corpus()
    for path in [root] if root.is_file() else _files_in(root, corpus.notes):
        corpus.documents += _documents(path, encoding, corpus.notes)
    return corpus


def _files_in(folder: Path, notes: Counter[str]) -> list[Path]:
    files = find_files(folder)
    candidates = [path for path in files if suffix_of(path) in (".jsonl", ".ndjson")]
    candidates = candidates or [path for path in files if suffix_of(path) == ".json"]
    kept = [path for path in candidates if not _is_whole_copy(path)]
    notes["OneIE's copies of the whole corpus, left out"] += len(candidates) - len(kept)
    return kept


def _is_whole_copy(path: Path) -> bool:
    """Tell whether a file is a copy of the whole corpus that OneIE's converter left on its way to the three parts."""
    return path.name in ("english.json", "english.oneie.json") and (
        path.with_suffix(".oneie.json").exists() or path.with_name("train.oneie.json").exists()
    )


def _documents(path: Path, encoding: str, notes: Counter[str]) -> Iterator[Document]:
    """Yield a file's documents. Lines with one `doc_id` and different `wnd_id` or `sent_id` are joined in order."""
    windows: dict[str, dict[object, Window]] = {}
    seen: set[tuple[str, object]] = set()
    for record in read_json_records(path, encoding):
        with expecting("an annotated JSON Lines record", record.place):
            fields = from_dygie(record.fields) if is_dygie(record.fields) else record.fields
            if tool := _tool_of(fields):
                raise IgiError(f"{record.place}: this looks like a file of an annotation tool. Add --format {tool}.")
            doc_id, window_id = str(fields["doc_id"]), fields.get("wnd_id", fields.get("sent_id"))
            if (doc_id, window_id) in seen:
                raise IgiError(f"{record.place}: duplicate id {window_id or doc_id}")
            seen.add((doc_id, window_id))
            if {"events", "entities"} & fields.keys() and not {"event_mentions", "entity_mentions"} & fields.keys():
                yield _own_document(record, path)
            else:
                windows.setdefault(doc_id, {})[window_id] = window_of(record.place, fields, notes)
    clusters = _clusters(path.parent / "coref" / f"{path.stem}.jsonlines", encoding)
    for doc_id, siblings in windows.items():
        document = join_windows(doc_id, list(siblings.values()), path, notes)
        for mention in document.of_kind(ENTITY):
            mention.cluster = clusters.get(mention.id or "", mention.cluster)
        yield document


def _tool_of(fields: Fields) -> str:
    if fields.keys() & {"events", "event_mentions", "entity_mentions"}:
        return ""
    if any("start_offset" in item for item in fields.get("entities", ())) or fields.keys() & {"label", "Comments"}:
        return "doccano"
    return "labelstudio" if "data" in fields else "prodigy" if "spans" in fields else ""


def _own_document(record: Record, path: Path) -> Document:
    """Return the document in a record that `write_json_lines` wrote."""
    fields = record.fields
    is_escaped = fields.get("layout", {}).get("escaped", False)  # needed now, since it decides each span's text
    document = Document(str(fields["doc_id"]), fields["text"], escaped=is_escaped, origin=record.place, path=path)
    nodes: dict[str, Annotation] = {}

    def add_node(kind: str, item: Fields, span: Fields) -> None:
        if (name := str(item["id"])) in nodes:
            raise IgiError(f"{record.place}: duplicate id {name}")
        node = document.add_node(kind, item["type"], span["start"], span["end"], id=name, **_further(item))
        nodes[name] = node
        node.cluster, node.antecedent = item.get("cluster"), item.get("antecedent")
        if span.get("text", node.text).strip() != node.text:
            raise IgiError(f"{record.place}: {name} says {span['text']!r}, but is on {node.text!r}. {TEXT_CHANGED}")

    def add_arc(kind: str, label: str, item: Fields, *ends: object) -> None:
        if missing := [end for end in ends if str(end) not in nodes]:
            raise IgiError(f"{record.place}: the {kind} {label} refers to {missing[0]}, which is not defined")
        parent, filler = (nodes[str(end)] for end in ends)
        document.annotations.append(link(kind, label, parent, filler, id=item.get("id"), **_further(item)))

    for mention in fields.get("entities", ()):
        add_node(ENTITY, mention, mention)
    for event in fields.get("events", ()):
        add_node(TRIGGER, event, event["trigger"])
    for event in fields.get("events", ()):
        for argument in event.get("arguments", ()):
            add_arc(ARGUMENT, argument["role"], argument, event["id"], argument["filler_id"])
    for relation in fields.get("relations", ()):
        add_arc(RELATION, relation["type"], relation, relation["arg1"]["id"], relation["arg2"]["id"])
    return document.with_layout(fields.get("layout", {}) | {"metadata": fields.get("metadata", {})})


def _further(item: Fields) -> dict[str, Any]:
    details = {name: value for name, value in item.get("details", {}).items() if name in DETAILS}
    attributes = {name: str(value) for name, value in item.get("attributes", {}).items()}
    values = {name: value for name, value in item.get("values", {}).items() if name in VALUES}
    scores = {name: item.get(name) for name in ("score", "confidence")}
    return {"attributes": attributes, "values": values, **scores, **details}


def _clusters(path: Path, encoding: str) -> dict[str, str]:
    clusters = {}
    for record in read_json_records(path, encoding) if path.exists() else ():
        with expecting("a list of coreference clusters", record.place):
            clusters.update({member: members[0] for members in record.fields["clusters"] for member in members})
    return clusters
