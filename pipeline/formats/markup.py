"""What the ACE and TAC readers share: tags in source text, and XML that is safe to open."""

import re
from collections.abc import Iterable
from pathlib import Path

from lxml import etree

from pipeline.documents import Region
from pipeline.errors import IgiError
from pipeline.runtime.files import read_text

TAG = re.compile(r"<[^<>]*>")
_TAG_PARTS = re.compile(r"<(/?)([A-Za-z]\w*)")


def regions_of(tags: Iterable[tuple[str, int, int]], text_length: int) -> list[Region]:
    """Pair tags, given with their start and end, into regions. A tag that is never closed runs to the text's end."""
    regions: list[Region] = []
    opened: dict[str, list[int]] = {}
    for tag, start, end in tags:
        if not (parts := _TAG_PARTS.match(tag)):
            continue
        name = parts[2].upper()
        if parts[1]:
            regions.append(Region(name, opened[name].pop() if opened.get(name) else start, start))
        elif tag.endswith("/>"):
            regions.append(Region(name, start, start))
        else:
            opened.setdefault(name, []).append(end)
    regions += [Region(name, start, text_length) for name, starts in opened.items() for start in starts]
    return sorted(regions, key=lambda region: (region.start, -region.end))


def region_at(regions: list[Region], offset: int, names: Iterable[str]) -> str | None:
    """Return the name of the innermost of the named regions around an offset, or None."""
    around = [region.name for region in regions if region.start <= offset < region.end and region.name in names]
    return around[-1] if around else None


def with_unix_line_ends(path: Path, encoding: str) -> str:
    """Read a text with each line end as one character, as the LDC's offsets count it."""
    return re.sub(r"\r\n?", "\n", read_text(path, encoding))


def read_xml(path: Path, encoding: str) -> etree._Element:
    """Parse an XML file without loading entities, DTDs or anything from the network, and return its root."""
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, load_dtd=False, no_network=True)
    try:
        return etree.fromstring(read_text(path, encoding).lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise IgiError(f"{path}, line {error.lineno}: broken XML ({error.msg})") from error


def xml_error(path: Path, element: etree._Element, cause: str) -> IgiError:
    """Return an error that names the file and the element's line."""
    return IgiError(f"{path}, line {element.sourceline}: {cause}")


def attribute(path: Path, element: etree._Element, name: str) -> str:
    """Return an element's attribute, and raise `IgiError` if it is missing or blank."""
    if not (value := element.get(name, "").strip()):
        raise xml_error(path, element, f"<{element.tag}> has no {name}")
    return value


def number(path: Path, element: etree._Element, name: str) -> int:
    """Return an element's attribute as a whole number, or raise `IgiError`."""
    if not (value := attribute(path, element, name)).isdecimal():
        raise xml_error(path, element, f"{name}={value!r} is not a whole number")
    return int(value)


def child(path: Path, element: etree._Element, below: str) -> etree._Element:
    """Return the first element at the path `below` an element, or raise `IgiError`."""
    if (match := element.find(below)) is None:
        raise xml_error(path, element, f"<{element.tag}> has no <{below}>")
    return match
