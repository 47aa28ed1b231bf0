"""`igi suggest`, `igi curve`, and `igi inspect --model`."""

import logging
from itertools import islice
from pathlib import Path

from model.general import model_folder
from model.loop.curve import Point, learning_curve
from model.loop.quick import QUICK_EPOCHS
from model.loop.suggestions import candidate, most_useful_first, vocabulary
from model.loop.suspects import Suspect, find_suspects
from model.recipes import Settings
from model.storage.saving import load_model, read_description
from model.training.data import TrainingSet
from model.training.fit import prepare, training_set
from pipeline.cache import workdir
from pipeline.corpora.loading import read_parts, trainable
from pipeline.corpora.splits import DEV, TEST, TRAIN
from pipeline.documents import Annotation, Document, collapse, text_digest
from pipeline.errors import IgiError, some
from pipeline.evaluation import measures
from pipeline.events import sentence_of
from pipeline.export import EXTRACTION, Export
from pipeline.parsing.packages import find_parser
from pipeline.report.charts import LineChart
from pipeline.report.page import render_figures
from pipeline.report.summary import HEADLINE, difference_text, with_interval
from pipeline.report.table import Table
from pipeline.runtime.files import UTF8
from pipeline.runtime.outputs import Output
from pipeline.schema import Schema
from tasks.extraction import Extract
from tasks.publishing import Train

log = logging.getLogger("igi")

_BAR_CHARACTERS = 30
_WORTH_HAVING = 1.0  # points of F1, from doubling the data


def suggest(extraction: Extract, count: int) -> None:
    """Texts that the model was trained on, or that an earlier batch in `--out` holds, are passed over."""
    if not (extraction.source and extraction.out):
        raise IgiError("name the unlabelled texts, and --out")
    model, export = (
        extraction.checked_model(),
        Export(Path(extraction.out).expanduser().absolute(), EXTRACTION, extraction.to),
    )
    types, texts, cache = (
        extraction.types_for(model.settings),
        extraction.checked_texts(export, model),
        extraction.cache_for(model),
    )
    done = {*model.description.trained_on, *model.description.tuned_on}
    unlabelled = [found for found in texts if text_digest(found) not in done and not export.has_earlier(found)]
    export.check([], {found.path for found in texts if found.path})
    cache.fill_all(unlabelled, extraction.workers, extraction.progress)
    knows = vocabulary(load_model(cache.model).decoder.weights)
    pool = [
        candidate(types(found), parse, knows)
        for found, parse in zip(cache.predictions(unlabelled), cache.parses(unlabelled))
    ]
    if not (chosen := list(islice(most_useful_first(pool), count))):
        raise IgiError(f"{some(extraction.source)}: every text is labelled already, or empty")
    documents = [found.document for found in chosen]
    export.check(documents)
    export.write(documents, types.schema(model.description.schema) | Schema.of(documents))
    rows = [[found.document.doc_id, found.tokens, sum(map(bool, found.lessons.values()))] for found in chosen]
    note = f"{len(chosen)} of {len(pool)} unlabelled texts, with the model's predictions, are in {extraction.out}."
    print(
        Table("To label, the most useful first", ["Document", "Tokens", "Doubts and new words"], rows, note).markdown()
    )


def _training_set(training: Train, settings: Settings) -> TrainingSet:
    """All documents but those of a test part."""
    workdir.enter(work := training.work_folder)
    documents = [found for found in read_parts(training.request, work).documents if found.part != TEST]
    where = some(training.request.sources) or training.request.name
    adapted = trainable({TRAIN: documents, DEV: []}, settings.adaptation, where)[TRAIN]
    parser = settings.parser(find_parser(training.parser), work)
    return training_set(prepare(adapted, parser, settings.given, training.workers, training.progress), settings)


def curve(training: Train, out: Path | None) -> None:
    if output := out and Output(out, "a learning curve", is_folder=False):
        output.check([output.path.name], map(Path, training.request.sources))
    settings = training.settings
    corpus = _training_set(training, settings)
    if not any(found.document.can_be_scored and found.document.annotations for found in corpus.documents):
        raise IgiError(
            f"{some(training.request.sources)}: these are igi's own unedited predictions, which cannot score"
        )
    points = list(learning_curve(corpus, settings, training.progress))
    scores = [measures.with_intervals(point.gold, point.predicted) for point in points]
    names = [name for name in HEADLINE if scores[-1].get(name, {}).get("gold")]
    tables = [_curve_table(name, points, scores) for name in names]
    tables += [_outlook(points[-2], points[-1], names)] if points[1:] else []
    print("\n".join(table.markdown() for table in tables))
    if output:
        lines = {HEADLINE[name]: [found[name]["f1"] for found in scores] for name in names}
        chart = LineChart(
            "F1 by the amount of training data", "documents", lines, [str(point.documents) for point in points]
        )
        with output.replace() as draft:
            (draft / output.path.name).write_text(render_figures("Learning curve", [chart, *tables]), UTF8)


def _curve_table(name: str, points: list[Point], scores: list[measures.Scores]) -> Table:
    rows = [
        [point.documents, with_interval(found[name]), "#" * round(_BAR_CHARACTERS * found[name]["f1"] / 100)]
        for point, found in zip(points, scores)
    ]
    return Table(f"F1 of {HEADLINE[name]}", ["Training documents", "F1 [95% interval]", ""], rows)


def _outlook(half: Point, whole: Point, names: list[str]) -> Table:
    def verdict(gain: dict[str, float]) -> str:
        if gain["low"] > 0 and gain["difference"] >= _WORTH_HAVING:
            return "more labels are likely to help"
        return (
            "more labels are unlikely to help much" if gain["high"] < 2 * _WORTH_HAVING else "too few documents to tell"
        )

    gains = measures.intervals(whole.gold, half.predicted, whole.predicted)
    note = (
        f"Every model is a quick one, of one pass and {QUICK_EPOCHS} epochs, scored on documents that it did not see. "
        "The next doubling usually gains somewhat less than the last."
    )
    rows = [[HEADLINE[name], difference_text(gains[name]), verdict(gains[name])] for name in names]
    return Table(f"From {half.documents} to {whole.documents} documents", ["", "Gain in F1", "Outlook"], rows, note)


def list_suspects(training: Train, model: str, count: int) -> None:
    """The model gives its settings. Its own weights have memorised the mistakes, so new ones are trained on folds."""
    settings = read_description(model_folder(model)).settings
    if settings.senses:
        raise IgiError("the general model was not trained on these annotations. Name a model that was.")
    corpus = _training_set(training, settings)
    documents = {found.document.doc_id: found.document for found in corpus.documents}
    rows = [
        _suspect_row(found, documents[found.doc_id])
        for found in find_suspects(corpus, settings, training.progress)[:count]
    ]
    header = ["Document", "Span", "Doubt", "Annotated", "The model says", "Confidence, %", "Sentence"]
    note = "Each document was read by a model that did not train on it. Many of these are the model's own errors."
    print(Table("Annotations to check, the likeliest mistake first", header, rows, note).markdown())


def _suspect_row(suspect: Suspect, document: Document) -> list[object]:
    def named(row: Annotation | None) -> str:
        if row is None or row.is_node:
            return f"{row.text!r}: {row.label}" if row else ""
        return (
            f"{row.text!r}: {row.label} of {collapse(document.span_text(row.parent_start or 0, row.parent_end or 0))!r}"
        )

    place, predicted = suspect.annotated or suspect.predicted, suspect.predicted
    judged = [named(suspect.annotated), named(predicted), round(100 * (predicted.confidence or 0))]
    return [suspect.doc_id, f"{place.start}:{place.end}", suspect.doubt, *judged, sentence_of(document, predicted)]
