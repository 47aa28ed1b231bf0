"""M2E2's `text_only_event.json`: annotated sentences, put back together as whole articles."""

from pathlib import Path
from typing import Any

from pipeline.documents import Corpus
from pipeline.formats.records import expecting
from pipeline.formats.token_records import Window, join_windows
from pipeline.runtime.files import read_json
from pipeline.runtime.folders import find_files


def read(root: Path, encoding: str) -> Corpus:
    """Read M2E2's annotated sentences, and join those of each article into a document."""
    corpus = Corpus()
    for path in [root] if root.is_file() else find_files(root, "text_only_event.json"):
        articles: dict[str, dict[int, Window]] = {}
        with expecting("M2E2's list of sentences", path):
            for sentence in read_json(path, encoding):
                article, number = sentence["sentence_id"].rsplit("_", 1)
                articles.setdefault(article, {})[int(number)] = _window(f"{path}, {sentence['sentence_id']}", sentence)
        for article, windows in articles.items():
            corpus.documents.append(join_windows(article, [windows[at] for at in sorted(windows)], path, corpus.notes))
    return corpus


def _window(place: str, sentence: dict[str, Any]) -> Window:
    mentions = [{**mention, "entity_type": mention["entity-type"]} for mention in sentence["golden-entity-mentions"]]
    window = Window(place, {"entity_mentions": mentions, "event_mentions": sentence["golden-event-mentions"]})
    # The `sentence` field lacks its last token, so the text is rebuilt from the words and their offsets.
    previous_end = None
    for word, (start, end) in zip(sentence["words"], sentence["index"], strict=True):
        if previous_end is not None and int(start) > previous_end + 1:
            window.text += " "
        window.tokens.append((len(window.text), len(window.text) + len(word)))
        window.text += word
        previous_end = int(end)
    return window
