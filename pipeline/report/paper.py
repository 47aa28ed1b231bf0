"""The paper's Tables 3 and 4, with our figures beside the published ones."""

from typing import Any

from pipeline.report.published import FREQUENT_TYPES
from pipeline.report.summary import SYSTEM_TITLES, prf
from pipeline.report.table import Table

_TRIGGER_COLUMNS = {"trigger_identification": "Trigger id.", "trigger_classification": "Trigger class."}
_COLUMNS = _TRIGGER_COLUMNS | {"argument_identification": "Argument id.", "argument_classification": "Argument class."}
_CLASSIFICATION_COLUMNS = {name: title for name, title in _COLUMNS.items() if name.endswith("classification")}
_CORPUS = {3: "ace2005", 4: "tac2015"}
# Judea and Strube (2016): P, R and F1 for each column.
_PUBLISHED: dict[str, dict[str, tuple[float, ...]]] = {
    "3a": {
        "Baseline": (67.2, 62.2, 64.6, 64.7, 59.9, 62.2, 70.7, 36.6, 48.2, 57.3, 29.7, 39.1),
        "IGI": (67.0, 65.9, 66.5, 64.2, 63.1, 63.7, 76.1, 40.8, 53.1, 59.9, 32.1, 41.8),
    },
    "3b": {
        "Baseline": (72.1, 71.4, 71.7, 44.0, 49.0, 46.4, 64.6, 85.7, 73.7, 66.7, 76.2, 71.1),
        "IGI": (70.1, 71.8, 71.0, 48.1, 53.1, 50.5, 63.8, 89.8, 74.6, 70.2, 78.6, 74.2),
    },
    "3c": {
        "Li et al. (2014)": (67.9, 62.8, 65.3, 64.7, 35.3, 45.6),
        "Li et al. (2014) rerun": (66.4, 60.2, 63.1, 61.3, 30.2, 40.4),
        "Baseline": (64.7, 59.9, 62.2, 57.3, 29.7, 39.1),
    },
    "4a": {"Baseline": (87.3, 47.0, 61.1, 73.3, 39.5, 51.3), "IGI": (77.1, 54.7, 64.0, 64.1, 45.5, 53.3)},
    "4b": {
        "Baseline": (69.0, 38.4, 49.3, 43.5, 11.4, 18.1, 71.9, 29.1, 41.4, 44.0, 20.8, 28.2),
        "IGI": (67.3, 43.5, 52.8, 33.5, 11.1, 16.6, 55.4, 34.3, 42.4, 42.5, 30.4, 35.4),
    },
}


def paper_tables(metrics: dict[str, Any], number: int) -> dict[str, Table]:
    """Return our scores as the paper's Table `number` (3 or 4), by part (`3a`). On its corpus, its own are added."""
    is_papers_corpus = metrics["corpus"] == _CORPUS[number]
    systems = metrics["systems"]
    overall = {name: system["test"] for name, system in systems.items()}
    by_type = {name: system["by_type"].get("trigger_classification", {}) for name, system in systems.items()}
    counts = next(iter(by_type.values()))
    types = list(FREQUENT_TYPES[_CORPUS[number]] if is_papers_corpus else counts)[:4]

    def table(letter: str, title: str, columns: dict[str, str], by_system: dict[str, Any]) -> tuple[str, Table]:
        name = f"{number}{letter}"
        rows = [
            [SYSTEM_TITLES[system], *(cell for column in columns for cell in prf(scores, column))]
            for system, scores in by_system.items()
        ]
        rows += [[f"{system}, in the paper", *cells] for system, cells in _PUBLISHED[name].items() if is_papers_corpus]
        header = ["System", *(cell for heading in columns.values() for cell in (f"{heading} P", "R", "F1"))]
        return name, Table(f"Table {name}: {title}", header, rows)

    frequent = {label: f"{label} ({counts.get(label, {}).get('gold', 0)})" for label in types}
    title, columns = ("triggers and arguments", _COLUMNS) if number == 3 else ("triggers", _TRIGGER_COLUMNS)
    tables = [
        table("a", title, columns, overall),
        table("b", "trigger classification for the four most frequent event types", frequent, by_type),
    ]
    if number == 3 and "baseline" in overall:
        tables.append(table("c", "the base system", _CLASSIFICATION_COLUMNS, {"baseline": overall["baseline"]}))
    return dict(tables)
