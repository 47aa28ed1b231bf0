"""How documents are divided into shards."""

from pipeline.cache.shards import text_shards
from pipeline.documents import Document


def test_a_document_added_at_the_start_moves_no_later_shard():
    documents = [Document(str(number), f"{number} " * 300) for number in range(500)]
    before, after = (list(text_shards(found)) for found in (documents[1:], documents))
    assert len(before) > 10
    assert before[1:] == after[1 - len(before) :]
