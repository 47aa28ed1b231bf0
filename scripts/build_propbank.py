"""Rebuild the two tables of PropBank's senses: `python -m scripts.build_propbank ROLESETS.jsonl.gz`.

Each line is a `<roleset>` of PropBank's frame files: `roleset`, `gloss`, `aliases` as pairs of a word and its part of
speech, and `roles` with their `n`, `function` and `description`.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from features.tokens.lexicons import EVENT_NOUN, FOLDER, lexicon
from model.predicates.rolesets import ROLESETS_FILE
from pipeline.runtime.files import read_json_records

Row = dict[str, Any]
_POS = {"v": "v", "n": "n", "j": "a"}
_EVENT_CLASSES = ("noun.act", "noun.event", "noun.phenomenon")  # of WordNet
# These lists are model-written: nouns of the news that PropBank lacks, verb forms that the parser cannot lemmatise, and
# event nouns that WordNet has in another class.
_MISSING_NOUNS = {
    "sanction": "sanction.02", "embargo": "embargo.01", "shelling": "shell.02", "storm": "storm.01",
    "offensive": "attack.01", "cyberattack": "hack.04", "breach": "breach.01", "truce": "ceasefire.01",
    "treaty": "accord.03", "pact": "accord.03", "unrest": "riot.01", "casualty": "fatality.02", "gunfight": "fight.01",
    "firefight": "fight.01", "shootout": "fight.01", "gunshot": "gunfire.06", "famine": "drought.01",
    "buyout": "buy_out.03", "walkout": "strike.02", "derailment": "derail.01", "detention": "detain.01",
    "gunbattle": "battle.01", "march": "march.01", "demonstration": "demonstrate.01",
}  # fmt: skip
_IRREGULAR = {"flee": ("fled",), "slay": ("slain", "slew"), "sink": ("sank", "sunk"), "overthrow": ("overthrew",)}
_FURTHER_EVENT_NOUNS = (
    "drought", "summit", "accord", "merger", "lawsuit", "bankruptcy", "ceasefire", "indictment", "conviction",
    "custody", "injury", "wound", "pandemic", "conflict", "agreement", "resignation", "donation", "imprisonment",
    "marriage",
)  # fmt: skip


def _numbered(roleset: Row) -> list[Row]:
    return [role for role in roleset["roles"] if role["n"] in "01234"]


def _aliases(roleset: Row) -> list[tuple[str, str]]:
    aliases = [(word.lower().replace(" ", "_"), _POS[pos]) for word, pos in roleset["aliases"] if pos in _POS]
    aliases += [(form, "v") for word, pos in aliases if pos == "v" for form in _IRREGULAR.get(word, ())]
    return sorted({*aliases, *((noun, "n") for noun, sense in _MISSING_NOUNS.items() if sense == roleset["roleset"])})


def rolesets(source: list[Row]) -> Iterator[Row]:
    """Yield each sense with its gloss, its words and the descriptions of its numbered roles."""
    for roleset in source:
        yield {
            "sense": roleset["roleset"],
            "gloss": " ".join(roleset["gloss"].split())[:60],
            "words": " ".join(sorted({word for word, _ in _aliases(roleset)})),
            "roles": "; ".join(
                f"ARG{role['n']} {' '.join(role['description'].split())[:40]}" for role in _numbered(roleset)
            ),
        }


def predicates(source: list[Row]) -> Iterator[Row]:
    """Yield each word's senses, those named after it first, and the functions of each one's arguments."""
    by_key = defaultdict(list)
    for roleset in source:
        for word, pos in _aliases(roleset):
            by_key[word, pos].append(roleset)
    for (word, pos), senses in sorted(by_key.items()):
        senses.sort(key=lambda row: (not row["roleset"].startswith(f"{word}."), row["roleset"].rpartition(".")[2]))
        _, supersense, *_ = lexicon("senses").get(f"{word}.n", ("", ""))
        is_event = supersense in _EVENT_CLASSES or word in (*_MISSING_NOUNS, *_FURTHER_EVENT_NOUNS)
        yield {
            "key": f"{word}.{pos}",
            "kind": EVENT_NOUN if pos == "n" and is_event else {"v": "verb", "n": "noun", "a": "adjective"}[pos],
            "senses": " ".join(roleset["roleset"] for roleset in senses),
            "functions": " ".join(
                ",".join(role["n"] + role["function"] for role in _numbered(roleset)) or "-" for roleset in senses
            ),
        }


if __name__ == "__main__":
    records = sorted((record.fields for record in read_json_records(Path(sys.argv[1]))), key=lambda row: row["roleset"])
    for path, table in ((ROLESETS_FILE, rolesets), (FOLDER / "predicates.parquet", predicates)):
        rows = pa.Table.from_pylist(list(table(records)))
        pq.write_table(rows, path, compression="zstd", compression_level=19, use_dictionary=False)
        print(f"{path.name}: {path.stat().st_size:,} bytes")
