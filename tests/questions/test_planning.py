import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semmed.library.query import parse
from summarizer.questions import Plan, plan_question, write_query
from summarizer.questions.chips import Chip, chips_of, revise
from summarizer.questions.dropped import lost_topic


def parts(plan):
    names = [concept.name for concept in (plan.seed, *plan.focus) if concept]
    return "; ".join([plan.view, ", ".join(names), ", ".join(plan.people)]).rstrip("; ")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("  Congestive  heart failure? ", "treatment; Heart Failure"),
        ("warfarin’s adverse effects", "adverse-effects; Warfarin"),
        ("acupuncture therapy", "treatment; Acupuncture Therapy"),
        ("migraine in pregnancy", "treatment; Migraine Disorders; pregnancy"),
        ("can aspirin prevent a stroke in diabetics", "prevention; Stroke, Aspirin; diabetes"),
        ("atenolol or losartan", "treatment; Atenolol, Losartan"),
        ("cough on enalapril", "adverse-effects; Enalapril, Cough"),
        ("digoxin with amiodarone", "interactions; Digoxin, Amiodarone"),
        ("is stroke caused by obesity", "risk-factors; Stroke, Obesity"),
        ("does obesity cause stroke", "risk-factors; Stroke, Obesity"),
        ("outlook in epilepsy", "prognosis; Epilepsy"),
        ("severe asthma under 12", "treatment; Asthma; severe asthma, children"),
        ("asthma in a 70-year-old", "treatment; Asthma; older adults"),
        ("liver pain", "treatment; Pain; liver pain"),
        ("cancer of the lung", "treatment; Lung Neoplasms"),
    ],
)
def test_a_question_is_taken_apart(vocabulary, question, expected):
    assert parts(plan_question(question, vocabulary)) == expected


@pytest.mark.parametrize("query", ["stroke AND aspirin", "stroke[ti]", '"heart attack"', "asthm*"])
def test_pubmed_s_syntax_is_sent_as_it_is(vocabulary, query):
    assert write_query(plan_question(query, vocabulary), vocabulary) == query


def test_the_chosen_view_serves_a_question_that_names_none(vocabulary):
    assert plan_question("asthma", vocabulary, "genetics").view == "genetics"
    assert plan_question("asthma prevention", vocabulary, "genetics").view == "prevention"
    assert plan_question("asthma prevention", vocabulary, "genetics", True).view == "genetics"


@pytest.mark.parametrize(
    ("question", "unused"),
    [
        ("first-line treatment of asthma at night", ("first-line", "night")),
        ("hypertension without diabetes", ("without diabetes",)),
        ("efficacy and safety of digoxin for heart failure", ("safety",)),
        ("what is the best treatment for asthma?", ()),
    ],
)
def test_a_word_that_was_not_used_is_named(vocabulary, question, unused):
    plan = plan_question(question, vocabulary)
    assert (plan.unused, plan.populations) == (unused, ())
    assert all(words in plan.warnings[0] for words in unused)


@pytest.mark.parametrize("question", ["zorblatide for asthma", "does aspirin prevent zorblatide"])
def test_an_unknown_name_is_searched_for_as_typed(vocabulary, question):
    plan = plan_question(question, vocabulary)
    assert " AND zorblatide" in write_query(plan, vocabulary)
    assert not plan.unused


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("diabetis", "diabetes"), ("hart failure", "heart"), ("amlodopene", "amlodipine")],
)
def test_a_misspelling_is_corrected_and_said_to_be(vocabulary, typed, meant):
    plan = plan_question(typed, vocabulary)
    assert meant in plan.seed.name.lower()
    assert plan.warnings == [f"“{typed.split()[0]}” was read as {meant}"]


def test_a_misspelling_of_either_of_two_names_both(vocabulary):
    [note] = plan_question("hyportension", vocabulary).warnings
    assert "hypertension" in note
    assert "hypotension" in note


def test_a_stored_plan_is_the_same_plan(vocabulary):
    plan = plan_question("asprin or heparin for acute stroke in children today", vocabulary)
    assert Plan.from_dict(json.loads(json.dumps(plan.to_dict()))) == plan


def test_chips_left_alone_change_nothing(vocabulary):
    plan = plan_question("statins for severe asthma in children", vocabulary)
    assert revise(plan, chips_of(plan, vocabulary), vocabulary) == plan


def test_a_changed_chip_is_read_and_a_removed_one_is_named(vocabulary):
    plan = plan_question("aspirin for migraine in pregnancy", vocabulary)
    chips = [Chip("seed", "heart attack"), Chip("focus", "Aspirin"), Chip("population", "over 70")]
    revised = revise(plan, chips, vocabulary)
    assert parts(revised) == "treatment; Myocardial Infarction, Aspirin; older adults"
    assert revised.unused == ("Migraine Disorders", "pregnancy")


@pytest.mark.parametrize(
    ("question", "lost"),
    [
        ("zzzitis AND 2015:3000[dp]", True),
        ('zzzitis treatment AND ("clinical trial"[pt] OR child[mh]) NOT rats', True),
        ("zzzitis OR asthma", False),
        ("zzzitis in pregnancy", True),
        ("zzzitis for asthma", True),
        ("asthma today zzzitis", False),
    ],
)
def test_the_topic_is_lost_when_only_limits_are_left(vocabulary, question, lost):
    plan = plan_question(question, vocabulary)
    assert lost_topic(plan, ["zzzitis"], vocabulary) == ["zzzitis"] * lost


PIECES = ["asthma", "aspirin", "in", "over 65", "severe", "not", "İ", "٣", "é", *"()+-/?,:'", "x"]


@given(st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join))
def test_any_words_make_a_query_that_can_be_read(vocabulary, question):
    if query := write_query(plan_question(question, vocabulary), vocabulary, library=True):
        assert parse(query).translation
