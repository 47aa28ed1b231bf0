"""An encoder reads the pieces that its tokenizer makes of the running text."""

import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from model.encoder.design import BARE_WORDS, RUNNING_TEXT, SPACED_WORDS, Design
from model.encoder.passages import Cutter
from model.encoder.pretrained import PretrainedTransformer, load_tokenizer
from model.storage.saving import read_description
from pipeline.parsing.parse import Parse
from tests.encoders import tiny_encoder
from tests.running import DATA

WORDS = ["Rebels", "attacked", "can", "not", "did", "n't", "(", ")", ".", '"', "40", "g", "Łódź", "東"]
TRAINING_TEXT = "Rebels attacked (40g). Rebels cannot, and didn't.\" Łódź"


def design(tokenizer_input=RUNNING_TEXT):
    return Design(2, 2, 1, 0, 1, 64, tokenizer_input, may_round=False)


def cutter(folder, design, positions):
    return Cutter(load_tokenizer(folder, design).backend_tokenizer, design, positions, 512)


def parse_of(spelled):
    """One sentence of these words, of which some begin with a space."""
    parse, end = Parse(), 0
    for word in spelled:
        end += len(word)
        parse.word.append(word.strip())
        parse.start.append(end - len(word.strip()))
        parse.end.append(end)
        parse.sentence.append(0)
    return parse


@pytest.fixture(scope="module", params=["Bert", "Roberta", "XLMRoberta", "DebertaV2", "ModernBert"])
def folder(request, tmp_path_factory):
    """WordPiece, byte-level BPE, two kinds of SentencePiece, and a tokenizer that has no class of its own."""
    folder = tmp_path_factory.mktemp("tokenizer")
    if request.param == "ModernBert":
        return tiny_encoder(folder)
    blank = getattr(transformers, f"{request.param}Tokenizer")()
    blank.train_new_from_iterator([TRAINING_TEXT] * 3, 290, show_progress=False).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def cutter_and_tokenizer(folder):
    return cutter(folder, design(), 512), transformers.AutoTokenizer.from_pretrained(folder)


@given(st.lists(st.tuples(st.sampled_from(["", " "]), st.sampled_from(WORDS)).map("".join), min_size=1, max_size=12))
def test_the_pieces_are_the_tokenizers_own_and_each_token_gets_those_of_its_letters(cutter_and_tokenizer, spelled):
    (cut, tokenizer), spelled = cutter_and_tokenizer, [spelled[0].strip(), *spelled[1:]]
    ((_, (window,)),), own = cut(parse := parse_of(spelled)), tokenizer(text := "".join(spelled))
    assert window.pieces == own["input_ids"]
    for position, (start, end) in enumerate(own.encodings[0].offsets):
        aligned = [token for at, token in window.alignment if at == position]
        if own.sequence_ids()[position] is None:
            assert aligned == []
        elif text[start:end].strip():
            assert aligned == [at for at in range(len(parse)) if parse.start[at] < end and start < parse.end[at]]
        else:
            assert aligned == [parse.tokens_around(start, start)[0]]


def test_every_token_of_a_sentence_longer_than_the_window_has_pieces(folder):
    ((tokens, windows),) = cutter(folder, design(), 20)(parse_of([" Rebels", " attacked", "."] * 30))
    assert len(windows) > 2
    assert {token for window in windows for _, token in window.alignment} == set(tokens)


def test_tokens_that_share_a_piece_share_its_state(tmp_path):
    tiny_encoder(tmp_path)
    transformers.BertTokenizer({"[PAD]": 0, "[UNK]": 1, "we": 2, "cannot": 3}).save_pretrained(tmp_path)
    transformer = PretrainedTransformer(str(tmp_path), design()).eval()
    we, can, negation = transformer(transformer.cut(parse_of(["we", " can", "not"])))[0].vectors
    assert can.any()
    assert torch.equal(can, negation)
    assert not torch.equal(we, can)


def test_a_markers_name_in_the_text_is_no_marker(tmp_path):
    transformers.BertTokenizer().save_pretrained(tmp_path)
    cut = cutter(str(tmp_path), design(), 512)
    ((_, (window,)),) = cut(parse_of(["[", "SEP", "]"]))
    assert list(map(cut.tokenizer.id_to_token, window.pieces)) == ["[CLS]", "[UNK]", "[UNK]", "[UNK]", "[SEP]"]


@pytest.mark.parametrize(
    ("tokenizer_input", "pieces"),
    [(RUNNING_TEXT, "w Ġ ( w ) Ġw"), (SPACED_WORDS, "Ġw Ġ ( w ) Ġw")],
)
def test_a_design_says_what_the_tokenizer_is_given(tmp_path, tokenizer_input, pieces):
    cut = cutter(tiny_encoder(tmp_path), design(tokenizer_input), 512)
    ((_, (window,)),) = cut(parse_of(["w", " (", "w", ")", " w"]))
    assert list(map(cut.tokenizer.id_to_token, window.pieces)) == pieces.split()


@pytest.mark.parametrize(("name", "tokenizer_input"), [("format-1", BARE_WORDS), ("format-2", SPACED_WORDS)])
def test_a_stored_model_keeps_the_pieces_that_it_was_trained_with(name, tokenizer_input):
    description = read_description(DATA / "stored" / name / "encoder" / "model")
    assert Design(**description.design).tokenizer_input == tokenizer_input
