"""Running one of the Luigi tasks from the `igi` command."""

import sys

import luigi

import workflows


def run_task(name: str, workers: int, **options: object) -> None:
    """An option that is None is left to workflows.cfg, or to its default."""
    task = getattr(workflows, name)(**{option: value for option, value in options.items() if value is not None})
    result = luigi.build([task], workers=workers, detailed_summary=True)
    if result.status != luigi.LuigiStatusCode.SUCCESS:
        sys.exit(1)
