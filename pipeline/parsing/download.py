"""Downloading one of Stanza's official packages. Importing this loads torch."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import stanza
from huggingface_hub import constants as hub_settings
from stanza.resources.common import (
    DEFAULT_MODEL_URL,
    download,
    download_resources_json,
    expand_model_url,
    get_md5,
)

from pipeline.parsing.transformer_cache import TRANSFORMERS_FOLDER, Pin, download_pinned
from pipeline.runtime.files import read_json, remove, write_json
from pipeline.runtime.torch_threads import one_thread


@contextmanager
def hub_cache(folder: Path, offline: bool = False) -> Iterator[None]:
    """Keep Hugging Face's files in the folder, so that they move with the package. Stanza has no option for it.

    `offline` keeps their revision too: Stanza asks for the newest whenever it loads a model with a tuned transformer.
    """
    before = hub_settings.HF_HUB_CACHE, hub_settings.HF_HUB_OFFLINE
    hub_settings.HF_HUB_CACHE, hub_settings.HF_HUB_OFFLINE = str(folder), offline or hub_settings.HF_HUB_OFFLINE
    try:
        yield
    finally:
        hub_settings.HF_HUB_CACHE, hub_settings.HF_HUB_OFFLINE = before


def download_package(
    package: str, steps: tuple[str, ...], revision: str | None, transformers: dict[str, Pin], folder: Path
) -> str | None:
    """Fill the folder with the package's models for these steps, as of a commit of their repository or as of now.

    Returns that commit, where the server names it. Stanza replaces models under one version, so only it pins them.
    """
    download_resources_json(str(folder))
    resources = read_json(folder / "resources.json")
    url = expand_model_url(resources, DEFAULT_MODEL_URL)
    processors = ",".join(step for step in steps if step in resources["en"]["packages"][package])
    if revision:
        url = url.replace("v{resources_version}", revision)
        _set_checksums(folder)  # today's need not be that commit's
    with hub_cache(staging := folder / ".staging"):
        download("en", str(folder), package, processors, model_url=url, download_json=False)
    commit = next((snapshot.name for snapshot in staging.glob("*/snapshots/*")), revision)
    remove(staging)
    _set_checksums(folder)
    download_pinned(transformers, folder)
    # Loading shows that the models work. Without pins, it also fetches any transformer that they need.
    with hub_cache(folder / TRANSFORMERS_FOLDER, offline=bool(transformers)), one_thread():
        stanza.Pipeline(
            "en", str(folder), package, processors, "ERROR", use_gpu=False, download_method="reuse_resources"
        )
    return commit


def _set_checksums(folder: Path) -> None:
    """Make resources.json list the checksums of the models that are there, and none for the others."""
    resources = read_json(folder / "resources.json")
    for step, models in resources["en"].items():
        for name, model in models.items() if isinstance(models, dict) else ():
            if isinstance(model, dict) and "md5" in model:
                path = folder / "en" / step / f"{name}.pt"
                model["md5"] = get_md5(path) if path.exists() else None
    write_json(folder / "resources.json", resources)
