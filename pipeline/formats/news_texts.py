"""The texts of the news corpus, from the files of the four repositories that hold them."""

import csv
import html
import json
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import yaml

from pipeline.errors import IgiError
from pipeline.formats.records import expecting
from pipeline.runtime.files import digest, open_text, read_text
from pipeline.runtime.folders import find_files

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # both build only strings, lists and dicts


def checksum_of(text: str) -> str:
    """Return the checksum that the labels record for a text."""
    return digest(text)[:8]


class NewsTexts:
    """Finds a document's text by its id, below a folder with the repositories' files."""

    def __init__(self, root: Path) -> None:
        self._root = root
        deepest_first = sorted(find_files(root, ".yaml", ".csv", ".json", ".jsonl"), key=lambda path: -len(path.parts))
        self._paths = {path.name: path for path in deepest_first}
        self._days: dict[str, list[str]] = {}

    def text(self, doc_id: str, length: int, checksum: str) -> str:
        """Return the text that was labelled. It is the start of a record, and must have this length and checksum."""
        with expecting("the source of the news corpus", self._root):
            texts = [record[:length] for record in self.records(doc_id)]
        if (text := next((text for text in texts if checksum_of(text) == checksum), None)) is None:
            raise IgiError(f"{self._root}: the text of {doc_id} is missing, or is not the one that was labelled")
        return text

    def records(self, doc_id: str) -> list[str]:
        """Return the records that may hold a document: its article, or all items of its day."""
        if doc_id.startswith("wcep-"):
            return self._items(doc_id.removeprefix("wcep-").rpartition("-")[0])
        return [self._articles[doc_id]] if doc_id in self._articles else []

    def _items(self, day: str) -> list[str]:
        if day not in self._days:
            sections = yaml.load(read_text(self._path(f"{day}.yaml")), _LOADER)["Intelligence_Payload"]
            self._days[day] = [" ".join(item.split()) for items in sections.values() for item in items]
        return self._days[day]

    @cached_property
    def _articles(self) -> dict[str, str]:
        articles = {f"wn-cd-{row['id']}": _paragraphs([row["text"]]) for row in self._lines("wikinews.jsonl")}
        for row in self._lines("saliency-dataset.json"):
            body = sorted((part["name"], part["value"]) for part in row["document"] if part["name"].startswith("body"))
            parts = [row["title"], *(text for _, text in body)]
            articles[f"wn-sel-{row['wikinewsId']}"] = _paragraphs(map(html.unescape, parts))
        for year in (2019, 2020):
            with open_text(self._path(f"wikinews_{year}.csv")) as file:
                for number, row in enumerate(csv.DictReader(file)):
                    articles[f"wn-{year}-{number}"] = _paragraphs([row["title"], row["text"]])
        return articles

    def _lines(self, name: str) -> Iterable[dict]:
        return map(json.loads, read_text(self._path(name)).strip().split("\n"))

    def _path(self, name: str) -> Path:
        if name not in self._paths:
            raise IgiError(f"{self._root}: not the source of the news corpus, since it has no {name}")
        return self._paths[name]


def _paragraphs(parts: Iterable[str]) -> str:
    lines = (re.sub(r"[ \t\xa0]+", " ", line).strip() for part in parts for line in part.split("\n"))
    return "\n\n".join(filter(None, lines))
