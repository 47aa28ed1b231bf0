"""How well reports are joined into incidents: `python -m benchmarks.incidents --gvc FOLDER --ecb FOLDER`."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from statistics import harmonic_mean, mean

from benchmarks.incident_corpora import Report, ecb_plus, gun_violence
from model.bundled import open_model
from model.storage.saving import GENERAL_FOLDER
from pipeline.documents import Document
from pipeline.incidents.incident import Incident, find_incidents
from pipeline.report.table import Table
from pipeline.runtime.parallel import Workers


def main_incidents(reports: Sequence[Report], incidents: Sequence[Incident]) -> dict[str, Incident]:
    """Return each report's main incident: of those of the right type, the one that it mentions most."""
    mentioned: dict[str, list[tuple[int, int, Incident]]] = defaultdict(list)
    for incident in incidents:
        for doc_id in incident.doc_ids:
            own = [mention.start for mention in incident.mentions if mention.source.doc_id == doc_id]
            mentioned[doc_id].append((-len(own), min(own), incident))
    ranked = {
        report.doc_id: [entry for entry in mentioned[report.doc_id] if entry[2].type in report.types]
        for report in reports
    }
    return {doc_id: min(own, key=lambda entry: entry[:2])[2] for doc_id, own in ranked.items() if own}


def scores(reports: Sequence[Report], main: dict[str, Incident]) -> list[object]:
    """Return B-cubed precision, recall and F1, and the share of reports whose incident has the right number killed.

    A report with no incident is a cluster by itself. Where nobody died, an empty cell is right too.
    """
    pairs = [
        (main[report.doc_id].id if report.doc_id in main else report.doc_id, report.incident) for report in reports
    ]
    both, given, wanted = Counter(pairs), Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    precision, recall = (
        100 * mean(both[pair] / sizes[pair[side]] for pair in pairs) for side, sizes in enumerate((given, wanted))
    )
    killed = {doc_id: incident.killed.people for doc_id, incident in main.items() if incident.killed}
    are_right = [killed.get(report.doc_id, 0) == report.killed for report in reports if report.killed is not None]
    return [precision, recall, harmonic_mean([precision, recall]), 100.0 * mean(are_right) if are_right else None]


def main() -> None:
    """Print the scores on the topics that were tuned on, on the others, and on all."""
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--gvc", type=Path, required=True, help="The folder with dataset.conll")
    arguments.add_argument("--ecb", type=Path, required=True, help="The folder with ECB+'s topics")
    arguments.add_argument("--workdir", type=Path, default=Path("work"))
    options = arguments.parse_args()
    extractor, rows = open_model(GENERAL_FOLDER, work=options.workdir), []
    for name, reports in (("Gun Violence", list(gun_violence(options.gvc))), ("ECB+", list(ecb_plus(options.ecb)))):
        texts = [
            Document(doc_id, text, date=date.fromisoformat(day) if day else None) for doc_id, day, text, *_ in reports
        ]
        main = main_incidents(
            reports, find_incidents((0, document) for document in extractor.extract(texts, (), Workers(0)))
        )
        for part, remainders in (("odd topics, tuned on", (1,)), ("even topics", (0,)), ("all", (0, 1))):
            own = [report for report in reports if report.topic % 2 in remainders]
            rows.append([f"{name}, {part}", len(own), *scores(own, main)])
    print(
        Table(
            "Reports joined into incidents", ["", "Reports", "B-cubed: P", "R", "F1", "Killed right, %"], rows
        ).markdown()
    )


if __name__ == "__main__":
    main()
