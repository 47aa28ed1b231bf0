"""`igi convert`, `view`, `fetch` and `clean`."""

from dataclasses import fields
from itertools import chain
from pathlib import Path

from igi.commands.runs import is_run
from pipeline.cache import workdir
from pipeline.corpora.adaptation import Adaptation
from pipeline.corpora.catalogue import NAMED_SPLITS, known_corpus
from pipeline.corpora.loading import CorpusRequest, read_sources
from pipeline.corpora.sources import corpus_downloads, split_downloads
from pipeline.documents import KINDS
from pipeline.errors import unknown
from pipeline.evaluation.correspondence import read_corresponding
from pipeline.export import CONVERSION, Export
from pipeline.export.losses import count_losses
from pipeline.parsing.packages import COMPACT, OFFICIAL, parser_downloads
from pipeline.report.page import render_page
from pipeline.report.table import Table
from pipeline.runtime.files import UTF8
from pipeline.runtime.home import ensure, home
from pipeline.runtime.outputs import Output
from pipeline.schema import Schema
from pipeline.tables import by_id, read_documents, table_metadata, texts_path


def convert(request: CorpusRequest, out: Path, to: str, typed: str = "", merge: bool = False) -> None:
    """Write a corpus in the format `to`. With `merge`, the coreferent mentions of an event are written as one.

    `typed` is the value of --set; the settings in workflows.cfg do not apply.
    """
    from model.recipes import Settings, parse_changes

    changes, adapting = parse_changes(typed), [field.name for field in fields(Adaptation)]
    if wrong := [name for name in changes if name not in adapting]:
        raise unknown("setting for a conversion", wrong[0], adapting)
    adaptation = Settings().changed(changes).adaptation
    export, named = Export(out, CONVERSION, to, merge), list(map(Path, request.sources))
    export.check([], named)
    corpus = read_sources(request)
    adaptation.check(corpus.documents)
    documents = list(map(adaptation, corpus.documents))
    schema = Schema.of(documents)
    export.check(documents, named, schema)
    export.write(documents, schema)
    counts = [f"{sum(len(document.of_kind(kind)) for document in documents)} {kind} rows" for kind in KINDS]
    print(f"Read {len(documents)} documents with {', '.join(counts)}, and wrote {out}")
    for note, count in corpus.notes.items():
        print(f"  {note}: {count}")
    for loss, count in count_losses(documents, export.format).items():
        print(f"  {loss} that {export.format} cannot hold, left out: {count}")


def view(table: Path, out: Path, gold: Path | None) -> None:
    """Write an HTML page with an annotation table's events and sentences, or its sentences beside the gold."""
    if is_run(table):
        print(f"An experiment has its viewer already. Open {table / 'report.html'} in a browser")
        return
    output, tables = Output(out, "a viewer page", is_folder=False), [table, *filter(None, [gold])]
    output.check([out.name], [*tables, *map(texts_path, tables)])
    predicted = read_corresponding(gold, table)[1] if gold else None
    documents = read_documents(gold or table)
    final = by_id(documents) if predicted is None else predicted
    schema = None if gold else Schema(**table_metadata(table).get("schema", {})) | Schema.of(documents)
    page = render_page(table.name, documents, {"Final": final}, bool(gold), schema=schema)
    with output.replace() as draft:
        (draft / out.name).write_text(page, UTF8)
    print(f"Open {out} in a browser")


def fetch(
    corpora: list[str],
    parsers: list[str],
    splits: list[str],
    recipe_name: str | None,
    encoders: list[str],
    model: Path | None,
) -> None:
    """Download what is named, and what the model needs, into IGI_HOME. With nothing named, get the paper's needs."""
    from model.encoder import encoder_downloads
    from model.extractor import model_downloads
    from model.recipes import recipe
    from model.storage.saving import read_description

    if not (corpora or parsers or splits or recipe_name or encoders or model):
        corpora, parsers = ["ace2005"], ["default"]
    for what, names, known in (("parser", parsers, (COMPACT, *OFFICIAL)), ("split", splits, NAMED_SPLITS)):
        if wrong := [name for name in names if name not in known]:
            raise unknown(what, wrong[0], known)
    if recipe_name and not encoders:
        encoders = [recipe(recipe_name).encoder]
    if any(known_corpus(name).splits in NAMED_SPLITS for name in corpora):
        splits = splits or list(NAMED_SPLITS)
    downloads = [
        *chain(*map(corpus_downloads, corpora), *map(split_downloads, splits)),
        *chain(*map(parser_downloads, parsers), *map(encoder_downloads, encoders)),
    ]
    if model:
        downloads += model_downloads(read_description(model))
    ensure(downloads)
    for download in downloads:
        print(f"{home()} holds {download.what}")
    print("Move that folder anywhere, and set IGI_HOME to it." if downloads else "That needs no download.")


def clean(folders: set[Path], dry_run: bool) -> None:
    """Print each work folder's size by stage, and remove its unused artifacts unless this is a dry run."""
    # The sections of workflows.cfg may name several folders, of which only some were ever used.
    for folder in sorted(filter(workdir.is_work_folder, folders)) or sorted(folders):
        usage = workdir.clean(folder, dry_run)
        usage.append(workdir.Usage("total", sum(stage.used for stage in usage), sum(stage.unused for stage in usage)))
        rows = [[stage, used / 1e6, unused / 1e6] for stage, used, unused in usage]
        print(Table(f"Megabytes in {folder}", ["Stage", "In use", "Unused" if dry_run else "Removed"], rows).markdown())
