"""Finding things in an experiment's `--out` folder."""

from pathlib import Path


def is_run(path: Path) -> bool:
    return (path / "manifest.json").is_file()


def system_in(run: Path) -> Path:
    """The folder of an experiment's last system: IGI, if it was trained."""
    return next((run / system for system in ("igi", "local") if (run / system).is_dir()), run / "baseline")


def predictions_in(path: Path) -> Path:
    """The table that a run or one of its systems stands for. Any other path is a table itself."""
    table = (system_in(path) if is_run(path) else path) / "test.parquet"
    return table if table.is_file() else path


def gold_beside(predictions: Path) -> Path | None:
    """The gold of the run that a table of predictions belongs to, if it does."""
    run = predictions.absolute().parent.parent
    return run / "gold.parquet" if is_run(run) else None
