"""The subcommands that need no Luigi and no decoder."""

import json
from pathlib import Path

from pipeline.corpora.catalogue import NAMED_SPLITS, known_corpus
from pipeline.corpora.loading import CorpusRequest, read_sources
from pipeline.corpora.sources import corpus_downloads, split_downloads
from pipeline.documents import KINDS
from pipeline.errors import IgiError, unknown
from pipeline.evaluation import measures
from pipeline.evaluation.correspondence import read_corresponding
from pipeline.evaluation.scoring import METRICS, TEXTEE_METRICS, attribute_metrics, score, score_by_type
from pipeline.export import CONVERSION, Export
from pipeline.export.losses import count_losses
from pipeline.parsing.packages import COMPACT, OFFICIAL, parser_downloads
from pipeline.report.page import render_page
from pipeline.report.summary import intervals_table, scores_table, title_of
from pipeline.report.table import Table
from pipeline.runtime.files import UTF8
from pipeline.runtime.home import ensure, home
from pipeline.runtime.outputs import Output
from pipeline.schema import Schema
from pipeline.tables import by_id, read_documents, texts_path
from tasks import workdir


def convert(request: CorpusRequest, out: Path, to: str) -> None:
    export, named = Export(out, CONVERSION, to), list(map(Path, request.sources))
    export.check([], named)
    corpus = read_sources(request)
    documents = corpus.documents
    export.check(documents, named)
    export.write(documents, Schema.of(documents))
    counts = [f"{sum(len(document.of_kind(kind)) for document in documents)} {kind} rows" for kind in KINDS]
    print(f"Read {len(documents)} documents with {', '.join(counts)}, and wrote {out}")
    for note, count in corpus.notes.items():
        print(f"  {note}: {count}")
    for loss, count in count_losses(documents, export.format).items():
        print(f"  {loss} that {export.format} cannot hold, left out: {count}")


def system_in(run: Path) -> Path:
    """The folder of an experiment's last system: IGI, if it was trained."""
    return next((run / system for system in ("igi", "local") if (run / system).is_dir()), run / "baseline")


def score_tables(gold_path: Path, predicted_path: Path, by_type: bool, as_json: bool) -> None:
    gold, predicted = read_corresponding(gold_path, predicted_path)
    scores = {"paper": score(gold, predicted, METRICS | attribute_metrics(gold, predicted))}
    scores["textee"] = score(gold, predicted, TEXTEE_METRICS)
    if by_type:
        scores |= {name: score_by_type(gold, predicted, metric) for name, metric in METRICS.items() if metric.by_type}
    plain = {name: measures.as_json(found) for name, found in scores.items() if found}
    titles = {"paper": "The paper's metrics", "textee": "TextEE's metrics, on characters and the whole gold"}
    tables = (scores_table(titles.get(name) or title_of(name), found).markdown() for name, found in plain.items())
    print(json.dumps(plain, indent=1) if as_json else "\n".join(tables) or "Neither table has any annotation.")


def _tables_of(path: Path) -> tuple[Path, Path]:
    """A run's gold and predictions."""
    for predicted in (path, *(path / system / "test.parquet" for system in ("", "igi", "local", "baseline"))):
        if predicted.is_file() and (gold := predicted.absolute().parent.parent / "gold.parquet").is_file():
            return gold, predicted
    raise IgiError(f"{path}: not the --out folder of an experiment, nor one of its systems")


def compare(first: Path, second: Path) -> None:
    (gold_path, one_path), (other_gold_path, other_path) = _tables_of(first), _tables_of(second)
    if any(counts.f1 < 100 for counts in score(*read_corresponding(gold_path, other_gold_path)).values()):
        raise IgiError(f"{first} and {second} were scored against different gold annotations")
    gold = by_id(read_documents(gold_path))
    one, other = (read_corresponding(gold_path, path)[1] for path in (one_path, other_path))
    differences = intervals_table({"Second - first": measures.intervals(gold, one, other)})
    scores = [score(gold, predicted) for predicted in (one, other)]
    rows = [
        [title, *(found[name].f1 for found in scores), interval]
        for name, (title, interval) in zip(score(gold, {}), differences.rows)
    ]
    note = f"First: {one_path}. Second: {other_path}. {differences.note}"
    print(Table("F1", ["", "First", "Second", "Second - first"], rows, note).markdown())


def view(table: Path, out: Path, gold: Path | None) -> None:
    if (table / "report.html").is_file():
        print(f"An experiment has its viewer already. Open {table / 'report.html'} in a browser")
        return
    output, tables = Output(out, "a viewer page", is_folder=False), [table, *filter(None, [gold])]
    output.check([out.name], [*tables, *map(texts_path, tables)])
    predicted = read_corresponding(gold, table)[1] if gold else None
    documents = read_documents(gold or table)
    page = render_page(
        table.name, documents, {"Final": by_id(documents) if predicted is None else predicted}, bool(gold)
    )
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
    needs = (
        (corpus_downloads, corpora),
        (split_downloads, splits),
        (parser_downloads, parsers),
        (encoder_downloads, encoders),
    )
    downloads = [download for find, names in needs for name in names for download in find(name)]
    if model:
        description = read_description(model)
        downloads += model_downloads(description["parser"], description["encoder"])
    ensure(downloads)
    for download in downloads:
        print(f"{home()} holds {download.what}")
    print("Move that folder anywhere, and set IGI_HOME to it." if downloads else "That needs no download.")


def clean(folders: set[Path], dry_run: bool) -> None:
    """The commands' sections of workflows.cfg may name several work folders, of which only some were used."""
    for folder in sorted(filter(workdir.is_work_folder, folders)) or sorted(folders):
        usage = workdir.clean(folder, dry_run)
        usage.append(workdir.Usage("total", sum(stage.used for stage in usage), sum(stage.unused for stage in usage)))
        rows = [[stage, used / 1e6, unused / 1e6] for stage, used, unused in usage]
        print(Table(f"Megabytes in {folder}", ["Stage", "In use", "Unused" if dry_run else "Removed"], rows).markdown())
