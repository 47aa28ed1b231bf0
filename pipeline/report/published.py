"""Published counts of the licensed corpora, so that the readers can check themselves on the user's copy."""

from collections import Counter

from pipeline.corpora.catalogue import ACE_FULL_SPLIT
from pipeline.corpora.loading import CorpusRequest, LoadedCorpus
from pipeline.corpora.splits import DEV, PARTS, TEST, TRAIN
from pipeline.documents import TRIGGER, Annotation, Document
from pipeline.report.table import Table

# The four most frequent types in the paper's test sets (its Tables 3b and 4b).
FREQUENT_TYPES = {
    "ace2005": {"Attack": 206, "Transport": 98, "Die": 49, "Meet": 42},
    "tac2015": {
        "Conflict_Attack": 591, "Contact_Contact": 587, "Transaction_Transfer-Money": 554, "Contact_Broadcast": 510,
    },
}  # fmt: skip
_ACE_GENRES = {"nw": 106, "bn": 226, "bc": 60, "wl": 119, "un": 49, "cts": 39}
Row = tuple[str, int, int]


def compare_with_published(request: CorpusRequest, loaded: LoadedCorpus) -> Table | None:
    """Return a table of the user's ACE or TAC counts beside the published ones, or None for other corpora."""
    if request.name not in FREQUENT_TYPES or TEST not in loaded.parts:
        return None
    as_read = {document.doc_id: document for document in loaded.whole.documents}
    parts = {part: [as_read[document.doc_id] for document in members] for part, members in loaded.parts.items()}
    is_full_split = request.split_lists.rstrip("/").endswith(ACE_FULL_SPLIT)
    if request.name == "ace2005":
        rows, sizes = _ace_rows(loaded.whole.documents), (529, 30, 40) if is_full_split else (351, 80, 80)
    else:
        rows, sizes = _tac_rows(parts[TRAIN] + parts[DEV], parts[TEST]), (132, 26, 202)
    rows += [(f"{part} documents", size, len(parts[part])) for part, size in zip(PARTS, sizes)]
    cells = [[name, theirs, ours, f"{ours - theirs:+}" if ours != theirs else ""] for name, theirs, ours in rows]
    for label, published in ({} if is_full_split else FREQUENT_TYPES[request.name]).items():
        triggers = [trigger for trigger in _triggers(parts[TEST]) if trigger.label == label]
        in_body = sum((trigger.region or "").upper() != "HEADLINE" for trigger in triggers)
        # The paper does not say whether it counts headlines, so either count agrees with it.
        difference = "" if published in (len(triggers), in_body) else f"{len(triggers) - published:+}"
        cells.append([f"test {label}", published, f"{len(triggers)} ({in_body} without headlines)", difference])
    differs = any(row[-1] for row in cells)
    note = "Your copy differs from the published corpus, so its scores are not comparable with the paper's." * differs
    return Table("Your copy and the published counts", ["", "Published", "Yours", "Difference"], cells, note)


def _triggers(documents: list[Document]) -> list[Annotation]:
    return [trigger for document in documents for trigger in document.of_kind(TRIGGER)]


def _ace_rows(documents: list[Document]) -> list[Row]:
    genres = Counter(document.genre for document in documents)
    rows = [("documents", 599, len(documents)), ("triggers", 5349, len(_triggers(documents)))]
    return rows + [(f"{genre} documents", count, genres[genre]) for genre, count in _ACE_GENRES.items()]


def _tac_rows(training: list[Document], evaluation: list[Document]) -> list[Row]:
    return [("training nuggets", 6538, len(_triggers(training))), ("test nuggets", 6438, len(_triggers(evaluation)))]
