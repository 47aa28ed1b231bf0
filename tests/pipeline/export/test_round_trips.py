"""Whatever igi can read survives its own writers and readers, and brat can open what it writes."""

import re
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.corpora.catalogue import SAMPLE_FOLDER
from pipeline.documents import Document, link
from pipeline.export import CONVERSION, Export
from pipeline.export.losses import without_overlaps
from pipeline.formats import read_corpus
from pipeline.formats.tools import TOOLS
from pipeline.schema import Schema

NAMES = st.sampled_from(
    [
        "Theme",
        "Theme2",
        "Arg0",
        "Arg1",
        "Movement:Transport",
        "a b",
        "é😀",
        "_x3A_",
        "-",
        "7",
        "text",
        "true",
        "a|b",
        "|",
    ]
) | st.text("aT2_x:| \t", min_size=1, max_size=4)
ATTRIBUTES = st.dictionaries(NAMES, NAMES, max_size=2)


@st.composite
def documents(draw):
    document = Document("d", draw(st.text("ab é😀\t\r\n\f\x85\x1c&<\u2028\ufeff", max_size=30)) + "z")
    letters = st.sampled_from([at for at, letter in enumerate(document.text) if not letter.isspace()])
    for number in range(draw(st.integers(0, 6))):
        kind, edges = draw(st.sampled_from(["entity", "trigger"])), (draw(letters), draw(letters))
        further = {"attributes": draw(ATTRIBUTES), "cluster": draw(st.sampled_from([None, "one", "two"]))}
        document.add_node(kind, draw(NAMES), min(edges), max(edges) + 1, id=f"N{number}", **further)
    nodes = list(document.annotations)
    for _ in range(draw(st.integers(0, 8)) if nodes else 0):
        parent, filler = draw(st.sampled_from(nodes)), draw(st.sampled_from(nodes))
        if parent.kind == "trigger" and draw(st.integers(0, 3)):
            document.annotations.append(link("argument", draw(NAMES), parent, filler))
        else:
            document.annotations.append(link("relation", draw(NAMES), parent, filler, attributes=draw(ATTRIBUTES)))
    return document


def content(document):
    """All that a document says, without its ids and its order."""
    nodes = {
        row.id: (row.kind, row.label, row.start, row.end, row.text, *sorted(row.attributes.items()))
        for row in document.annotations
        if row.is_node
    }
    arcs = Counter(
        (row.kind, row.label, nodes[row.parent_id], nodes[row.filler_id], *sorted(row.attributes.items()))
        for row in document.annotations
        if not row.is_node
    )
    clusters = {}
    for row in document.annotations:
        clusters.setdefault(row.cluster, []).append(nodes.get(row.id))
    together = sorted(sorted(members) for name, members in clusters.items() if name and len(members) > 1)
    return document.text, Counter(nodes.values()), arcs, together


def written(documents, path, format=""):
    Export(path, CONVERSION, format).write(documents, Schema.of(documents))
    return path


@pytest.mark.parametrize(("format", "name"), [("brat", "out"), ("jsonl", "out.jsonl"), ("parquet", "out.parquet")])
@given(document=documents())
def test_a_document_reads_back_unchanged(format, name, document):
    with TemporaryDirectory() as folder:
        (again,) = read_corpus([written([document], Path(folder, name))], format).documents
    assert content(again) == content(document)


@pytest.mark.parametrize("format", TOOLS)
@given(document=documents())
def test_a_document_reads_back_from_an_annotation_tool_but_for_the_attributes_of_arcs(format, document):
    for row in document.annotations:
        row.attributes = row.attributes if row.is_node else {}
    if not TOOLS[format].takes_overlaps:
        document.annotations = without_overlaps(document)
    with TemporaryDirectory() as folder:
        (again,) = read_corpus([written([document], Path(folder, "out.json"), format)], format).documents
    assert content(again) == content(document)


@pytest.mark.parametrize("format", ["jsonl", "parquet"])
def test_every_field_of_an_ace_corpus_reads_back(tmp_path, format):
    before = read_corpus([SAMPLE_FOLDER], "ace").documents
    after = read_corpus([written(before, tmp_path / f"out.{format}")], format).documents
    for document in (*before, *after):
        document.annotations.sort(key=repr)
    assert after == before


def test_a_table_with_only_the_fixed_columns_is_a_corpus(tmp_path):
    before = read_corpus([SAMPLE_FOLDER], "ace").documents[:5]
    path = written(before, tmp_path / "out.parquet")
    pq.write_table(pq.read_table(path).select(range(9)), path)
    after = read_corpus([written(read_corpus([path], "parquet").documents, tmp_path / "brat")], "brat").documents
    assert [len(document.annotations) for document in after] == [len(document.annotations) for document in before]


_NAME, _ID = "[A-Za-z0-9_-]+", r"[TER]\d+"
_BRAT_LINE = re.compile(
    rf"T\d+\t(?P<span>{_NAME}) (?P<offsets>\d+ \d+(?:;\d+ \d+)*)\t(?P<text>.*)"
    rf"|E\d+\t(?P<event>{_NAME}):T\d+(?P<roles>(?: {_NAME}:{_ID})*)"
    rf"|R\d+\t(?P<relation>{_NAME}) Arg1:{_ID} Arg2:{_ID}"
    rf"|A\d+\t(?P<attribute>{_NAME}) {_ID}(?: (?P<value>{_NAME}))?"
    rf"|\*\t(?P<equivalence>Equiv)(?: {_ID})+"
)


@given(documents())
def test_every_line_is_in_brats_grammar_and_every_name_in_its_configuration(document):
    with TemporaryDirectory() as name:
        folder = written([document], Path(name, "out"))
        lines, configuration = ((folder / file).read_bytes().decode() for file in ("d.ann", "annotation.conf"))
    declared = {
        section: dict(line.partition("\t")[::2] for line in body.splitlines() if line)
        for section, body in re.findall(r"\[(\w+)]\n([^[]*)", configuration)
    }
    for line in lines.splitlines():  # brat too ends a line at a form feed
        found = _BRAT_LINE.fullmatch(line)
        assert found, line
        if found["span"]:
            pieces = [document.text[slice(*map(int, pair.split()))] for pair in found["offsets"].split(";")]
            assert found["text"] == " ".join(pieces)
            assert found["span"] in declared["entities"] | declared["events"]
        for role in re.findall(f"({_NAME}):", found["roles"] or ""):
            assert f"{role.rstrip('0123456789') or role}" in re.findall(
                rf"({_NAME})[*?]:", declared["events"][found["event"]]
            )
        if found["relation"] or found["equivalence"]:
            assert (found["relation"] or found["equivalence"]) in declared["relations"]
        if found["attribute"]:
            assert (found["value"] or "") in declared["attributes"][found["attribute"]].partition("Value:")[2].split(
                "|"
            )
