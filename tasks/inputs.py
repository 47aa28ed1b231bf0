"""From a command's options to what the library takes. The Luigi tasks and the `igi` commands both use these."""

from pathlib import Path

from model.bundled import open_models
from model.extractor import Extractor
from model.recipes import Settings, settings_for
from model.storage.saving import model_folder
from pipeline.cache import workdir
from pipeline.corpora.loading import CorpusRequest
from pipeline.errors import IgiError
from pipeline.export import EXTRACTION, Export
from pipeline.formats.texts import TextSource
from pipeline.runtime.parallel import Workers
from pipeline.schema import TIME
from pipeline.values.publication import Dating
from tasks.configuration import changed_settings
from tasks.options import ExtractOptions, Options, TrainOptions, WorkOptions


def work_folder(options: WorkOptions) -> Path:
    """Return the folder of cached artifacts."""
    return workdir.choose(options.workdir, Path.cwd())


def workers(options: Options) -> Workers:
    """Return the processes or the cluster that parse and decode."""
    if options.jobs < 0:
        raise IgiError(f"--jobs must be 0 or more, not {options.jobs}")
    return Workers(options.jobs, options.dask)


def corpus_request(options: TrainOptions) -> CorpusRequest:
    """Return the annotated corpus that the options name."""
    if not (options.corpus or options.source):
        raise IgiError("name your annotated files, or an open corpus such as --corpus casie")
    splits = options.splits and _user_path(options.splits)
    return CorpusRequest(options.corpus or "brat", tuple(map(_user_path, options.source)), splits, options.encoding)


def training_settings(options: TrainOptions) -> Settings:
    """Return the recipe's settings, as the corpus, `workflows.cfg` and the options change them, in that order."""
    changes = changed_settings(options.set) | ({} if options.seed is None else {"seed": str(options.seed)})
    if options.given:
        changes["given"] = options.given
    return settings_for(options.recipe, corpus_request(options).known.settings | changes)


def extractor(options: ExtractOptions, has_cache: bool = True) -> Extractor:
    """Open the model that the options name. With `has_cache`, it caches its work in their work folder."""
    work = work_folder(options) if has_cache else None
    opened = open_models(
        list(map(model_folder, options.model or [""])),
        options.types,
        options.fast,
        options.parser,
        options.newlines,
        work,
    )
    opened.resolve_values(options.values)
    return opened


def texts(options: ExtractOptions, extractor: Extractor) -> TextSource:
    """Return the texts that the options name, with the spans that the model is to be given."""
    layout = options.format, options.text_column, options.id_column, options.title_column, options.encoding
    given, adaptation = extractor.given_in_use(options.given), extractor.settings.adaptation
    # A model with no times has no use for dates, and so no reason to doubt them.
    dating = Dating(
        options.date_column, options.date, options.date_order, is_quiet=TIME not in extractor.schema.value_roles
    )
    return TextSource(
        tuple(map(_user_path, options.source)), *layout, given=given, adaptation=adaptation, dating=dating
    )


def export(options: ExtractOptions) -> Export:
    """Return the output that the options name. There must be one, and texts for it."""
    needed = {"the texts (with luigi: --source)": options.source, "--out": options.out}
    if missing := [name for name, value in needed.items() if not value]:
        raise IgiError(f"name {', '.join(missing)}")
    return Export(Path(options.out).expanduser().absolute(), EXTRACTION, options.to, options.merge)


def _user_path(name: str) -> str:
    """Expand `~`, since a path from `workflows.cfg` or from Python has not been through a shell."""
    return str(Path(name).expanduser())
