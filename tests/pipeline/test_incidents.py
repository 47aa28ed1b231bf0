import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.incidents import joining
from pipeline.incidents.incident import find_incidents
from tests.events import document, event


def incidents(*documents, earlier=()):
    return find_incidents(((0, own) for own in documents), earlier)


def summary(*documents):
    return sorted(
        (own.type, "".join(own.doc_ids), own.killed and own.killed.people, own.injured and own.injured.people)
        for own in incidents(*documents)
    )


def bombing(
    doc_id, victims="eight people", place="Kabul", time="Friday", day="2021-03-06", target="a crowded fruit market"
):
    text = f"A truck bombing at {target} in {place} killed {victims}{time and ' on '}{time}."
    where = {"Place": place} | ({"Time": time} if time else {})
    return document(
        text,
        event("Attack", "bombing", **where),
        event("Die", "killed", Victim=victims, **where),
        day=day,
        doc_id=doc_id,
    )


def new_toll(doc_id, victims, day):
    text = f"The death toll from the truck bombing at a fruit market in Kabul is now {victims}."
    return document(
        text,
        event("Die", "death", Victim=victims, Cause="the truck bombing"),
        event("Attack", "bombing", Place="Kabul"),
        day=day,
        doc_id=doc_id,
    )


def test_repeated_reports_are_one_incident_and_are_not_added_up():
    assert summary(bombing("a"), bombing("b", "at least 8")) == [("Attack", "ab", 8, None)]


def test_brief_reports_of_one_day_and_town_are_joined_though_their_tolls_differ():
    def report(doc_id, opening, victims, day):
        died = event("Die", "killed", Victim=victims, Place="Kabul", Time="Friday")
        return document(f"{opening} bomb killed {victims} in Kabul on Friday.", died, day=day, doc_id=doc_id)

    first, second = report("a", "A", "12 people", "2021-03-06"), report("b", "The UN said a", "14 people", "2021-03-07")
    assert summary(first, second) == [("Die", "ab", 14, None)]


@pytest.mark.parametrize(("victims", "killed"), [("11", 11), ("six people", 6), ("two Britons", 8), ("a girl", 8)])
def test_the_latest_toll_counts_unless_it_counts_only_some(victims, killed):
    assert summary(new_toll("b", victims, "2021-03-09"), bombing("a")) == [("Attack", "ab", killed, None)]


@pytest.mark.parametrize(
    "other",
    [
        {"place": "Herat"},
        {"time": "Tuesday"},
        {"day": "2021-03-13"},
        {"time": "", "day": "2021-04-20"},
        {"time": "", "day": "2021-03-07", "victims": "30 people"},
    ],
)
def test_the_same_words_about_another_day_or_town_are_another_incident(other):
    first = bombing("a", time=other.get("time") and "Friday" if "time" in other else "Friday")
    assert [doc_ids for _, doc_ids, *_ in summary(first, bombing("b", **other))] == ["a", "b"]


def test_other_words_about_the_same_day_and_town_are_another_incident():
    text = "Gunmen stormed a university library in Kabul on Friday, and shot dead three lecturers."
    shooting = document(
        text,
        event("Attack", "stormed", Place="Kabul", Time="Friday"),
        event("Die", "dead", Victim="three lecturers"),
        doc_id="b",
    )
    assert summary(bombing("a"), shooting) == [("Attack", "a", 8, None), ("Attack", "b", 3, None)]


def test_deaths_and_injuries_join_their_own_cause():
    text = (
        "A bus crashed in Lima, killing five. Nine others were hurt. A flood in Chile killed two people. "
        "In 2015, a crash in Lima killed 60. Ana Ruiz died of cancer."
    )
    report = document(
        text,
        event("Accident", "crashed", Place="Lima"), event("Die", "killing", Victim="five"),
        event("Injure", "hurt", Victim="Nine others"),
        event("Disaster", "flood", Place="Chile"), event("Die", "killed", Victim="two people"),
        event("Accident", "crash", Place="Lima", Time="2015"), event("Die", "killed", Victim="60", Time="2015"),
        event("Die", "died", Victim="Ana Ruiz", Cause="cancer"),
    )  # fmt: skip
    assert summary(report) == [
        ("Accident", "d", 5, 9),
        ("Accident", "d", 60, None),
        ("Die", "d", 1, None),
        ("Disaster", "d", 2, None),
    ]


def test_what_has_not_happened_is_no_incident_and_nobody_is_a_toll():
    report = document(
        "A bomb exploded in Kabul. Nobody was killed. Rebels may attack Herat. Police did not arrest him.",
        event("Attack", "exploded", Place="Kabul"),
        event("Die", "killed", attributes={"polarity": "Negative"}, Victim="Nobody"),
        event("Attack", "attack", attributes={"modality": "Possible"}, Place="Herat"),
        event("Arrest-Jail", "arrest", attributes={"Negation": "true"}),
    )
    assert summary(report) == [("Attack", "d", 0, None)]


REPORTS = [
    bombing("a"),
    bombing("b", "nine"),
    new_toll("c", "11", "2021-03-09"),
    bombing("d", place="Herat"),
    bombing("e", time="Monday"),
]


@given(st.permutations(REPORTS))
def test_the_order_of_the_documents_changes_nothing(reports):
    assert incidents(*reports) == incidents(*REPORTS)


def test_a_later_batch_keeps_the_ids():
    (first,) = incidents(bombing("b"))
    earlier_report = bombing("a", time="Friday", day="2021-03-05")
    assert incidents(bombing("b"), new_toll("c", "11", "2021-03-09"))[0].id == first.id
    assert find_incidents([(0, bombing("b")), (1, earlier_report)])[0].id == first.id
    assert incidents(earlier_report, bombing("b"))[0].id != first.id
    assert incidents(earlier_report, bombing("b"), earlier={first.id})[0].id == first.id


def test_the_comparisons_grow_no_faster_than_the_reports(monkeypatch):
    compared, likeness = [], joining.likeness
    monkeypatch.setattr(joining, "likeness", lambda *pair: compared.append(1) or likeness(*pair))
    assert len(incidents(*(bombing(str(number)) for number in range(300)))) == 1
    assert len(compared) < 20 * 300
