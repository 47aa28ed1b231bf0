"""The ways in which annotation tools count a text."""

import unicodedata
from collections.abc import Callable, Iterator
from itertools import accumulate

Locate = Callable[[int], int]  # from an offset in a file to a character of the text
CHARACTERS, UTF_16 = "", "UTF-16 units"


def without_spaces(text: str) -> str:
    """Return a text in NFC and without whitespace, to compare a span with the words that a file states for it."""
    return unicodedata.normalize("NFC", "".join(text.split()))


def utf_16_offsets(text: str) -> list[int]:
    """Return the UTF-16 offset, as JavaScript counts, of each character and of the text's end."""
    return [0, *accumulate(1 + (ord(letter) > 0xFFFF) for letter in text)]


def conventions(text: str) -> Iterator[tuple[str, Locate]]:
    """Yield each way in which a file's offsets may count this text: its name, and the conversion to characters."""

    def counting(width: Callable[[int], int]) -> Locate:
        places = [at for at in range(len(text)) for _ in range(width(at))]
        return lambda offset: places[offset] if offset < len(places) else len(text) + offset - len(places)

    yield CHARACTERS, int
    yield "a byte-order mark", lambda offset: max(offset - 1, 0)
    if "\r\n" in text:
        yield "other line ends", counting(lambda at: text[at - 1 : at + 1] != "\r\n")
    else:
        yield "other line ends", counting(lambda at: 1 + (text[at] == "\n"))
    yield UTF_16, counting(lambda at: len(text[at].encode("utf-16-le")) // 2)
    yield "UTF-8 bytes", counting(lambda at: len(text[at].encode()))
