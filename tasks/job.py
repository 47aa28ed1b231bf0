"""What every task of a run needs to know. Users' files and the parser are hashed once, when the job is planned."""

import json
import logging
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import luigi

from model.encoder import check_encoder, describe_encoder, encoder_downloads, uses_gpu
from model.recipes import Settings
from pipeline.corpora.loading import CorpusRequest, load
from pipeline.corpora.splits import DEV, TRAIN, Parts
from pipeline.errors import some
from pipeline.given import check_given
from pipeline.parsing.packages import ParserPackage, find_parser, parser_downloads
from pipeline.parsing.parser import Parser
from pipeline.report.published import compare_with_published
from pipeline.runtime.files import with_tuples
from pipeline.runtime.home import ensure
from pipeline.runtime.parallel import Workers, in_own_process

log = logging.getLogger("igi")


@dataclass(frozen=True)
class Job:
    """A planned run: its corpus, settings, parser and workers."""

    workdir: str
    corpus: CorpusRequest
    recipe: str
    settings: Settings
    package: ParserPackage
    workers: Workers
    digests: dict[str, str] = field(hash=False)  # of each part's documents
    encoder: dict[str, Any] = field(hash=False)
    facts: dict[str, Any] = field(hash=False)  # about the corpus, for the report
    uses_gpu: bool = False

    @property
    def parser(self) -> Parser:
        """The job's parser, which caches in the work folder."""
        return self.settings.parser(self.package, Path(self.workdir))

    @property
    def has_dev(self) -> bool:
        """Whether the corpus spares a dev set. If not, it is cross-validated."""
        return bool(self.facts["documents"][DEV])

    def with_seed(self, seed: int) -> "Job":
        """Return a copy of the job with another seed."""
        return replace(self, settings=replace(self.settings, seed=seed))


def plan_job(
    corpus: CorpusRequest, recipe_name: str, settings: Settings, parser: str, workdir: Path, workers: Workers
) -> tuple[Job, Parts]:
    """Check all input and download what is missing, before any long work. Return the job and each part's documents."""
    ensure(corpus.downloads() + parser_downloads(parser) + encoder_downloads(settings.encoder))
    package, loaded = find_parser(parser), load(corpus, settings.adaptation, workdir)
    check_given(loaded.parts[TRAIN], settings.given, some(corpus.sources) or corpus.name)
    sizes = {part: len(documents) for part, documents in loaded.parts.items()}
    listed = ", ".join(f"{size} {part}" for part, size in sizes.items() if size)
    log.info("Corpus %s: %s documents", corpus.name, listed)
    if corpus.known.licence:
        log.info("  by %s; licence: %s", corpus.known.credit, corpus.known.licence)
    for note, count in loaded.notes.items():
        log.info("  %s: %d", note, count)
    if comparison := compare_with_published(corpus, loaded):
        print(comparison.markdown(), flush=True)
    facts = {"documents": sizes, "notes": dict(loaded.notes), "comparison": comparison and asdict(comparison)}
    encoder = describe_encoder(settings.encoder) if settings.encoder else {}
    on_gpu = bool(encoder) and in_own_process(_try_encoder, settings)  # Luigi forks after planning
    job = Job(str(workdir), corpus, recipe_name, settings, package, workers, loaded.digests(), encoder, facts, on_gpu)
    return job, loaded.parts


def _try_encoder(settings: Settings) -> bool:
    """Refuse an unusable encoder, and return whether it computes on a GPU."""
    check_encoder(settings)
    return uses_gpu()


class JobParameter(luigi.Parameter):
    """A `Job` as JSON, from which Luigi rebuilds yielded tasks. It is not significant: a task's key identifies it."""

    def __init__(self) -> None:
        super().__init__(significant=False, visibility=luigi.parameter.ParameterVisibility.HIDDEN)

    def serialize(self, job: Job) -> str:
        return json.dumps(asdict(job))

    def parse(self, text: str) -> Job:
        values = json.loads(text)
        kinds = {"corpus": CorpusRequest, "settings": Settings, "package": ParserPackage, "workers": Workers}
        return Job(**values | {name: kind(**with_tuples(values[name])) for name, kind in kinds.items()})
