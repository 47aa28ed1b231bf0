"""Coreference against gold clusters, on gold mentions: `python -m benchmarks.coreference FILE.jsonl...`"""

import argparse
from collections import Counter
from collections.abc import Hashable
from itertools import combinations
from pathlib import Path

from model.recipes import Settings
from model.steps.coreference.rules import CoreferenceRules, Mention
from model.training.fit import prepare, training_set
from pipeline.documents import ENTITY
from pipeline.evaluation.scoring import Counts, total
from pipeline.formats import read_corpus
from pipeline.parsing.packages import COMPACT, find_parser
from pipeline.parsing.parser import Parser
from pipeline.parsing.syntax import Syntax
from pipeline.report.table import Table


def _links(clusters: list[Hashable]) -> set[tuple[int, int]]:
    """Return every pair of mentions, by index, that are in one cluster."""
    return {(i, j) for i, j in combinations(range(len(clusters)), 2) if clusters[i] == clusters[j]}


def _b_cubed(clusters: list[Hashable], others: list[Hashable]) -> float:
    """Sum, over mentions, the share of a mention's cluster that shares its cluster in `others` too."""
    sizes, shared = Counter(clusters), Counter(zip(clusters, others))
    return sum(shared[pair] / sizes[pair[0]] for pair in zip(clusters, others))


def measure(paths: list[Path]) -> Table:
    """Score the coreference rules on the gold mentions of JSON Lines files."""
    documents, parser = read_corpus(paths, "jsonl").documents, Parser(find_parser(COMPACT))
    training = training_set(prepare(documents, parser), Settings())
    labels = training.labels
    links: dict[str, list[Counts]] = {"Pairs": [], "Pairs without a pronoun": [], "Pairs with a pronoun": []}
    precision = recall = count = 0.0
    for (document, parse, tokens, *_), gold in zip(training.documents, training.golds):
        mentions = [node for sentence in gold for node in sentence.nodes if not labels.is_trigger(node)]
        mentions.sort(key=lambda node: node.end)
        cluster_at = {(row.start, row.end): row.cluster or row.id for row in document.of_kind(ENTITY)}
        wanted: list[Hashable] = [cluster_at[parse.characters_of(node.start, node.end)] for node in mentions]
        spans = [Mention(node.start, node.end, node.head, node.label in labels.person_labels) for node in mentions]
        predicted: list[Hashable] = list(CoreferenceRules(Syntax(parse), tokens, spans).resolve()[0])
        pronouns = {index for index, node in enumerate(mentions) if parse.upos[node.head] == "PRON"}
        ours, theirs = _links(predicted), _links(wanted)
        with_pronoun = {pair for pair in ours | theirs if pronouns.intersection(pair)}
        for counts, pairs in zip(links.values(), (ours | theirs, (ours | theirs) - with_pronoun, with_pronoun)):
            counts.append(Counts.of(theirs & pairs, ours & pairs))
        precision, recall = precision + _b_cubed(predicted, wanted), recall + _b_cubed(wanted, predicted)
        count += len(mentions)
    totals = {name: total(counts) for name, counts in links.items()}
    rows = [[name, counts.precision, counts.recall, counts.f1] for name, counts in totals.items()]
    precision, recall = 100 * precision / count, 100 * recall / count
    rows.append(["B-cubed", precision, recall, 2 * precision * recall / (precision + recall)])
    note = f"{len(documents)} documents, and the {count:.0f} gold mentions that the search can reach."
    return Table("Coreference", ["", "P", "R", "F1"], rows, note)


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("paths", nargs="+", type=Path, help="WikiEvents files, with their coref/ folder beside them")
    print(measure(arguments.parse_args().paths).markdown())
