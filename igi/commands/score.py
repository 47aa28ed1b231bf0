"""`igi score`, `igi evaluate` and `igi compare`."""

import json
import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from igi.commands.runs import gold_beside, predictions_in
from pipeline.cache import workdir
from pipeline.corpora.loading import read_parts
from pipeline.corpora.splits import PARTS, TEST
from pipeline.documents import Document
from pipeline.errors import IgiError, some, unknown
from pipeline.evaluation import measures
from pipeline.evaluation.correspondence import read_corresponding
from pipeline.evaluation.honesty import scorable_documents
from pipeline.evaluation.scoring import METRICS, OVERLAP_METRICS, TEXTEE_METRICS, Annotations, score
from pipeline.report.summary import intervals_table, scores_table, title_of
from pipeline.report.table import Table
from pipeline.runtime.progress import in_the_log
from pipeline.tables import by_id, find_texts, read_annotations, read_documents, table_metadata
from tasks.options import ExtractOptions, TrainOptions

log = logging.getLogger("igi")

_TITLES = {
    "paper": "The paper's metrics",
    "textee": "TextEE's metrics, on characters and the whole gold",
    "overlap": "Where spans need only overlap",
}


def score_tables(gold_path: Path, predicted_path: Path, by_type: bool, as_json: bool, score_anyway: bool) -> None:
    """Print the scores of one annotation table against another, with `by_type` also for each label.

    Texts that the model was trained on, or whose gold is unedited predictions, count only with `score_anyway`.
    """
    gold, predicted = read_corresponding(gold_path, predicted_path)
    (gold, predicted), note = _honest([gold, predicted], gold_path, [predicted_path], score_anyway)
    _show(gold, predicted, by_type, as_json, table_metadata(predicted_path).get("given", ""), note)


def _honest(
    tables: list[Annotations], gold_path: Path, predicted_paths: Sequence[Path], score_anyway: bool
) -> tuple[list[Annotations], str]:
    """Return the tables, gold first, without the documents that would flatter the model, and a message that says so.

    Those are its training texts, and texts whose gold is unedited predictions. `score_anyway` keeps them.
    """

    def documents_of(path: Path) -> list[Document]:
        if find_texts(path):
            return read_documents(path)
        return [Document(name, "", rows).with_layout({}) for name, rows in read_annotations(path).items()]

    seen = {document.doc_id for path in predicted_paths for document in documents_of(path) if document.was_trained_on}
    gold = [replace(document, was_trained_on=document.doc_id in seen) for document in documents_of(gold_path)]
    fit, note = scorable_documents(gold, str(gold_path), score_anyway)
    left_out = {document.doc_id for document in gold} - {document.doc_id for document in fit}
    return [{name: rows for name, rows in table.items() if name not in left_out} for table in tables], note


def evaluate(
    corpus: TrainOptions, options: ExtractOptions, part: str | None, by_type: bool, as_json: bool, score_anyway: bool
) -> None:
    """Print a model's scores on one part of a corpus, or on all of it, with `by_type` also for each label.

    Texts that the model was trained on, or whose gold is unedited predictions, count only with `score_anyway`.
    """
    from tasks import inputs  # it loads the model's code, which scoring two tables can do without

    if part not in (None, *PARTS):
        raise unknown("part", part or "", PARTS)
    extractor, request = inputs.extractor(options), inputs.corpus_request(corpus)
    given, where = extractor.given_in_use(options.given), some(request.sources) or request.name
    part = part or (TEST if request.splits or not request.sources else None)
    workdir.enter(work := inputs.work_folder(options))
    loaded = read_parts(request, work)
    if not (documents := [document for document in loaded.documents if part in (None, document.part)]):
        raise IgiError(f"{where}: no {part} documents. Name the split lists with --splits.")
    sizes = Counter(document.part for document in documents)
    log.info("Read %s documents", ", ".join(f"{count} {name}".strip() for name, count in sizes.items()))
    for note, count in loaded.notes.items():
        log.info("  %s: %d", note, count)
    gold, predicted, left_out = extractor.evaluate(
        documents, given, score_anyway, where, inputs.workers(options), in_the_log
    )
    _show(gold, predicted, by_type, as_json, ",".join(given), left_out)


def _show(gold: Annotations, predicted: Annotations, by_type: bool, as_json: bool, given: str, left_out: str) -> None:
    scores = {
        "paper": measures.of_model(gold, predicted),
        "textee": measures.with_intervals(gold, predicted, TEXTEE_METRICS),
        "overlap": measures.with_intervals(gold, predicted, OVERLAP_METRICS),
    }
    for name, metric in METRICS.items() if by_type else ():
        scores[name] = measures.by_type(gold, predicted, metric) if metric.by_type else {}
    scores = {name: rows for name, rows in scores.items() if rows}
    tables = [scores_table(_TITLES.get(name) or title_of(name), rows) for name, rows in scores.items()]
    for table in tables:
        table.note = " ".join(filter(None, [table.note, _given_note(given), left_out]))
    if as_json:
        print(json.dumps(scores | ({"given": given.split(",")} if given else {}), indent=1))
    else:
        print("\n".join(table.markdown() for table in tables) or "Neither side has any annotation.")


def _given_note(given: str, system: str = "The model") -> str:
    return f"{system} was given the {given.replace(',', ' and ')}." if given else ""


def compare(first: Path, second: Path, gold_path: Path | None, score_anyway: bool) -> None:
    """Print the F1 of two sets of predictions, and their difference with a paired bootstrap interval.

    Texts that a model was trained on, or whose gold is unedited predictions, count only with `score_anyway`.
    """
    paths = predictions_in(first), predictions_in(second)
    if not (golds := [gold_path] if gold_path else list(filter(None, map(gold_beside, paths)))):
        raise IgiError(f"neither {first} nor {second} is part of an experiment, so name the gold table with --gold")
    if any(counts.f1 < 100 for counts in score(*read_corresponding(golds[0], golds[-1])).values()):
        raise IgiError(f"{first} and {second} were scored against different gold annotations")
    (listed, earlier), (_, later) = (read_corresponding(golds[0], path) for path in paths)
    # Documents in which there is nothing to find count in the bootstrap too.
    gold: Annotations = {name: listed.get(name, []) for name in (*listed, *earlier, *later)}
    if find_texts(golds[0]):
        gold = by_id(read_documents(golds[0]))
    (gold, earlier, later), left_out = _honest([gold, earlier, later], golds[0], paths, score_anyway)
    differences = intervals_table({"Second - first": measures.intervals(gold, earlier, later)})
    scores = [score(gold, predicted) for predicted in (earlier, later)]
    rows = [
        [title, *(counts[name].f1 for counts in scores), interval]
        for name, (title, interval) in zip(score(gold, {}), differences.rows)
    ]
    subjects = ("The first", "The second")
    given = [_given_note(table_metadata(path).get("given", ""), name) for path, name in zip(paths, subjects)]
    note = " ".join(filter(None, [f"First: {paths[0]}. Second: {paths[1]}.", *given, differences.note, left_out]))
    print(Table("F1", ["", "First", "Second", "Second - first"], rows, note).markdown())
