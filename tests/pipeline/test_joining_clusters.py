import json
import time

from pipeline.formats import read_corpus


def test_long_chains_of_links_become_clusters_in_linear_time(tmp_path):
    size = 30_000
    spans = [{"id": at, "start_offset": 3 * at, "end_offset": 3 * at + 2, "label": "P"} for at in range(size)]
    links = [{"from_id": at + 2, "to_id": at, "type": "Same as"} for at in range(size - 2)]
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": "it " * size, "entities": spans, "relations": links}))
    start = time.process_time()
    [document] = read_corpus([tmp_path], "doccano").documents
    assert time.process_time() - start < 8  # renaming every annotation for each link takes about 20 s
    clusters = [row.cluster for row in document.annotations]
    assert clusters == ["T3", "T4"] * (size // 2)
