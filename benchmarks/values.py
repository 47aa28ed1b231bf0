"""How often dates, places and numbers are resolved rightly: `python -m benchmarks.values [--toponyms FILE...]`."""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from pipeline.corpora.loading import CorpusRequest, read_parts
from pipeline.documents import ENTITY, Annotation, Document
from pipeline.formats.news import LABELS_FOLDER
from pipeline.report.table import Table
from pipeline.runtime.files import read_json_records
from pipeline.schema import Schema
from pipeline.values.combining import place_of
from pipeline.values.gazetteer import COUNTRY, name_key, places_named
from pipeline.values.publication import Dating
from pipeline.values.step import AddValues
from pipeline.values.types import ValueTypes

_FIELDS = {
    "date": ("event_date",), "country": ("event_country",), "count": ("people_count",),
    "money": ("money_amount", "money_currency"),
}  # fmt: skip
_NEAR = 161  # kilometres


class Outcome(NamedTuple):
    """A filler's labelled value beside the one that igi gives it."""

    kind: str
    mention: Annotation
    wanted: str | None
    given: str | None


def news_outcomes(documents: list[Document]) -> Iterator[Outcome]:
    """Yield an outcome for each gold filler of the news corpus whose value is labelled."""
    records = (
        record.fields for path in sorted(LABELS_FOLDER.glob("*-*.jsonl.gz")) for record in read_json_records(path)
    )
    labels = {record["id"]: record["values"] for record in records if record.get("values")}
    documents, types = [document for document in documents if document.doc_id in labels], ValueTypes()
    dated, add_values = Dating().survey(documents), AddValues(types, types.roles(Schema.of(documents), ()))
    for document in map(add_values, map(dated, documents)):
        mentions = {(row.start, row.end): row for row in document.of_kind(ENTITY)}
        for kind, start, end, wanted in labels[document.doc_id]:
            values = mentions[start, end].values
            given = " ".join(str(values[name]) for name in _FIELDS[kind] if name in values)
            yield Outcome(kind, mentions[start, end], wanted, given or None)


def toponym_outcomes(path: Path, half: int) -> Iterator[tuple[Outcome, bool]]:
    """Yield an outcome for each name in every other article of LGL or TR-News, and whether it is within 161 km."""
    for article in etree.parse(path).findall("article")[half::2]:
        document, tags = Document("", article.findtext("text")), list[Any]()
        for toponym in article.iter("toponym"):
            start, end, tag = int(toponym.findtext("start")), int(toponym.findtext("end")), toponym.find("gaztag")
            if tag is not None and tag.findtext("country") and document.text[start:end] == toponym.findtext("phrase"):
                document.add_node(ENTITY, "Location", start, end, id=f"T{len(tags)}")
                tags.append(tag)
        for mention, tag in zip(AddValues(ValueTypes(), {})(document).annotations, tags):
            named = places_named(name_key(tag.findtext("country")))
            wanted = next((place.country for place, _ in named if place.kind == COUNTRY), tag.findtext("country"))
            yield (
                Outcome("country", mention, wanted, mention.values.get("event_country")),
                _is_near(mention.values, tag),
            )


def _is_near(values: dict[str, Any], tag: Any) -> bool:
    place = place_of(values)
    return bool(place and place.distance(float(tag.findtext("lat")), float(tag.findtext("lon"))) <= _NEAR)


def _shares(outcomes: list[Outcome]) -> list[object]:
    """Return how many there are, and the percentages that are right, empty and wrong."""
    counts = Counter("right" if o.given == o.wanted else "wrong" if o.given else "empty" for o in outcomes)
    return [len(outcomes), *(100 * counts[name] / len(outcomes) for name in ("right", "empty", "wrong"))]


def main() -> None:
    """Print the shares of right, empty and wrong values."""
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--source", default="", help="A copy of the news texts' repositories")
    arguments.add_argument("--toponyms", type=Path, nargs="+", default=[], help="lgl.xml and TR-News.xml")
    arguments.add_argument("--workdir", type=Path, default=Path("work"))
    options = arguments.parse_args()
    corpus = read_parts(CorpusRequest("news", (options.source,) if options.source else ()), options.workdir)
    outcomes, header = list(news_outcomes(corpus.documents)), ["", "Mentions", "Right, %", "Empty", "Wrong"]
    rows = [[kind, *_shares([o for o in outcomes if o.kind == kind and o.wanted])] for kind in _FIELDS]
    rows.append(["those that state none", *_shares([o for o in outcomes if not o.wanted])])
    print(Table("Gold fillers of the news", header, rows).markdown())
    rows = []
    for path, (half, name) in ((path, half) for path in options.toponyms for half in enumerate(("tuning", "held out"))):
        of_names, are_near = zip(*toponym_outcomes(path, half))
        rows.append([f"{path.stem}, {name}", *_shares(list(of_names)), 100 * sum(are_near) / len(are_near)])
    if rows:
        print(Table("The countries of given names", [*header, f"Within {_NEAR} km"], rows).markdown())


if __name__ == "__main__":
    main()
