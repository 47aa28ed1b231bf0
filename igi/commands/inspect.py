"""`igi inspect`."""

from collections import Counter
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from igi.commands.runs import is_run
from pipeline.documents import KINDS, Annotation
from pipeline.errors import IgiError, unknown
from pipeline.evaluation import measures
from pipeline.evaluation.scoring import scored_kind
from pipeline.report.summary import scores_table, unreachable_table
from pipeline.report.table import Table
from pipeline.runtime.files import read_json
from pipeline.schema import grouped
from pipeline.tables import open_parquet, read_annotations
from tasks.options import TrainOptions

_LONGEST_CELL = 80


def inspect(path: Path, doc: str | None, stage: str | None, passes: tuple[int, int] | None) -> None:
    """Print tables that describe a run, one of its stages or passes, a model, or Parquet files."""
    if is_run(path):
        artifacts = read_json(path / "manifest.json")["artifacts"]
        if passes:
            tables = [_pass_changes(path, artifacts, passes, doc)]
        elif stage:
            tables = _stage(artifacts, stage, doc)
        elif doc:
            tables = [_parquet(file, doc) for file in (path / "gold.parquet", *path.glob("*/test.parquet"))]
        else:
            tables = [_artifacts(artifacts)]
    elif stage or passes:
        raise IgiError(f"{path}: --stage and --passes need the --out folder of an experiment")
    elif (path / "model.json").is_file():
        tables = [_model(path)]
    elif files := [path] if path.is_file() else _parquet_files(path):
        tables = [_parquet(file, doc) for file in files]
    else:
        raise IgiError(f"{path}: not a run, a model or a Parquet file. For a corpus, name its --format.")
    if doc and not passes and not any(table.rows for table in tables):
        raise IgiError(f"{path}: no rows for the document {doc!r}")
    print("\n".join(table.markdown() for table in tables if table.rows or not doc or passes))


def _parquet_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.parquet") if not path.name.endswith(".texts.parquet"))


def _artifacts(artifacts: list[dict[str, str]]) -> Table:
    rows = []
    for artifact in artifacts:
        folder = Path(artifact["path"])
        size = sum(path.stat().st_size for path in folder.rglob("*")) / 1e6 if folder.exists() else None
        rows.append([artifact["task"], size, str(folder) + " (removed)" * (size is None)])
    return Table("Artifacts", ["Task", "MB", "Folder"], rows)


def _stage(artifacts: list[dict[str, str]], stage: str, doc: str | None) -> list[Table]:
    files = [(artifact, path) for artifact in artifacts for path in _parquet_files(Path(artifact["path"]))]
    if stage not in (stages := {artifact["stage"] for artifact, _ in files}):
        raise unknown("stage with Parquet files", stage, stages)
    return [_parquet(path, doc, artifact["task"]) for artifact, path in files if artifact["stage"] == stage]


def _parquet(path: Path, doc: str | None, title: str = "") -> Table:
    with open_parquet(path) as file:
        table = file.read()
    title = title or str(path)
    if "doc_id" not in table.column_names:
        shown = table[:20]
    elif doc:
        shown = table.filter(pc.equal(table["doc_id"], doc)).drop_columns("doc_id")
    else:
        counts = [[row["values"], row["counts"]] for row in table["doc_id"].value_counts().to_pylist()]
        note = f"Columns: {', '.join(table.column_names)}. Show one with --doc."
        return Table(title, ["Document", "Rows"], counts, note)
    columns = [name for name in shown.column_names if shown[name].null_count < len(shown)]
    cells = [[_cell(value) for value in _values(shown[name])] for name in columns]
    return Table(title, columns, list(zip(*cells)), f"{len(shown)} of {len(table)} rows.")


def _values(column: pa.ChunkedArray) -> list:
    """Return a column's values, with long arrays of numbers cut short."""
    return (pc.list_slice(column, 0, 12) if pa.types.is_large_list(column.type) else column).to_pylist()


def _cell(value: object) -> object:
    if isinstance(value, list):
        return "; ".join(_item(item) for item in value)
    return f"{value:.2f}" if isinstance(value, float) else value


def _item(item: object) -> str:
    return " ".join(str(field) for field in item.values() if field != []) if isinstance(item, dict) else str(item)


def _model(folder: Path) -> Table:
    from model.storage.saving import read_description
    from model.unlearned import unlearned_warnings

    description = read_description(folder)
    labels = description.labels.nodes[1:] + description.labels.arcs
    by_kind = grouped((label.kind, name) for label in labels for name in label.names)
    rows = [[f"{kind} labels", ", ".join(by_kind[kind])] for kind in KINDS if kind in by_kind]
    rows += [[name, str(getattr(description, name))] for name in ("format", "parser", "encoder", "bias")]
    rows += [["attributes", str(description.schema.attributes)], ["steps", ", ".join(description.steps)]]
    rows += [["not learned", warning] for warning in unlearned_warnings(description.unlearned)]
    rows += [[name, str(value)] for name, value in description.settings.to_json().items()]
    return Table(f"Model {folder}", ["", ""], rows)


def _pass_changes(run: Path, artifacts: list[dict[str, str]], passes: tuple[int, int], doc: str | None) -> Table:
    decoding = [artifact for artifact in artifacts if artifact["task"].startswith("DecodePass igi")]
    folders = {artifact["task"].split()[-1]: artifact["path"] for artifact in reversed(decoding)}
    if wrong := [str(number) for number in passes if str(number) not in folders]:
        raise unknown("pass", wrong[0], folders)

    def keyed(path: Path) -> dict[tuple, Annotation]:
        return {
            (doc_id, row.start, row.end, row.kind, row.label, row.parent_label or "", row.parent_start or 0): row
            for doc_id, rows in read_annotations(path).items()
            for row in rows
            if doc in (None, doc_id)
        }

    gold = keyed(run / "gold.parquet")
    before, after = (keyed(Path(folders[str(number)], "decisions.parquet")) for number in passes)
    rows = []
    for key in sorted(before.keys() ^ after.keys()):
        change, row = ("added", after[key]) if key in after else ("removed", before[key])
        effect = "better" if (key in after) == (key in gold) else "worse"
        cells = [row.kind, row.label, row.text[:_LONGEST_CELL], f"{row.start}:{row.end}", row.parent_label or ""]
        rows.append([key[0], change, *cells, effect])
    effects = Counter(row[-1] for row in rows)
    header = ["Document", "Change", "Kind", "Label", "Text", "Span", "Of", "Effect"]
    note = f"{effects['better']} better, {effects['worse']} worse."
    return Table(f"From pass {passes[0]} to pass {passes[1]}", header, rows, note)


def summarise_corpus(options: TrainOptions, doc: str | None) -> None:
    """Print a corpus's sizes, labels and ceiling as training would see them, or those of one document."""
    from pipeline.alignment import align_corpus
    from pipeline.cache import workdir
    from pipeline.corpora.loading import read_sources
    from pipeline.parsing.packages import find_parser
    from tasks import inputs

    request, settings = inputs.corpus_request(options), inputs.training_settings(options)
    workdir.enter(work := inputs.work_folder(options))
    corpus = read_sources(request, work)
    settings.adaptation.check(corpus.documents)
    documents = [settings.adaptation(document) for document in corpus.documents if doc in (None, document.doc_id)]
    if not documents:
        raise unknown("document", doc or "", (document.doc_id for document in corpus.documents))
    workdir.announce(work)
    parses = settings.parser(find_parser(options.parser), work).parse_all(documents, inputs.workers(options))
    alignments = align_corpus(documents, parses, settings.reach)
    sentences = sum(len(set(parse.sentence)) for parse in parses)
    sizes = [("documents", len(documents)), ("sentences", sentences), ("tokens", sum(map(len, parses)))]
    labels = Counter((scored_kind(row), row.label) for document in documents for row in document.annotations)
    tables = [
        Table(doc or request.sources[0], ["", "Count"], [*sizes, *(() if doc else corpus.notes.items())]),
        Table("Annotations", ["Kind", "Label", "Count"], [[*label, count] for label, count in sorted(labels.items())]),
        unreachable_table({"Count": measures.unreachable(documents, alignments)}),
        scores_table("The best scores that the search can reach", measures.ceiling(documents, alignments)),
    ]
    if doc:
        rows = [
            [row.kind, row.label, row.text[:_LONGEST_CELL], f"{row.start}:{row.end}", row.parent_label, loss]
            for index, row in enumerate(documents[0].annotations)
            for loss in [alignments[0].losses.get(index)]
        ]
        tables.append(Table("Its rows", ["Kind", "Label", "Text", "Span", "Of", "Unreachable"], rows))
    print("\n".join(table.markdown() for table in tables))
