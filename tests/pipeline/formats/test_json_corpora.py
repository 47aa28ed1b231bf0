import json

import pytest

from pipeline.errors import IgiError
from pipeline.formats import read_corpus
from tests.running import json_lines, write


def window(number, tokens, **further):
    return {
        "doc_id": "d",
        "wnd_id": f"d-{number}",
        "text": " ".join(tokens),
        "tokens": tokens,
        "entity_mentions": [{"id": "m", "entity_type": "PER", "start": 0, "end": 1, "text": tokens[0]}],
        "event_mentions": [
            {"event_type": "Go", "trigger": {"start": 1, "end": 2}, "arguments": [{"entity_id": "m", "role": "Agent"}]}
        ],
        **further,
    }


def spans(document):
    return [(row.label, document.text[row.start : row.end]) for row in document.annotations]


def test_windows_join_into_one_document(tmp_path):
    write(tmp_path, {"dev.jsonl": "\ufeff" + json_lines(window(0, ["Tom", "left"]), window(1, ["Zoë", "ran"])) + "\n"})
    (document,) = read_corpus([tmp_path], "jsonl").documents
    assert document.part == "dev"
    assert spans(document) == [
        ("PER", "Tom"), ("Go", "left"), ("Agent", "Tom"), ("PER", "Zoë"), ("Go", "ran"), ("Agent", "Zoë"),
    ]  # fmt: skip


def test_a_record_that_went_through_a_spreadsheet(tmp_path):
    mention = {"id": "m", "entity_type": " PER ", "start": 0.0, "end": "1", "text": "Zoe\u0308"}
    write(tmp_path, {"a.jsonl": json_lines(window(0, ["Zoë", "left"], text=None, entity_mentions=[mention]))})
    (document,) = read_corpus([tmp_path], "jsonl").documents
    assert spans(document) == [("PER", "Zoë"), ("Go", "left"), ("Agent", "Zoë")]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            json.dumps(window(1, ["Tom"], entity_mentions=[{"start": None, "end": 1.5}])),
            "the offset None is no whole number",
        ),
        ('{"doc_id": ', "broken JSON"),
        (json.dumps(window(0, ["Tom", "left"])), "duplicate id d-0"),
        (json.dumps(window(1, ["Tom", "left"], entity_mentions=[])), "an argument refers to m"),
        (json.dumps(window(1, ["Tom"])), "tokens 1-2 are not a span"),
        (json.dumps({"doc_id": "e", "text": "Tom left"}), "no event_mentions"),
    ],
)
def test_bad_json_lines_are_refused_by_line(tmp_path, line, message):
    write(tmp_path, {"a.jsonl": json_lines(window(0, ["Tom", "left"])) + line})
    with pytest.raises(IgiError, match=rf"a\.jsonl, line 2: {message}"):
        read_corpus([tmp_path], "jsonl")


def casie_article(shift):
    def span(start, text):
        return {"startOffset": start + shift, "endOffset": start + shift + len(text), "text": text}

    argument = {**span(0, "Hackers"), "type": "Person", "role": {"type": "Attacker"}}
    event = {"nugget": span(8, "stole"), "subtype": "Databreach", "realis": "General", "argument": [argument]}
    return json.dumps({"content": "Hackers stole data.", "cyberevent": {"hopper": [{"events": [event]}]}})


def test_casie_offsets_that_count_stripped_whitespace_are_repaired_and_counted(tmp_path):
    write(tmp_path, {"annotation/1.json": casie_article(1)})
    with pytest.raises(IgiError, match=r"1\.json: .* says 'stole'"):
        read_corpus([tmp_path], "casie")
    corpus = read_corpus([write(tmp_path, {"source/1.txt": "<text>\n Hackers stole data."})], "casie")
    assert spans(corpus.documents[0]) == [("Databreach", "stole"), ("Person", "Hackers"), ("Attacker", "Hackers")]
    assert corpus.documents[0].annotations[0].attributes == {"realis": "Generic"}
    assert sum(corpus.notes.values()) == 2


def test_m2e2_sentences_become_whole_articles(tmp_path):
    def sentence(name, word):
        return {
            "sentence_id": name, "words": ["Tom", word, "."], "index": [[0, 2], [4, 6], [7, 7]],
            "golden-entity-mentions": [],
            "golden-event-mentions": [{"event_type": "Go", "trigger": {"start": 1, "end": 2}}],
        }  # fmt: skip

    sentences = [sentence("a_10", "ran"), sentence("b_1", "sat"), sentence("a_2", "hid")]
    corpus = read_corpus([write(tmp_path, {"text_only_event.json": json.dumps(sentences)})], "m2e2")
    assert [document.text for document in corpus.documents] == ["Tom hid.\n\nTom ran.", "Tom sat."]
    assert spans(corpus.documents[0]) == [("Go", "hid"), ("Go", "ran")]
