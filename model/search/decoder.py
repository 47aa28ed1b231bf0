"""The compiled search behind a small Python class."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np

from features.decisions import Arc, Configuration, Decision, DecisionMap
from features.document.declarations import LOOKUPS
from features.document.evidence import DocumentEvidence
from features.document.facts import EvidenceCollector, PreviousPass, Text
from features.document.firing import digest_evidence
from features.encoder_scores import SCORE_KINDS, EncoderScores
from features.firing import enlarged, new_buffer, set_dropout
from features.labels import Labels
from features.local.tables import TrainingTables
from features.records import GIVEN, new_records, node_rows, records_of
from features.static.anchors import SENTENCE_END, SENTENCE_START, new_anchors
from features.static.conjunctions import Template, compile_templates
from features.tokens.paths import new_path_cache
from model.prepared import Input
from model.recipes import Settings
from model.search.beam import search_sentence
from model.search.gold import EARLY_UPDATE, MAX_VIOLATION, NO_GOLD, NO_UPDATE, Costs, Gold, gold_of
from model.search.readout import Difference, best_configuration, feature_difference, new_tally
from model.search.rules import level_rules, rules_of
from model.search.score_cache import forget
from model.search.scores import fire_decision
from model.search.state import Scorer, Search, new_search
from model.weights import Weights, weigh
from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER
from pipeline.errors import IgiError
from pipeline.evaluation.scoring import EVENT_ARGUMENT, RELATION_FROM_TRIGGER

Result = TypeVar("Result")
_UPDATES = {"early": EARLY_UPDATE, "max-violation": MAX_VIOLATION}
_MOST_THREADS = 4  # a document has few sentences, and collecting evidence takes one thread anyway
_OVERWHELMING = 1e5  # more than any sentence scores, and still exact to a hundredth in float32


class Weighed(NamedTuple):
    """One decision's score, feature by feature."""

    features: np.ndarray  # FIRED_FEATURE [features]
    weights: np.ndarray  # float64 [features]
    bias: float
    from_encoder: float


class Decoder:
    """Finds the best configuration of a sentence under some weights.

    `open` a document, and then `decode` its sentences. For a later pass, give it the earlier one with `set_evidence`.
    It is not for several threads at once. With `threads`, it divides a pass's sentences itself, to the same result.
    """

    search: Search

    def __init__(
        self,
        settings: Settings,
        labels: Labels,
        tables: TrainingTables,
        templates: list[Template],
        weights: Weights,
        threads: int = 1,
    ) -> None:
        self.settings, self.labels, self.tables = settings, labels, tables
        self.templates, self.weights = templates, weights
        self.rules = rules_of(settings, labels)
        self.fired = new_buffer(settings.groups)
        self._conjunctions, self._collector = compile_templates(templates), EvidenceCollector(LOOKUPS, settings.groups)
        self._anchors, self._tally = new_anchors(), new_tally()
        self._make_room(1)
        self._helpers = [
            Decoder(settings, labels, tables, templates, weights) for _ in range(min(threads, _MOST_THREADS) - 1)
        ]
        for helper in self._helpers:
            helper.rules = self.rules

    def with_weights(self, weights: Weights) -> "Decoder":
        """Return a decoder like this one with other weights, and with no bias or mixing weights yet."""
        return Decoder(self.settings, self.labels, self.tables, self.templates, weights, len(self._helpers) + 1)

    def set_bias(self, bias: Mapping[str, float]) -> None:
        """Add a constant to the score of every decision of a kind, to trade precision for recall."""
        first, rules = self.labels.first_trigger, self.rules
        rules.node_bias[1:first], rules.node_bias[first:] = bias.get(ENTITY, 0), bias.get(TRIGGER, 0)
        for label, arc in enumerate(self.labels.arcs):
            if arc.kind == ARGUMENT:  # by whether the filler is a trigger
                rules.arc_bias[label] = [bias.get(ARGUMENT, 0), bias.get(EVENT_ARGUMENT, 0)]
            else:  # by whether the first end is
                rules.arc_bias[label] = [[bias.get(RELATION, 0)], [bias.get(RELATION_FROM_TRIGGER, 0)]]

    def set_mixing_weights(self, mixing_weights: Mapping[str, Sequence[float]]) -> None:
        """Set the weight and the offset with which each kind of encoder score is added to a decision's score."""
        for row, kind in enumerate(SCORE_KINDS):
            self.rules.mixing_weights[row] = tuple(mixing_weights.get(kind, (0, 0)))

    def open(self, document: Input) -> None:
        """Make this the document to decode, with no evidence yet. Its static scores are kept for all passes."""
        self.document, self._edges = document, document.tokens.sentence_edges.tolist()
        if (longest := int(np.diff(self._edges).max(initial=1))) > len(self.search.segments):
            self._make_room(longest)
        self.rules.levels[:] = level_rules(self.settings, self.labels, document.given)
        known = [node for node in document.given_nodes if node.label in self.labels.node_index]
        self._given = node_rows([self.labels.node(node, document.tokens) for node in known])
        self._given_edges = np.searchsorted(self._given["start"], self._edges).tolist()
        self._paths, self._text = new_path_cache(), Text(document.tokens)
        forget(self.search.cache)
        for helper in self._helpers:
            helper.open(document)
        self._threads = _balanced(np.diff(self._edges).tolist(), 1 + len(self._helpers))
        self.set_evidence(None)

    def set_evidence(self, previous: DecisionMap | None) -> None:
        """Set the pass that document features see, or none. The encoder scores the fillers of that pass's triggers."""
        evidence = self._collector.no_evidence
        if previous is not None:
            evidence = self._collector.collect(PreviousPass(self._text, previous, self.labels))
        reread = previous if previous and self.document.encoded.can_reread else []
        self._reread_triggers = [tuple(filter(self.labels.is_trigger, sentence.nodes)) for sentence in reread]
        encoder_scores = self.document.encoded.with_fillers_of(chain.from_iterable(self._reread_triggers))
        for decoder in (self, *self._helpers):
            decoder._use_evidence(evidence, encoder_scores)

    def _use_evidence(self, evidence: DocumentEvidence, encoder_scores: EncoderScores) -> None:
        self._evidence, self._encoder_scores = evidence._replace(values=evidence.values.copy()), encoder_scores
        self.search.progress["evidence_number"] += 1

    def evidence_digests(self) -> np.ndarray:
        """Return a digest of the evidence that each sentence can see. Under equal digests, it decodes alike."""
        tokens = self.document.tokens
        digests = np.empty(tokens.sentence_count, np.int64)
        digest_evidence(digests, tokens.atoms, tokens.sentence_edges, self._evidence)
        for sentence, triggers in enumerate(self._reread_triggers):
            digests[sentence] ^= hash(triggers) if triggers else 0
        return digests

    def decode(self, sentence: int) -> Configuration:
        """Return the best configuration that the beam search finds for a sentence of the open document."""
        return self._best(sentence, NO_GOLD)

    def decode_all(self, sentences: Sequence[int]) -> dict[int, Configuration]:
        """Decode these sentences in parallel, and return their configurations by sentence."""
        return self._for_each(sentences, Decoder.decode)

    def _for_each(self, sentences: Sequence[int], work: Callable[["Decoder", int], Result]) -> dict[int, Result]:
        """Divide the sentences among this decoder and its helpers, and return what `work` gives for each."""
        decoders = (self, *self._helpers) if len(sentences) > 1 else (self,)

        # A sentence always goes to the same thread, which has its static scores cached.
        def do_share(number: int) -> dict[int, Result]:
            return {at: work(decoders[number], at) for at in sentences if self._threads[at] % len(decoders) == number}

        with ThreadPoolExecutor(len(decoders)) as pool:
            shares = [pool.submit(do_share, number) for number in range(1, len(decoders))]
            return do_share(0) | {at: result for share in shares for at, result in share.result().items()}

    def decode_steered(self, sentence: int, steer: Configuration, is_wanted: bool) -> Configuration:
        """Decode a sentence with the decisions of `steer` forced in where allowed, or if not `is_wanted` kept out.

        To keep them out is to bar the arcs or, if there are none, the nodes. The result's strengths mean nothing.
        """
        pull = -_OVERWHELMING if is_wanted else _OVERWHELMING
        costs = Costs(missed_node=min(pull, 0.0), missed_arc=pull) if steer.arcs else Costs(missed_node=pull)
        forget(self.search.cache)  # cached arc scores include their costs
        best = self._best(sentence, gold_of(steer, *self._range(sentence), costs, NO_UPDATE))
        forget(self.search.cache)
        return best

    def find_violations(self, gold: DecisionMap, dropout_seeds: Mapping[int, int]) -> dict[int, Difference | None]:
        """Find the violation of each sentence that has a seed, in parallel, with a share of its features dropped."""

        def find(decoder: Decoder, sentence: int) -> Difference | None:
            set_dropout(decoder.fired, self.settings.dropout, dropout_seeds[sentence])
            difference = decoder.find_violation(sentence, gold[sentence])
            set_dropout(decoder.fired, 0, 0)
            return difference

        return self._for_each(list(dropout_seeds), find)

    def find_violation(self, sentence: int, right: Configuration) -> Difference | None:
        """Decode a sentence, and return the features of gold (`right`) minus those of a hypothesis that beat it.

        Return None if none did.
        """
        settings, progress = self.settings, self.search.progress
        wrong, missed = float(settings.margin), float(settings.margin * settings.recall_cost)
        gold = gold_of(right, *self._range(sentence), Costs(wrong, missed, wrong, missed), _UPDATES[settings.update])
        forget(self.search.cache)  # the weights, or the features that are dropped, have changed
        self._search(sentence, gold)
        prefixes = progress["violation_gold"], progress["violation_rival"]
        if progress["violation_rival"] < 0:
            return None
        while True:
            count = feature_difference(self.scorer_at(sentence), self.search.records, *prefixes, self._tally)
            if count < 0:
                self._tally = new_tally(2 * len(self._tally.slots))
            elif not self._grew_after_overflow():
                return Difference(*(values[:count].copy() for values in self._tally.difference))

    def weigh(self, sentence: int, decisions: Sequence[Decision]) -> Iterator[Weighed]:
        """Yield each decision's features and weights, given the decisions before it. They must be in search order."""
        records = records_of(decisions)
        for record in range(1, len(records)):
            *_, fixed = fire_decision(self.scorer_at(sentence), records, record)
            while self._grew_after_overflow():
                fire_decision(self.scorer_at(sentence), records, record)
            weights = np.empty(self.fired.state.count)
            weigh(self.weights.table, self.fired, weights)
            bias = self._bias_of(decisions[record - 1])
            yield Weighed(self.fired.rows[: len(weights)].copy(), weights, bias, fixed - bias)

    def _bias_of(self, decision: Decision) -> float:
        if isinstance(decision, Arc):
            ends = (int(self.labels.is_trigger(end)) for end in (decision.parent, decision.child))
            return float(self.rules.arc_bias[decision.label, *ends])
        return 0.0 if decision.level == GIVEN else float(self.rules.node_bias[decision.label])

    def scorer_at(self, sentence: int) -> Scorer:
        """Return what the kernels need to score decisions in a sentence."""
        self._anchors[SENTENCE_START], self._anchors[SENTENCE_END] = self._edges[sentence : sentence + 2]
        document = self.document
        return Scorer(
            self.weights.table, self._conjunctions, self.rules, document.tokens, self.tables,
            document.training_document, self._evidence, self._encoder_scores, self._paths, self.fired, self._anchors,
        )  # fmt: skip

    def _range(self, sentence: int) -> tuple[int, int]:
        """Return a sentence's first token and its number of tokens."""
        return self._edges[sentence], self._edges[sentence + 1] - self._edges[sentence]

    def _best(self, sentence: int, gold: Gold) -> Configuration:
        self._search(sentence, gold)
        return best_configuration(self.search, self._edges[sentence])

    def _search(self, sentence: int, gold: Gold) -> None:
        """Run the compiled search on a sentence, again with larger buffers for as long as one overflows."""
        given = self._given[self._given_edges[sentence] : self._given_edges[sentence + 1]]
        while True:
            search_sentence(self.scorer_at(sentence), self.search, given, gold)
            if self._grew_after_overflow():
                forget(self.search.cache)
            elif self.search.progress["needs_records"]:
                with self._within_memory():
                    self.search = self.search._replace(records=new_records(2 * len(self.search.records)))
            else:
                return

    def _grew_after_overflow(self) -> bool:
        if has_overflowed := bool(self.fired.state["has_overflowed"]):
            self.fired = enlarged(self.fired)
        return has_overflowed

    def _make_room(self, tokens: int) -> None:
        with self._within_memory():
            self.search = new_search(self.labels, self.settings.beam, tokens)

    @contextmanager
    def _within_memory(self) -> Iterator[None]:
        try:
            yield
        except MemoryError:
            beam = self.settings.beam
            raise IgiError(f"a beam of {beam} needs more memory than there is. Train with a smaller beam.") from None


def _balanced(lengths: list[int], threads: int) -> list[int]:
    """Return a thread for each sentence in turn: the one that has the fewest tokens so far."""
    loads, chosen = [0] * threads, []
    for length in lengths:
        chosen.append(loads.index(min(loads)))
        loads[chosen[-1]] += length
    return chosen
