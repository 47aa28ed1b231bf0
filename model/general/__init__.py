"""The bundled model, which finds events in any English text. `scripts/general` builds it."""

from pathlib import Path

GENERAL = "general"
GENERAL_FOLDER = Path(__file__).parent / "data" / "model"


def model_folder(name: str) -> Path:
    """With no name, the general model. A folder of the user's that is called `general` is theirs."""
    is_general = name == "" or (name == GENERAL and not Path(name).exists())
    return GENERAL_FOLDER if is_general else Path(name).expanduser().resolve()
