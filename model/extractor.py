"""From raw text to predictions, with a model and the parser that it was trained with."""

from pathlib import Path
from typing import Any

from features.tokens.precompute import precompute
from model.encoder import encoder_downloads
from model.prepared import Prepared
from model.storage.saving import load_model
from model.trained import Model
from pipeline.documents import Document
from pipeline.errors import IgiError
from pipeline.parsing.packages import ParserPackage, ParserRecord, find_parser, parser_downloads
from pipeline.parsing.parse import Parse
from pipeline.parsing.parser import Parser
from pipeline.runtime.home import Download, ensure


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
    if not package.is_recorded_in(recorded):
        raise IgiError(
            f"{folder} was trained with the parser {recorded['name']}, and the models in {package.folder} differ. "
            "Name a copy of that parser with --parser, or train again."
        )
    return package


class Extractor:
    """A model with its parser and its encoder. Not for several threads at once."""

    def __init__(self, model: Model, parser: Parser) -> None:
        self.model, self.parser = model, parser

    @classmethod
    def load(cls, folder: Path, parser: str = "", newlines: str = "", workdir: Path | None = None) -> "Extractor":
        """Open a model folder. With a work folder, parses are cached there."""
        model = load_model(folder)
        settings = model.decoder.settings.changed({"newlines": newlines} if newlines else {})
        package = recorded_parser(folder, model.parser, model.encoder.source if model.encoder else {}, parser)
        return cls(model, settings.parser(package, workdir))

    def prepare(self, document: Document, given: tuple[str, ...] = (), parse: Parse | None = None) -> Prepared:
        """Everything that is computed before decoding. `given` is from `Settings.given_in_use`."""
        parse = self.parser.parse(document) if parse is None else parse
        prepared = Prepared(document, parse, precompute(parse), given=given)
        return self.model.encoder.read(prepared) if self.model.encoder else prepared

    def extract(self, document: Document, given: tuple[str, ...] = (), parse: Parse | None = None) -> Document:
        """The document with the given spans and the model's predictions in place of its annotations."""
        return self.model.predict(self.prepare(document, given, parse))
