"""Finding things in an experiment's `--out` folder."""

from pathlib import Path


def is_run(path: Path) -> bool:
    """Tell whether the path is an experiment's `--out` folder."""
    return (path / "manifest.json").is_file()


def system_in(run: Path) -> Path:
    """Return the folder of an experiment's last system: IGI, if it was trained."""
    return next((run / system for system in ("igi", "local") if (run / system).is_dir()), run / "baseline")


def predictions_in(path: Path) -> Path:
    """Return the table of predictions in a run or in one of its systems, or else the path itself."""
    table = (system_in(path) if is_run(path) else path) / "test.parquet"
    return table if table.is_file() else path


def gold_beside(predictions: Path) -> Path | None:
    """Return the gold table of the run that a table of predictions belongs to, if it belongs to one."""
    run = predictions.absolute().parent.parent
    return run / "gold.parquet" if is_run(run) else None
