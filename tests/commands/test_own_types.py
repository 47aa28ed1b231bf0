"""One's own event types: words, examples, a few labels, and several models side by side."""

import json
import random

import pytest

import igi
from tests.running import case, csv_rows, json_lines, json_output, refusal, run, write

RECALL = """[Recall]
words = ["recall"]
examples = ["The carmaker recalled 40,000 trucks with faulty airbags."]
roles = { ARG0 = "Maker", ARG1 = "Product" }
"""
BREACH = '[Breach]\nwords = ["data breaches", "ransomware", "phishing", "paid ransom", "stole"]\n'
BOTH = "Toyota recalled two million cars in Japan on 3 May 2021. A bomb killed three people in Kabul."


def triggers(found):
    return [(event.type, event.trigger.text) for event in found.events]


def loaded(folder, text):
    return igi.load(types=write(folder, {"types.toml": text}) / "types.toml")


def labelled(count):
    """Sentences in which a firm pulls a product, which the file does not know, or recalls one; and a few memories."""
    chance, records = random.Random(0), []
    for number in range(count):
        firm = chance.choice(["Acme", "Nestle", "Ford", "Sony", "Bosch", "Danone"])
        verb, product = ("pulled", "recalled")[number % 3 == 0], chance.choice(["toys", "cars", "heaters", "snacks"])
        text = f"{firm} {verb} {number + 200} faulty {product} from sale."
        start = len(firm) + 1
        records.append((f"d{number}", text, start, start + len(verb), firm))
    files = {f"{name}.txt": text for name, text, *_ in records}
    for number, memory in enumerate(["her youth", "the war", "his father", "that night", "a song", "the trip"]):
        files |= {f"m{number}.txt": f"Jones recalled {memory} fondly.", f"m{number}.ann": ""}
    return files | {
        f"{name}.ann": f"T1\tRecall {start} {end}\t{text[start:end]}\nT2\tFirm 0 {len(firm)}\t{firm}\n"
        "E1\tRecall:T1 Maker:T2\n"
        for name, text, start, end, firm in records
    }


def test_the_docs_example_finds_the_two_recalls_and_nothing_else(tmp_path):
    write(case("general", tmp_path), {"recalls.toml": RECALL})
    run(tmp_path, "igi", "extract", "recall.csv", "--types", "recalls.toml", "--out", "events.csv")
    rows = csv_rows(tmp_path / "events.csv")
    assert [(row["doc_id"], row["trigger"]) for row in rows] == [("r1", "recalled"), ("r2", "recall")]
    assert (rows[0]["Maker"], rows[0]["Product"]) == ("Toyota", "two million cars")


def test_words_and_phrases_are_found_in_any_inflection_and_when_split(tmp_path):
    model = loaded(tmp_path, BREACH)
    texts = {
        "The firm suffered a data-breach.": ["data-breach"],
        "Ransomware hit a hospital in Leeds.": ["Ransomware"],
        "They pay the hackers a big ransom.": ["pay"],
        "A ransomware attack on Acme failed.": ["ransomware"],
        "The phishing campaign began in May.": ["phishing"],
        "They sold the stolen cards.": [],
        "Thieves steal cars.": ["steal"],
        "The data shows a breach of the peace, and they paid the bill.": [],
    }
    assert {text: [word for _, word in triggers(model(text))] for text in texts} == texts


def test_a_word_finds_its_own_forms_and_no_word_that_is_spelt_like_them(tmp_path):
    model = loaded(tmp_path, '[Act]\nwords = ["boycott", "file"]\n')
    text = "Voters boycotted the poll. They filled the square, and filed a complaint."
    assert [word for _, word in triggers(model(text))] == ["boycotted", "filed"]


def test_a_verb_and_its_object_are_one_event_where_both_are_listed(tmp_path):
    model = loaded(tmp_path, '[Infect]\nwords = ["install", "ransomware"]\n')
    assert triggers(model("The hackers installed ransomware.")) == [("Infect", "installed")]
    assert triggers(model("The ransomware was new.")) == [("Infect", "ransomware")]


def test_an_example_without_a_listed_word_is_refused(tmp_path):
    write(case("general", tmp_path), {"wrong.toml": RECALL.replace("recalled", "sold")})
    message = refusal(tmp_path, "igi", "extract", "recall.csv", "--types", "wrong.toml", "--out", "events.csv")
    assert "wrong.toml" in message and "has none of its words" in message
    assert not (tmp_path / "events.csv").exists()


def test_own_types_run_beside_the_bundled_ones_with_values_and_incidents(tmp_path):
    write(tmp_path, {"recalls.toml": RECALL, "news.jsonl": json_lines({"id": "a", "text": BOTH})})
    run(tmp_path, "igi", "extract", "news.jsonl", "--types", "news,recalls.toml", "--out", "events.parquet")
    run(tmp_path, "igi", "incidents", "events.parquet", "--out", "incidents.csv")
    rows = {row["event_type"]: row for row in csv_rows(tmp_path / "incidents.csv")}
    assert rows["Recall"]["event_date"] == "2021-05-03" and rows["Die"]["event_country"] == "AFG"


def test_an_explanation_says_how_like_the_example_a_word_is(tmp_path):
    write(tmp_path, {"recalls.toml": RECALL, "a.txt": "Toyota recalled two million cars over faulty brakes."})
    assert "The carmaker recalled" in run(tmp_path, "igi", "explain", "a.txt", "--types", "recalls.toml")


@pytest.mark.parametrize("text", ["Toyota recalled two million cars.", "Smith recalled his childhood in Ohio."])
def test_a_listed_word_is_explained_by_the_file_and_not_by_the_bundled_type_that_it_replaces(tmp_path, text):
    write(tmp_path, {"recalls.toml": RECALL, "a.txt": text})
    output = run(tmp_path, "igi", "explain", "a.txt", "--types", "news,recalls.toml", "--trigger", "recalled")
    assert "The carmaker recalled" in output


def test_no_labels_give_the_files_own_result(tmp_path):
    write(case("general", tmp_path), {"recalls.toml": RECALL})
    run(tmp_path, "igi", "train", "--types", "recalls.toml", "--out", "model")
    run(tmp_path, "igi", "extract", "recall.csv", "--types", "recalls.toml", "--out", "listed.csv")
    (tmp_path / "recalls.toml").unlink()
    run(tmp_path, "igi", "extract", "recall.csv", "--model", "model", "--out", "stored.csv")
    assert csv_rows(tmp_path / "stored.csv") == csv_rows(tmp_path / "listed.csv") != []


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    folder = tmp_path_factory.mktemp("taught")
    write(folder / "labelled", labelled(24))
    write(folder, {"recalls.toml": RECALL})
    (folder / "log").write_text(run(folder, "igi", "train", "labelled", "--types", "recalls.toml", "--out", "model"))
    return folder


def test_labels_add_to_the_file_and_training_shows_both_scores(taught):
    model = igi.load(taught / "model")
    assert triggers(model("Lego pulled 90 faulty kits from sale.")) == [("Recall", "pulled")]
    assert triggers(model("The company announced a recall of its baby food.")) == [("Recall", "recall")]
    assert triggers(model("Smith recalled his childhood in Ohio.")) == []
    log = (taught / "log").read_text()
    assert "The types file alone" in log and "With the labels" in log
    assert json.loads((taught / "model" / "model.json").read_text())["settings"]["encoder"] == "bundled"


def test_a_types_file_is_scored_like_a_model_and_by_overlap(taught):
    scores = json_output(taught, "igi", "evaluate", "labelled", "--types", "recalls.toml")
    by_overlap = scores["overlap"]["trigger_overlap"]
    assert (by_overlap["gold"], by_overlap["correct"]) == (24, 8)


def test_ones_own_model_runs_beside_the_general_one(taught):
    write(taught, {"both.txt": "Lego pulled 90 faulty kits from sale. A bomb killed three people in Kabul."})
    run(taught, "igi", "extract", "both.txt", "--model", "general", "--model", "model", "--out", "both.csv")
    rows = [(row["event_type"], row["trigger"]) for row in csv_rows(taught / "both.csv")]
    assert {("Recall", "pulled"), ("Die", "killed")} <= set(rows)
    assert triggers(igi.load(["general", taught / "model"])((taught / "both.txt").read_text())) == rows


def test_suggest_picks_the_texts_that_hold_the_type(tmp_path):
    write(case("general", tmp_path), {"recalls.toml": RECALL})
    run(tmp_path, "igi", "suggest", "recall.csv", "--types", "recalls.toml", "--count", "2", "--out", "batch")
    assert sorted(path.stem for path in (tmp_path / "batch").glob("*.txt")) == ["r1", "r2"]
