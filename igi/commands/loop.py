"""`igi suggest`, `igi curve`, and `igi inspect --model`."""

from dataclasses import replace
from itertools import islice, starmap
from pathlib import Path
from textwrap import shorten

from model.batch import checked_texts
from model.loop.curve import Point, learning_curve
from model.loop.further_words import further_words
from model.loop.quick import QUICK_EPOCHS
from model.loop.suggestions import candidate, candidate_for_types, most_useful_first, vocabulary
from model.loop.suspects import Suspect, find_suspects
from model.own_types import checked_types, has_labels, without_labels
from model.predicates.event_types import OwnTypes
from model.recipes import Settings
from model.storage.saving import GENERAL_FOLDER, MODEL_KIND, PREDICATES_FOLDER, model_folder, read_description
from model.training.data import TrainingSet
from model.training.fit import prepare, training_set
from pipeline.cache import workdir
from pipeline.corpora.loading import read_parts, training_parts
from pipeline.corpora.splits import DEV, TEST, TRAIN
from pipeline.documents import Annotation, Document, collapse, text_digest
from pipeline.errors import IgiError, some
from pipeline.evaluation import measures
from pipeline.events import sentence_of
from pipeline.parsing.packages import find_parser
from pipeline.report.charts import LineChart
from pipeline.report.page import render_figures
from pipeline.report.summary import HEADLINE, difference_text, f1_with_interval
from pipeline.report.table import Table
from pipeline.runtime.files import UTF8
from pipeline.runtime.outputs import Output
from pipeline.runtime.progress import in_the_log
from pipeline.schema import Schema
from tasks import inputs
from tasks.options import ExtractOptions, OneModelOptions, TrainOptions

_BAR_CHARACTERS, _SENTENCE_CHARACTERS = 30, 120
_WORTH_HAVING = 1.0  # points of F1, from doubling the data


def suggest(options: ExtractOptions, count: int) -> None:
    """Write the `count` texts most worth labelling, passing over those that the model has seen or `--out` holds."""
    export, extractor = inputs.export(options), inputs.extractor(options)
    texts, about = checked_texts(inputs.texts(options, extractor), extractor, export), extractor.stored.description
    done = {*about.trained_on, *about.tuned_on}
    unlabelled = [text for text in texts if text_digest(text) not in done and not export.has_earlier(text)]
    export.check([], {text.path for text in texts if text.path})
    results = extractor.extract_with_parses(unlabelled, texts.given, inputs.workers(options), in_the_log)
    namings = [member.naming for member in extractor.members if isinstance(member.naming, OwnTypes)]
    if options.types:
        pool = [text for text in starmap(candidate_for_types, results) if text.doubts]
    else:
        knows = vocabulary(extractor.model.decoder.weights)
        pool = [candidate(predicted, parse, knows) for predicted, parse in results]
    if not (chosen := list(islice(most_useful_first(pool), count))):
        cause = (
            "no unlabelled text has a word of those types"
            if options.types and results
            else "every text is labelled already, or empty"
        )
        raise IgiError(f"{some(options.source)}: {cause}")
    documents = [text.document for text in chosen]
    export.check(documents)
    export.write(documents, extractor.schema | Schema.of(documents))
    rows = [[text.document.doc_id, text.tokens, sum(map(bool, text.doubts.values()))] for text in chosen]
    note = f"{len(chosen)} of {len(results)} unlabelled texts, with the model's predictions, are in {options.out}."
    header = ["Document", "Tokens", "Doubts and new words"]
    print(Table("To label, the most useful first", header, rows, note).markdown())
    own_types = {entry.type for naming in namings for entry in naming.words.entries}
    if own_types and (
        offers := list(further_words(results, sorted(own_types), replace(extractor.parser, workdir=None)))
    ):
        rows = [[name, word, uses, shorten(sentence, _SENTENCE_CHARACTERS)] for name, word, uses, sentence in offers]
        note = "Your texts use these like the words that the types have. Add those that fit to the file."
        print(Table("Further words", ["Type", "Word", "Uses", "As in"], rows, note).markdown())


def save_types_alone(options: OneModelOptions) -> bool:
    """Write a types file as a model, unless there are labels to train on. Tell whether it was written."""
    if options.corpus or options.source:
        request = inputs.corpus_request(options)
        workdir.enter(work := inputs.work_folder(options))
        if has_labels(read_parts(request, work).documents):
            return False
    stored = without_labels(file := checked_types(options.types, options.given))
    output = Output(Path(options.out or f"results/{file.path.stem}-model").expanduser().resolve(), MODEL_KIND)
    output.check(stored.files, [file.path, *map(Path, options.source)])
    with output.replace() as draft:
        stored.write(draft)
    print(f"There are too few labels to learn from, so the model in {output.path} gives the types file's own result.")
    return True


def _training_set(options: TrainOptions, settings: Settings) -> TrainingSet:
    """Read and prepare all documents but those of a test part."""
    workdir.enter(work := inputs.work_folder(options))
    request = inputs.corpus_request(options)
    documents = [document for document in read_parts(request, work).documents if document.part != TEST]
    name = some(request.sources) or request.name
    adapted = training_parts({TRAIN: documents, DEV: []}, settings.adaptation, name)[TRAIN]
    workdir.announce(work)
    parser = settings.parser(find_parser(options.parser), work)
    return training_set(prepare(adapted, parser, settings.given, inputs.workers(options), in_the_log), settings)


def curve(options: TrainOptions, out: Path | None) -> None:
    """Print the score against the amount of training data, and draw it into `out`."""
    if output := out and Output(out, "a learning curve", is_folder=False):
        output.check([output.path.name], map(Path, inputs.corpus_request(options).sources))
    corpus = _training_set(options, settings := inputs.training_settings(options))
    if not any(prepared.document.can_be_scored and prepared.document.annotations for prepared in corpus.documents):
        raise IgiError(f"{some(options.source)}: these are igi's own unedited predictions, which cannot score")
    points = list(learning_curve(corpus, settings, in_the_log))
    scores = [measures.with_intervals(point.gold, point.predicted) for point in points]
    names = [name for name in HEADLINE if scores[-1].get(name, {}).get("gold")]
    tables = [_curve_table(name, points, scores) for name in names]
    if len(points) > 1:
        tables.append(_outlook(points[-2], points[-1], names))
    print("\n".join(table.markdown() for table in tables))
    if output:
        lines = {HEADLINE[name]: [score[name]["f1"] for score in scores] for name in names}
        sizes = [str(point.documents) for point in points]
        chart = LineChart("F1 by the amount of training data", "documents", lines, sizes)
        with output.replace() as draft:
            (draft / output.path.name).write_text(render_figures("Learning curve", [chart, *tables]), UTF8)


def _curve_table(name: str, points: list[Point], scores: list[measures.Scores]) -> Table:
    rows = [
        [point.documents, f1_with_interval(score[name]), "#" * round(_BAR_CHARACTERS * score[name]["f1"] / 100)]
        for point, score in zip(points, scores)
    ]
    return Table(f"F1 of {HEADLINE[name]}", ["Training documents", "F1 [95% interval]", ""], rows)


def _outlook(half: Point, whole: Point, names: list[str]) -> Table:
    def verdict(gain: dict[str, float]) -> str:
        if gain["low"] > 0 and gain["difference"] >= _WORTH_HAVING:
            return "more labels are likely to help"
        if gain["high"] < 2 * _WORTH_HAVING:
            return "more labels are unlikely to help much"
        return "too few documents to tell"

    gains = measures.intervals(whole.gold, half.predicted, whole.predicted)
    note = (
        f"Every model is a quick one, of one pass and {QUICK_EPOCHS} epochs, scored on documents that it did not see. "
        "The next doubling usually gains somewhat less than the last."
    )
    rows = [[HEADLINE[name], difference_text(gains[name]), verdict(gains[name])] for name in names]
    return Table(f"From {half.documents} to {whole.documents} documents", ["", "Gain in F1", "Outlook"], rows, note)


def list_suspects(options: TrainOptions, model: str, count: int) -> None:
    """Print the `count` annotations that are likeliest to be mistakes.

    Only the model's settings are used. Its weights have memorised the mistakes, so new ones are trained on folds.
    """
    if (folder := model_folder(model)) in (GENERAL_FOLDER, PREDICATES_FOLDER):
        raise IgiError("a bundled model was not trained on these annotations. Name a model that was.")
    corpus = _training_set(options, settings := read_description(folder).settings)
    documents = {prepared.document.doc_id: prepared.document for prepared in corpus.documents}
    suspects = find_suspects(corpus, settings, in_the_log)[:count]
    rows = [_suspect_row(suspect, documents[suspect.doc_id]) for suspect in suspects]
    header = ["Document", "Span", "Doubt", "Annotated", "The model says", "Confidence, %", "Sentence"]
    note = "Each document was read by a model that did not train on it. Many of these are the model's own errors."
    print(Table("Annotations to check, the likeliest mistake first", header, rows, note).markdown())


def _suspect_row(suspect: Suspect, document: Document) -> list[object]:
    def named(row: Annotation | None) -> str:
        if row is None or row.is_node:
            return f"{row.text!r}: {row.label}" if row else ""
        parent = collapse(document.span_text(row.parent_start or 0, row.parent_end or 0))
        return f"{row.text!r}: {row.label} of {parent!r}"

    place, predicted = suspect.annotated or suspect.predicted, suspect.predicted
    judged = [named(suspect.annotated), named(predicted), round(100 * (predicted.confidence or 0))]
    return [suspect.doc_id, f"{place.start}:{place.end}", suspect.doubt, *judged, sentence_of(document, predicted)]
