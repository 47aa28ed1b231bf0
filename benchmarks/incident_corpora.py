"""Reports whose incidents people have labelled: the Gun Violence Corpus and ECB+."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from lxml import etree

HARM = ("Attack", "Accident", "Disaster", "Die", "Injure")
# ECB+'s topics whose main event is of a bundled type, with the types that count as that event.
ECB_TOPICS = {
    **dict.fromkeys((4, 8, 13, 14, 16, 18, 20, 21, 22, 23, 25, 26, 28, 32, 33, 37, 38, 41), HARM),
    5: ("End-Position",), 11: ("Vote",), 12: ("Arrest-Jail",), 19: ("Demonstrate",), 24: ("Theft",),
    34: ("Nominate", "Start-Position"), 35: ("Arrest-Jail",), 36: ("Arrest-Jail", "Charge-Indict"),
    40: ("Product-Launch",), 42: ("Product-Launch",), 43: ("Acquisition",), 44: ("Acquisition",), 45: ("Convict",),
}  # fmt: skip
_SPACE_OF_TOKENS = re.compile(r" (?=[,.;:!?)%]|n['’]t\b|['’](?:s|re|ve|ll|d|m)\b)|(?<=[($]) ")


class Report(NamedTuple):
    """A text, with the incident that it is about."""

    doc_id: str
    date: str
    text: str
    incident: str
    types: tuple[str, ...]  # that its main event may have
    topic: int
    killed: int | None = None


def gun_violence(folder: Path) -> Iterator[Report]:
    """Yield the reports in a folder with `dataset.conll` and `event_mentions.json`."""
    victims: dict[str, set[str]] = defaultdict(set)
    for mention in json.loads((folder / "event_mentions.json").read_bytes()):
        if match := re.fullmatch(r"(\d+)\.death\.(\d+)", mention["description"]):
            victims[match[1]].update(match[2])  # each digit is a victim
    lines = (line.split("\t") for line in (folder / "dataset.conll").read_text("utf-8").splitlines())
    for key, tokens in groupby((fields for fields in lines if len(fields) == 5), lambda fields: fields[0]):
        date, *sentences = _sentences((fields[1], fields[3]) for fields in tokens if fields[3] != "//n")
        _, incident, doc_id = key.split("/")
        yield Report(doc_id, date, "\n\n".join(sentences), incident, HARM, int(incident), len(victims[incident]))


def ecb_plus(folder: Path) -> Iterator[Report]:
    """Yield the reports of `ECB_TOPICS` from ECB+'s folder of topics. They have no dates."""
    for topic, types in sorted(ECB_TOPICS.items()):
        for path in sorted((folder / str(topic)).glob("*.xml")):
            tokens = ((token.get("sentence"), token.text or "") for token in etree.parse(path).iter("token"))
            sentences = [sentence for sentence in _sentences(tokens) if not sentence.startswith("http")]
            incident = f"{topic}{'ecbplus' if path.stem.endswith('plus') else 'ecb'}"
            yield Report(path.stem, "", "\n\n".join(sentences), incident, types, topic)


def _sentences(tokens: Iterable[tuple[str, str]]) -> list[str]:
    """Join tokens, each after its sentence's number, into running text."""
    spaced = (" ".join(word for _, word in words) for _, words in groupby(tokens, lambda token: token[0]))
    return [_SPACE_OF_TOKENS.sub("", sentence) for sentence in spaced]
