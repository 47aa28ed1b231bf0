"""Another project's pipeline can import igi's tasks and require them."""

from tests.running import run, write

_STATE = """
import gc, logging, sys, luigi
def state():
    config = luigi.configuration.get_config()
    handlers = {event: len(found) for event, found in luigi.Task._event_callbacks.get(luigi.Task, {}).items()}
    loggers = [(log.handlers[:], log.filters[:]) for log in map(logging.getLogger, ("igi", "luigi-interface"))]
    return sys.excepthook, sys.unraisablehook, gc.get_threshold(), config.sections(), handlers, loggers
before = state()
import workflows
assert state() == before, (state(), before)
"""
_PIPELINE = """
import luigi, workflows

class CountEvents(luigi.Task):
    text = luigi.Parameter()
    def requires(self):
        return workflows.Train(corpus="sample", set="epochs=2", out="trained", jobs=1)
    def output(self):
        return luigi.LocalTarget(f"{self.text}.count")
    def run(self):
        events = yield workflows.Extract(source=self.text, model=self.input().path, out="events.csv")
        with events.open() as rows, self.output().open("w") as file:
            file.write(str(len(rows.readlines()) - 1))

options = {"local_scheduler": True, "log_level": "CRITICAL"}
print([luigi.build([CountEvents(name)], **options) for name in ("news.txt", "missing.txt")])
"""


def test_importing_workflows_changes_nothing_and_reads_no_configuration(tmp_path):
    run(write(tmp_path, {"workflows.cfg": "not a configuration"}), "python", "-c", _STATE)


def test_a_task_of_theirs_requires_ours_and_bad_input_does_not_end_their_process(tmp_path):
    write(tmp_path, {"news.txt": "Rebels attacked Tarvin.", "theirs.py": _PIPELINE})
    assert run(tmp_path, "python", "theirs.py").endswith("[True, False]\n")
    assert (tmp_path / "news.txt.count").read_text() == "1"
