"""From raw text to predictions, with a saved model and the parser that it was trained with."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from features.tokens.precompute import precompute
from model.encoder import encoder_downloads
from model.prepared import Prepared
from model.storage.saving import load_model
from pipeline.documents import Document
from pipeline.errors import IgiError
from pipeline.parsing.packages import ParserPackage, ParserRecord, find_parser, parser_downloads
from pipeline.parsing.parser import Parser
from pipeline.runtime.home import Download, ensure

if TYPE_CHECKING:
    from model.encoder.scoring import Hinter


def model_downloads(parser: ParserRecord, encoder: dict[str, Any]) -> list[Download]:
    """What a model needs beside its folder, in the versions that it was trained with."""
    return parser_downloads(parser["name"], parser) + encoder_downloads(
        encoder.get("name", ""), encoder.get("revision")
    )


def recorded_parser(folder: Path, recorded: ParserRecord, encoder: dict[str, Any], given: str = "") -> ParserPackage:
    """The model's own parser. `given` may say where it is now, but cannot replace it."""
    name = given or recorded["name"]
    ensure(model_downloads(recorded | {"name": name}, encoder))
    package = find_parser(name, recorded)
    if package.digest != recorded["digest"] or recorded["steps"] not in (None, package.record["steps"]):
        raise IgiError(
            f"{folder} was trained with the parser {recorded['name']}, and the models in {package.folder} differ. "
            "Name a copy of that parser with --parser, or train again."
        )
    return package


class Extractor:
    """Not for several threads at once: the decoder's working memory is shared."""

    def __init__(self, folder: Path, parser: str = "", newlines: str = "", workdir: Path | None = None) -> None:
        self.model = load_model(folder)
        settings = self.model.decoder.settings.changed({"newlines": newlines} if newlines else {})
        package = recorded_parser(folder, self.model.parser, self.model.encoder, parser)
        self.parser = Parser(package, settings.newlines == "sentence", workdir)

    def prepare(self, document: Document) -> Prepared:
        parse = self.parser.parse(document)
        prepared = Prepared(document, parse, precompute(parse))
        return prepared._replace(hints=self._hinter(parse, prepared.text)) if self.model.encoder else prepared

    def extract(self, document: Document) -> Document:
        return self.model.predict(self.prepare(document))

    @cached_property
    def _hinter(self) -> "Hinter":
        from model.encoder.scoring import Hinter

        return Hinter(self.model.encoder, self.model.networks, self.model.decoder.labels)


@lru_cache(maxsize=1)
def shared_extractor(folder: Path, parser: str, newlines: str, workdir: Path) -> Extractor:
    """Loaded once in each worker, so the folder must be one that never changes."""
    return Extractor(folder, parser, newlines, workdir)
