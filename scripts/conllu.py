"""A CoNLL-U file as running text, with each word's place in it."""

from pathlib import Path
from typing import NamedTuple

from pipeline.runtime.files import read_text


class Word(NamedTuple):
    """A word of a CoNLL-U sentence, with its place in the running text."""

    start: int  # in characters
    end: int
    lemma: str
    upos: str
    head: int  # an index into its sentence, or -1
    deprel: str
    misc: list[str]


def read_conllu(path: Path) -> tuple[str, list[list[Word]]]:
    """Read a CoNLL-U file as its text, with a blank line between paragraphs, and the words of each sentence."""
    text, gap, joined_up_to, space_after = "", "", 0, True
    sentences: list[list[Word]] = []
    for line in read_text(path, "utf-8").splitlines():
        if line.split()[:2] == ["#", "newpar"] and text:
            gap = "\n\n"
        if not line[:1].isdigit():
            joined_up_to = 0
            continue
        number, word, lemma, upos, _, _, head, deprel, _, misc = line.split("\t")
        if "." in number:  # an elided word
            continue
        if "-" in number:  # the words that follow are written as one
            joined_up_to, space_after = int(number.split("-")[1]), "SpaceAfter=No" not in misc
            continue
        start, text = len(text + gap), text + gap + word
        space_after = space_after if int(number) <= joined_up_to else "SpaceAfter=No" not in misc
        gap = " " * (space_after and int(number) >= joined_up_to)
        if number == "1":
            sentences.append([])
        sentences[-1].append(Word(start, len(text), lemma, upos, int(head) - 1, deprel, misc.split("|")))
    return text, sentences
