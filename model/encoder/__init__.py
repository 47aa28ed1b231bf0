"""The encoder recipe: a pretrained encoder is tuned beside the perceptron, and its scores are added to the search's.

passages, transformer   from a parse to word pieces, and from those to a vector for each token
pretrained              the layers of any encoder, which can be tuned
int8, quantised         the bundled encoder's layers once they are frozen, and its stored weights
heads, rereading        the layers that score spans and pairs, and a trigger's fillers
network, design         all of those together, and their sizes
precision               the device, and bfloat16
trial                   refusing an encoder that cannot be used
scoring, tuned          a trained network's scores for a document
vectors                 the bundled encoder's own vectors, by which a types file's examples are compared

Tuning is in `model.training.encoder`. Without the recipe, only this file, `design` and `tuned` are imported. They need
no torch.
"""

from functools import partial
from pathlib import Path

from model.recipes import BUNDLED, Settings
from pipeline.errors import IgiError
from pipeline.runtime.files import digest, files_digest, read_json, remove, write_json
from pipeline.runtime.folders import find_files
from pipeline.runtime.home import REVISION_FILE, Download, home
from pipeline.runtime.parallel import ONE_PROCESS, Workers

QUANTISED_WEIGHTS = "weights.npz"  # in the bundled encoder's folder, in place of Hugging Face's files


def encoder_downloads(name: str, revision: str | None = None) -> list[Download]:
    """Return the downloads that an encoder needs: none for the bundled one, a local folder, or an empty name."""
    if name in ("", BUNDLED) or Path(name).is_dir():
        return []
    if Path(name).is_absolute() or name.startswith("."):
        raise IgiError(f"{name}: no such encoder folder")
    option = "--model MODEL" if revision else f"--encoder {name}"  # by its name, one gets today's revision
    return [Download(f"the encoder {name}", encoder_folder(name, revision), partial(_download, name, revision), option)]


def encoder_folder(name: str, revision: str | None = None) -> Path:
    """Return an encoder's folder. A revision gets its own only if another revision was downloaded first."""
    if name == BUNDLED:
        return Path(__file__).parents[1] / "general" / "data" / "encoder"
    if Path(name).is_dir():
        return Path(name)
    folder = home() / "encoders" / name.replace("/", "--")
    is_other = revision and folder.is_dir() and read_json(folder / REVISION_FILE) != revision
    return folder.with_name(f"{folder.name}--{digest(revision)}") if is_other else folder


def describe_encoder(name: str, revision: str | None = None) -> dict[str, str | None]:
    """Return the name, revision and file digest that a model records about its encoder."""
    folder = _configured_folder(name, revision)
    files = find_files(folder, ".safetensors", ".bin", QUANTISED_WEIGHTS, "config.json", "tokenizer.json", "vocab.txt")
    return {
        "name": str(folder.absolute()) if name != BUNDLED and Path(name).is_dir() else name,
        "revision": read_json(folder / REVISION_FILE) if (folder / REVISION_FILE).exists() else None,
        "digest": files_digest(folder, [path for path in files if path.parent == folder]),
    }


def check_encoder(settings: Settings) -> None:
    """Refuse an encoder that cannot be trained. If the settings name one, this loads torch and may claim the GPU."""
    if settings.encoder not in ("", BUNDLED):
        folder = _configured_folder(settings.encoder, None)
        from model.encoder.trial import try_encoder

        try_encoder(str(folder), settings)


def uses_gpu() -> bool:
    """Return whether an encoder computes on a GPU here. That loads torch."""
    from model.encoder import precision

    return precision.DEVICE == "cuda"


def workers_for(has_encoder: bool, workers: Workers) -> Workers:
    """Return the workers that may run a model: on a GPU only this process, since each would load its own copy there.

    A Dask cluster has its own machines, and is left as it is.
    """
    return ONE_PROCESS if has_encoder and not workers.dask and uses_gpu() else workers


def _configured_folder(name: str, revision: str | None) -> Path:
    folder = encoder_folder(name, revision)
    if not (folder / "config.json").is_file():
        raise IgiError(f"{folder}: not an encoder, since it has no config.json")
    return folder


def _download(name: str, revision: str | None, folder: Path) -> None:
    from huggingface_hub import snapshot_download

    fetch = partial(snapshot_download, name, cache_dir=folder / ".cache", ignore_patterns=["*/*"])
    snapshot = Path(fetch(revision=revision, allow_patterns=["*.json", "*.txt", "*.model", "*.safetensors"]))
    if not any(snapshot.glob("*.safetensors")):
        fetch(revision=snapshot.name, allow_patterns=["pytorch_model*.bin"])
    for link in snapshot.iterdir():
        (folder / link.name).write_bytes(link.read_bytes())
    write_json(folder / REVISION_FILE, snapshot.name)
    remove(folder / ".cache")
