"""The kernels, compiled once more with bounds checks."""

from tests.model.test_search import MARKED
from tests.running import ROOT, run


def test_no_kernel_reads_or_writes_out_of_bounds():
    script = f"""
from model.explanation.explainer import Explainer
from tests.toy import OVERLAPPING, STORIES, Toy, prepare
for recipe, given in (("paper", ()), ("standard", ()), ("standard", ("entities",)), ("standard", ("triggers",))):
    model = Toy([*OVERLAPPING, " ".join(STORIES[:1] * 3), "Go"], recipe, given=given).train(6).model()
    for text in ("", "Go", {MARKED!r}, "and then [[they|PER] [killed|!Die] Anna|PER] , " * 40):
        explainer = Explainer(model.decoder, prepare(text, given=given))
        for sentence in explainer.decisions[:1]:
            list(map(explainer.explain, list(sentence.in_search_order())[:4]))
"""
    run(ROOT, "python", "-c", script, env={"NUMBA_BOUNDSCHECK": "1"})
