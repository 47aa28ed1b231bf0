"""Fine-tuning the encoder's network on gold, apart from the perceptron. `mixing` later combines the two."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from zipfile import is_zipfile

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from features.tokens.table import SENTENCE
from model.encoder import encoder_folder
from model.encoder.design import REREADING_LAYERS, RUNNING_TEXT, Design, layers_to_use
from model.encoder.heads import Sentence, SpanHead
from model.encoder.network import Network
from model.encoder.passages import Passage
from model.encoder.precision import DEVICE, rounding
from model.encoder.pretrained import layer_count
from model.encoder.transformer import States
from model.recipes import BUNDLED, Settings
from model.training.data import TrainingSet, folds_of
from model.training.encoder_examples import Answer, Example, examples_of, fillers_of
from model.training.warm_start import start_from_general
from pipeline.runtime.arrays import Arrays
from pipeline.runtime.files import atomic, digest
from pipeline.runtime.memory import freeing_memory
from pipeline.runtime.parallel import shards
from pipeline.runtime.progress import Progress, silently
from pipeline.runtime.torch_threads import threaded_executor
from pipeline.schema import learnable_attributes

_BATCH_PIECES = 450
_PRETRAINED_RATE, _NEW_RATE = 1e-4, 2e-3
_WIDTH_OF_THAT_RATE = 768  # a wider encoder learns more slowly, and a narrower one faster
_WARM_UP = 0.06  # of all steps
# The epochs times the root of the training set's pieces, and the fewest and the most epochs.
_EPOCHS_IF_TUNED, _EPOCHS_IF_FROZEN = (2000, 2, 20), (1500, 4, 24)
_OF_A_REREADER_ALONE = 0.4  # of those epochs. It starts trained, and costs the most.
_MOST_KEPT_PASSAGES = 15_000  # of a frozen encoder's states, which is about a gigabyte
_MOST_REREADING = 1.5  # times the training set's tokens. Beyond that, each epoch draws some of the triggers.
_LEAST_SHARE_ACROSS = 0.05  # of the fillers. Reading the neighbouring sentences triples the cost of rereading.
_FrozenStates = dict[str, States]
_Encode = Callable[[Sequence[Passage]], list[States]]


def design_for(training: TrainingSet, settings: Settings, has_dev: bool = True) -> Design:
    """Choose the shape of the network for this encoder and this training set. Without dev, each fold has a head."""
    available = layer_count(str(encoder_folder(settings.encoder)))
    is_across = [
        prepared.tokens.atoms[start, SENTENCE] != prepared.tokens.atoms[trigger.start, SENTENCE]
        for prepared, gold in zip(training.documents, training.golds)
        for trigger, fillers in fillers_of(prepared, gold, training.labels).items()
        for start, _, _ in fillers
    ]
    rereads = bool(is_across and settings.passes)
    layers, tuned, rereading = layers_to_use(available, settings.tuned_layers, rereads)
    if settings.encoder == BUNDLED:  # it has lost its top already, and comes with a rereader
        layers, rereading = available, REREADING_LAYERS * rereads
    neighbours = int(
        bool(rereading and tuned)
        and settings.across_sentences
        and sum(is_across) > _LEAST_SHARE_ACROSS * len(is_across)
    )
    passage_tokens = 160 if neighbours else 64
    learnable = learnable_attributes(prepared.document for prepared in training.documents if settings.attributes)
    attributes = [[name, value] for name, values in learnable.items() for value in values]
    heads = 1 if has_dev else len(folds_of(training))
    return Design(layers, tuned, rereading, neighbours, heads, passage_tokens, RUNNING_TEXT, True, attributes)


@freeing_memory()
def tune(
    training: TrainingSet,
    settings: Settings,
    design: Design,
    threads: int,
    progress: Progress = silently,
    checkpoint: Path | None = None,
    has_dev: bool = True,
) -> Arrays:
    """Fine-tune the network, and return its weights. With a checkpoint, a stopped run resumes at its last epoch.

    Without dev, each head learns from one fold's training documents, over a frozen encoder. The rereader sees all.
    """
    states: _FrozenStates = {}
    if has_dev:
        return _tune_network(training, settings, design, threads, progress, checkpoint, states)
    weights: Arrays = {}
    if design.rereading_layers:  # first, so that the kept states are those that it needs
        alone = design._replace(heads=0, attributes=())
        weights = _tune_network(training, settings, alone, threads, progress, checkpoint, states)
    for number, fold in enumerate(folds_of(training)):
        alone = design._replace(heads=1, rereading_layers=0, attributes=() if number else design.attributes)
        own_checkpoint = checkpoint and checkpoint.with_stem(f"{checkpoint.stem}-{number}")
        own = _tune_network(
            fold.training,
            replace(settings, seed=settings.seed ^ number),
            alone,
            threads,
            progress,
            own_checkpoint,
            states,
        )
        weights |= {name.replace("heads.0.", f"heads.{number}."): array for name, array in own.items()}
    return weights


def _tune_network(
    training: TrainingSet,
    settings: Settings,
    design: Design,
    threads: int,
    progress: Progress,
    checkpoint: Path | None,
    states: _FrozenStates,
) -> Arrays:
    with threaded_executor(threads) as executor, torch.random.fork_rng([]):
        torch.manual_seed(settings.seed)
        folder = str(encoder_folder(settings.encoder))
        network = executor.submit(Network.untuned, folder, design, training.labels).result().train()
        if settings.encoder == BUNDLED and not design.tuned_layers:
            start_from_general(network)
        optimiser, examples = _optimiser(network), list(examples_of(training, network))
        count = math.ceil(_epoch_count(examples, settings) * (1 if design.heads else _OF_A_REREADER_ALONE))
        epochs = [_batches(examples, settings.seed, epoch) for epoch in range(count)]
        steps = [(epoch, batch) for epoch, batches in enumerate(epochs) for batch in batches]
        done = _resume(network, optimiser, checkpoint)
        encode = network.transformer if design.tuned_layers else partial(_frozen_states, network, states)
        for step in progress(range(done, len(steps)), len(steps) - done, "Tuning the encoder, steps"):
            epoch, batch = steps[step]
            torch.manual_seed(settings.seed * len(steps) + step)
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * min((step + 1) / (_WARM_UP * len(steps) + 1), 1 - step / len(steps))
            executor.submit(_learn_from, batch, network, encode, optimiser).result()
            if checkpoint and batch is epochs[epoch][-1]:
                with atomic(checkpoint) as draft:
                    torch.save([step + 1, network.state_dict(), optimiser.state_dict()], draft)
        return network.to_arrays()


def _frozen_states(network: Network, kept: _FrozenStates, passages: Sequence[Passage]) -> list[States]:
    """Encode each passage once, and alone, so that a resumed run gets the same states."""
    states = []
    for passage in passages:
        if (own := kept.get(name := digest(len(passage.tokens), passage.windows))) is None:
            with torch.no_grad():
                vectors, entering = network.transformer.eval()([passage])[0]
            own = States(vectors.half(), entering[:, : entering.shape[1] if network.rereader else 0].half())
            if len(kept) < _MOST_KEPT_PASSAGES:
                kept[name] = own
        states.append(own)
    return states


def _learn_from(batch: Sequence[Example], network: Network, encode: _Encode, optimiser: torch.optim.Optimizer) -> None:
    optimiser.zero_grad(set_to_none=False)
    with rounding(False):  # torch keeps its rounded copies of the weights until the outermost of these ends
        loss = _loss(network, encode, batch)
    if loss.requires_grad:  # a rereader alone has nothing to learn from a batch without triggers
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()


def _optimiser(network: Network) -> torch.optim.Optimizer:
    pretrained = [parameter for parameter in network.pretrained_parameters() if parameter.requires_grad]
    learning = [parameter for parameter in network.parameters() if parameter.requires_grad]
    new = [parameter for parameter in learning if not any(parameter is other for other in pretrained)]
    for parameter in learning:
        parameter.grad = torch.zeros_like(parameter)  # kept between steps, since fresh memory is slow to touch
    groups = [
        {"params": pretrained, "peak": _PRETRAINED_RATE * (_WIDTH_OF_THAT_RATE / network.transformer.width) ** 1.5},
        {"params": new, "peak": _NEW_RATE},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)


def _resume(network: Network, optimiser: torch.optim.Optimizer, checkpoint: Path | None) -> int:
    """Load the checkpoint, if there is one, and return the number of steps already taken."""
    if not checkpoint or not is_zipfile(checkpoint):
        return 0
    done, weights, moments = torch.load(checkpoint, DEVICE, weights_only=True)
    network.load_state_dict(weights)
    optimiser.load_state_dict(moments)
    return done


def _epoch_count(examples: Sequence[Example], settings: Settings) -> int:
    """Return the number of epochs: as set, or else more for a smaller corpus."""
    times_root, fewest, most = _EPOCHS_IF_TUNED if settings.tuned_layers else _EPOCHS_IF_FROZEN
    wanted = round(times_root / math.sqrt(sum(example.passage.size for example in examples)))
    return settings.encoder_epochs or min(max(wanted, fewest), most)


def _batches(examples: Sequence[Example], seed: int, epoch: int) -> list[list[Example]]:
    """Return one epoch's batches in random order. Each has passages of similar length, since padding costs time."""
    random = np.random.default_rng([seed, epoch])
    reread = sum(len(asked.prompt.tokens) for example in examples for asked in example.prompts)
    share = _MOST_REREADING * sum(len(example.passage.tokens) for example in examples) / max(reread, 1)
    drawn = [example._replace(prompts=[p for p in example.prompts if random.random() < share]) for example in examples]
    drawn.sort(key=lambda example: example.passage.size * random.uniform(1, 1.1))
    batches = list(shards(drawn, lambda example: example.passage.size, _BATCH_PIECES))
    return [batches[index] for index in random.permutation(len(batches))]


def _loss(network: Network, encode: _Encode, batch: Sequence[Example]) -> Tensor:
    def rows(values: Tensor, example: Example, tokens: range) -> Tensor:
        return values[tokens.start - example.passage.tokens.start : tokens.stop - example.passage.tokens.start]

    read, loss = list(zip(batch, encode([example.passage for example in batch]))), torch.zeros((), device=DEVICE)
    golds = [gold for example in batch for gold in example.sentences]
    for head in network.heads:
        sentences = [
            Sentence(rows(states.vectors, example, gold.tokens), gold.atoms)
            for example, states in read
            for gold in example.sentences
        ]
        loss = loss + _span_loss(head, sentences, hidden := head(sentences), [gold.spans for gold in golds])
        if pairs := [(number, *pair) for number, gold in enumerate(golds) for pair in gold.pairs]:
            table = torch.tensor(pairs, device=DEVICE).T
            loss = loss + cross_entropy(head.score_pairs(hidden, table[:3]), table[3], reduction="sum")
        values = [(number, *value) for number, gold in enumerate(golds) for value in gold.attributes]
        if values and network.attribute_head:
            loss = loss + network.attribute_head.loss(hidden, torch.tensor(values, device=DEVICE).T)
    if rereader := network.rereader:
        prompts = [
            (asked, rows(states.for_rereading, example, asked.prompt.tokens))
            for example, states in read
            for asked in example.prompts
        ]
        prompts.sort(key=lambda pair: len(pair[1]))
        for part in shards(prompts, lambda pair: len(pair[1]), _BATCH_PIECES):
            sentences = rereader([asked.prompt for asked, _ in part], [states for _, states in part])
            fillers = [asked.fillers for asked, _ in part]
            loss = loss + _span_loss(rereader.head, sentences, rereader.head(sentences), fillers)
    return loss / _BATCH_PIECES


def _span_loss(head: SpanHead, sentences: Sequence[Sentence], hidden: Tensor, golds: Sequence[list[Answer]]) -> Tensor:
    """Return the summed cross-entropy of all candidate spans. A span with several labels counts once for each."""
    spans = head.candidates(sentences)
    right = np.array([(number, *span) for number, gold in enumerate(golds) for span in gold], np.int64).reshape(-1, 4).T
    is_null = np.ones((len(sentences), hidden.shape[1], hidden.shape[1] + 1), bool)
    is_null[tuple(right[:3])] = False
    nulls = np.pad(spans[:, is_null[tuple(spans)]], ((0, 1), (0, 0)))
    answers = torch.tensor(np.hstack([nulls, right]), device=DEVICE)
    return cross_entropy(head.score_spans(hidden, answers[:3]), answers[3], reduction="sum")
