import pytest

from model.decision_maps import add_search_columns, read_decision_maps, search_fields
from model.inference import decode_document
from pipeline.tables import read_documents, write_documents
from tests.toy import OVERLAPPING, Toy

TWO_SALES = "[Ann|PER|By<1] [sold|!Sale+Sale] [mills|LOC|Item<1] and [Bo|PER|By<2] [farms|LOC|Item<2]."


@pytest.mark.parametrize("given", [(), ("entities",), ("triggers",)])
def test_the_next_pass_reads_from_the_table_just_what_the_search_decided(tmp_path, given):
    toy = Toy([*OVERLAPPING, TWO_SALES, "Nothing. [Rome|GPE] fell."], given=given).train(8)
    model, path = toy.model(), tmp_path / "decisions.parquet"
    maps = [decode_document(model.decoder, prepared.input()) for prepared in toy.documents]
    results = list(map(model.annotate, toy.documents, maps))
    write_documents(path, [result.as_document() for result in results], [])
    add_search_columns(path, [row for both in zip(results, maps) for row in search_fields(*both)])
    assert list(read_decision_maps(path, toy.documents, toy.labels)) == maps
    assert [document.annotations for document in read_documents(path)] == [result.rows for result in results]
    assert len({node.level for decisions in maps for sentence in decisions for node in sentence.nodes}) > 1
