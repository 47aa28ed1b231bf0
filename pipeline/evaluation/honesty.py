"""Which documents a score may be computed on: none that the model trained on, and none with its own labels."""

import logging
from collections.abc import Container, Sequence
from dataclasses import replace

from pipeline.documents import Document, text_digest
from pipeline.errors import IgiError

log = logging.getLogger("igi")

_DEV_TEXTS = "These are the model's dev texts. They chose its epoch and bias, so expect a little less on new text."


def marked_as_seen(gold: Sequence[Document], trained_on: Container[str], tuned_on: Container[str]) -> list[Document]:
    """Return copies with `was_trained_on` set, given the digests of a model's training texts and dev texts.

    Its dev texts count as trained on, unless all the documents are dev texts.
    """
    digests = list(map(text_digest, gold))
    if is_dev_set := all(digest in tuned_on for digest in digests):
        log.warning(_DEV_TEXTS)
    return [
        replace(document, was_trained_on=digest in trained_on or (digest in tuned_on and not is_dev_set))
        for document, digest in zip(gold, digests)
    ]


def scorable_documents(gold: Sequence[Document], corpus_name: str, anyway: bool) -> tuple[list[Document], str]:
    """Return the documents that give a fair score, and a message about the others. Raise an error if none is left.

    The others are the model's training texts, and those whose gold is unedited predictions. `anyway` keeps them.
    """
    counts = {
        "that the model was trained or tuned on": sum(document.was_trained_on for document in gold),
        "whose annotations are igi's own unedited predictions": sum(document.is_model_labelled for document in gold),
    }
    if not (unfit := " and ".join(f"{count} {cause}" for cause, count in counts.items() if count)):
        return list(gold), ""
    if anyway:
        fit, note = list(gold), f"This says little about new text: of {len(gold)} documents, it includes {unfit}."
    elif fit := [document for document in gold if document.can_be_scored]:
        note = f"Of {len(gold)} documents, {len(fit)} are scored. Left out: {unfit}."
    else:
        raise IgiError(
            f"{corpus_name}: no document is left to score, since there are {unfit}. "
            "Use other annotated texts, or add --score-anyway (in Python, score_anyway=True)."
        )
    log.warning("%s", note)
    return fit, note
