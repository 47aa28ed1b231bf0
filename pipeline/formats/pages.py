"""The text of web pages, PDFs and Word files. The libraries are imported late, since most runs need none of them."""

import re
import warnings
import zipfile
from collections import Counter
from io import BytesIO
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.documents import MAX_DOCUMENT_CHARACTERS
from pipeline.errors import IgiError
from pipeline.runtime.files import UTF8, read_bytes, read_text, suffix_of
from pipeline.text.edits import EditedText
from pipeline.text.html_tags import BLOCKS, is_inside_sentence, reference_edits, tag_edits

HTML = (".html", ".htm", ".xhtml")
PAGES = (*HTML, ".pdf", ".docx")
MAX_MARKUP_BYTES = 20_000_000  # of a web page, and of the XML in a Word file
MAX_FILE_BYTES = 200_000_000  # of a PDF or a Word file, with its pictures
MAX_HTML_DEPTH = 250  # elements inside one another. The parser drops what lies deeper than 256.
MAX_HTML_ELEMENTS = 50_000
_NOT_THE_ARTICLE = """/html/body/descendant::*[
    self::nav or self::aside or self::footer or @role='navigation' or @role='contentinfo'
    or ((self::dialog or contains(@role, 'dialog') or @class='ad' or (@hidden and not(.//p[3]))) and not(.//h1))
]"""
_SOURCE_LINE_END = re.compile(r"(<pre\b.*?(?:</pre>|\Z))|[\r\n]+", re.DOTALL | re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x1f\ufffe\uffff]")  # lxml refuses to set a text that has one
_AMONG_PARAGRAPHS = """
    p[1]/following-sibling::*[self::ul or self::ol or ((self::h2 or self::h3) and following-sibling::p[1])]
"""
_DIVS_OF_PROSE = "div[contains(text(), '.') and string-length(normalize-space()) > 40]"
_PDF_HYPHEN = re.compile("[\x02\ufffe]")  # PDFium's mark for a hyphen at a line end
_EDGE_LINES = 2  # of a PDF's page, at its top and at its bottom, that may be a running head or a page number


class NoTextError(IgiError):
    """A file is sound, but holds no text."""


class Page(NamedTuple):
    """A file's text, and what the file says about itself."""

    text: str
    metadata: dict[str, Any]


def read_page(path: Path, encoding: str = UTF8) -> Page:
    """Return the article of a web page, or the text of a PDF or a Word file."""
    if suffix_of(path) in HTML:
        page, lack = _read_html(path, encoding), "the page has no text besides its menus"
    elif suffix_of(path) == ".pdf":
        page, lack = _read_pdf(path), "the PDF has no text. If it is a scan, run it through OCR first"
    else:
        page, lack = _read_docx(path), "the Word file has no text"
    if not page.text.strip():
        raise NoTextError(f"{path}: {lack}")
    return page


def with_headline(text: str, headline: str) -> str:
    """Return a text with a headline as its first paragraph, unless it already begins with that."""
    headline = " ".join(headline.split())
    is_repeated = re.match(rf"\s*{re.escape(headline)}[ \t]*(?:[\r\n]|\Z)", text, re.IGNORECASE)
    return text if not headline or is_repeated else f"{headline}\n\n{text}"


def _read_html(path: Path, encoding: str) -> Page:
    import lxml.html

    with warnings.catch_warnings(action="ignore"):  # about proxies, which igi never uses
        from trafilatura import bare_extraction, settings, utils

    data = read_bytes(path, MAX_MARKUP_BYTES)
    source = utils.decode_file(data) if encoding == UTF8 else read_text(path, encoding)
    source = _SOURCE_LINE_END.sub(lambda match: match[1] or " ", source)  # Trafilatura would keep them
    # The tag at the end gives even an empty file a tree.
    tree = lxml.html.document_fromstring(f"{source}<br>".encode(), lxml.html.HTMLParser(encoding=UTF8))
    if tree.xpath(f"boolean({'/*' * (MAX_HTML_DEPTH + 1)})"):
        raise IgiError(f"{path}: its elements are nested past the limit of {MAX_HTML_DEPTH} levels")
    if tree.xpath("count(//*)") > MAX_HTML_ELEMENTS:
        raise IgiError(f"{path}: past the limit of {MAX_HTML_ELEMENTS:,} elements for one page. Split it up.")
    _simplify(tree)
    dates: dict[str, Any] = {"extensive_search": False, "original_date": True}  # only a date that the page states
    options = settings.Extractor(output_format="python", comments=False, with_metadata=True, date_params=dates)
    options.min_extracted_size = 1  # or a short article gives way to all of the page's text
    article: Any = bare_extraction(tree, options=options, prune_xpath=_NOT_THE_ARTICLE)
    if not (article and article.text):
        return Page("", {})
    title = article.title or ""
    paragraphs = [line for line in article.text.split("\n") if line.strip() and line.strip() != title]
    return Page(with_headline("\n\n".join(paragraphs), title).strip(), {"title": article.title, "date": article.date})


def _simplify(tree: Any) -> None:
    """Make plain paragraphs of the text that Trafilatura would drop, cut in two or draw as a table."""
    for element in tree.xpath("/descendant::br[ancestor::p]"):
        before = element.getparent().text if element.getprevious() is None else element.getprevious().tail
        if is_inside_sentence(before or "", element.tail or ""):
            element.tag, element.text = "span", " "
    for element in tree.xpath("/descendant::time[ancestor::p]"):
        element.tag = "span"
    flattened = [*tree.iter("table", "thead", "tbody", "tfoot", "tr", "td", "th")]
    for holder in tree.xpath("/descendant::*[p]"):  # what stands among paragraphs is part of their text
        for element in filter(_is_text, holder.xpath(_AMONG_PARAGRAPHS) + holder.xpath(_DIVS_OF_PROSE)):
            flattened += element.iter(element.tag, "ul", "ol", "li") if element.tag in ("ul", "ol") else [element]
    for element in flattened:
        if next(element.iterdescendants(*BLOCKS), None) is None:
            element.tag = "p"
            continue
        opening = element.makeelement("p")  # such as an item's own words above its inner list
        opening.text, element.text = _CONTROL.sub(" ", element.text or ""), None
        opening.extend(list(takewhile(lambda child: child.tag not in BLOCKS, element)))
        element.insert(0, opening)
        # Only a div keeps its loose text, but a short one is dropped if it has a link.
        element.tag = "div" if element.xpath("text()[normalize-space()]") else "section"


def _is_text(element: Any) -> bool:
    """Tell whether less of an element's text is in links than outside them."""
    return 2 * sum(len(link.text_content()) for link in element.iter("a")) < len(element.text_content())


def _read_pdf(path: Path) -> Page:
    import pypdfium2

    pages: list[list[str]] = []
    length = 0
    try:
        with pypdfium2.PdfDocument(read_bytes(path, MAX_FILE_BYTES)) as pdf:
            for page in pdf:
                text = _PDF_HYPHEN.sub("-\n", page.get_textpage().get_text_range())
                pages.append(text.splitlines())
                if (length := length + len(text)) > 2 * MAX_DOCUMENT_CHARACTERS:  # the document will be refused
                    break
    except pypdfium2.PdfiumError as error:
        raise IgiError(f"{path}: not a readable PDF ({error})") from error
    return Page("\n".join(_without_running_heads(pages)), {})


def _without_running_heads(pages: list[list[str]]) -> list[str]:
    """Return the pages' lines, less those that most pages repeat at their top or bottom, but for their numbers."""

    def edges(lines: list[str]) -> dict[int, str]:
        numbers = [*range(len(lines))[:_EDGE_LINES], *range(len(lines))[-_EDGE_LINES:]]
        return {at: re.sub(r"\d+", "0", lines[at].strip()) for at in numbers if not lines[at].rstrip().endswith(".")}

    counts = Counter(line for lines in pages for line in set(edges(lines).values()))
    kept = []
    for number, lines in enumerate(pages, 1):
        repeated = {at for at, line in edges(lines).items() if counts[line] > max(1, len(pages) / 2)}
        if number > 1:  # the first page often has no number, so that of the second may be the only one
            repeated |= {at for at in edges(lines) if lines[at].strip("-– ").removeprefix("Page ") == str(number)}
        kept += [line for at, line in enumerate(lines) if at not in repeated]
    return kept


def _read_docx(path: Path) -> Page:
    import mammoth

    file = BytesIO(read_bytes(path, MAX_FILE_BYTES))
    try:
        parts = [part for part in zipfile.ZipFile(file).infolist() if not part.filename.startswith("word/media/")]
        if sum(part.file_size for part in parts) > MAX_MARKUP_BYTES:
            raise IgiError(f"{path}: unpacked, it is past the limit of {MAX_MARKUP_BYTES:,} bytes. Split it up.")
        # Mammoth's raw text would join the words around a line break.
        html = mammoth.convert_to_html(file, convert_image=lambda _: [], include_embedded_style_map=False).value
    except IgiError:
        raise
    except Exception as error:  # the zip, XML and Word readers report damage with errors of many kinds
        raise IgiError(f"{path}: not a readable Word file ({error})") from error
    view = EditedText.of(html).edited(tag_edits(html))
    return Page(re.sub(r"\n{3,}", "\n\n", view.edited(reference_edits(view.text)).text).strip(), {})
