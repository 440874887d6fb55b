import pytest

from summarizer.records import Heading, Options
from summarizer.summary import Corpus, summarize
from summarizer.summary.populations import population, standing
from summarizer.summary.populations.animals import is_of_animals

TRIAL = "A randomized trial of aspirin."
WORKS = "{} is effective in the treatment of {}."


@pytest.mark.parametrize(
    ("people", "methods", "expected"),
    [
        ("pregnancy", "We enrolled 40 pregnant women.", "studied"),
        ("pregnancy", "Exclusion criteria were asthma, pregnancy and old age.", "excluded"),
        ("pregnancy", "Women who were pregnant were excluded.", "excluded"),
        ("pregnancy", "Pregnant women and smokers will be excluded.", "excluded"),
        ("pregnancy", "Forty pregnant rats were randomized.", "unsaid"),
        ("diabetes", "We enrolled 40 patients with stroke or diabetes.", "unsaid"),
        ("pregnancy", "We enrolled 40 non-pregnant women.", "excluded"),
        ("pregnancy", "We enrolled 40 pregnant women; smokers were excluded.", "studied"),
        ("pregnancy", "The outcome was the pregnancy rate.", "unsaid"),
        ("children", "We enrolled 40 patients with Child-Pugh class B disease.", "unsaid"),
        ("children", "We enrolled 40 patients in Child class A.", "unsaid"),
        ("children", "We enrolled 40 patients aged 6 to 11 years.", "studied"),
        ("children", "We enrolled 40 patients aged 18-70 years.", "excluded"),
        ("infants", "We enrolled 40 patients aged 3 to 18 months.", "studied"),
        ("older adults", "We enrolled 40 patients aged 70 years or older.", "studied"),
        ("older adults", "We enrolled 40 patients (mean age, 78 years).", "studied"),
        ("older adults", "We enrolled 40 middle-aged patients (mean age 52).", "unsaid"),
        ("older adults", "We enrolled 40 patients aged 18 to 65 years.", "excluded"),
        ("adults", "We enrolled 40 patients.", "studied"),
        ("adults", "We enrolled 40 children.", "excluded"),
        ("diabetes", "We enrolled 40 patients with type 2 diabetes.", "studied"),
        ("diabetes", "We enrolled 40 patients without diabetes.", "excluded"),
        ("diabetes", "We measured the incidence of diabetes.", "unsaid"),
        ("diabetes", "We enrolled 40 patients, of whom 12% had diabetes.", "unsaid"),
        ("hypertension", "We enrolled 40 patients with pulmonary hypertension.", "unsaid"),
        (
            "resistant hypertension",
            "We enrolled 40 adults with refractory hypertension.",
            "studied",
        ),
        ("resistant hypertension", "We enrolled 40 insulin-resistant hypertensives.", "unsaid"),
        ("chronic migraine", "We enrolled 40 patients with episodic migraine.", "unsaid"),
        ("wren keepers", "We enrolled 40 wren keepers.", "studied"),
    ],
)
def test_a_paper_is_sorted_by_whom_it_enrolled(vocabulary, read, people, methods, expected):
    found = standing(read(TRIAL, methods=methods), [population(people, vocabulary)])
    assert found.name == expected
    assert found.sentence is None or found.sentence.text == methods


@pytest.mark.parametrize(
    ("headings", "expected"),
    [(["Aged"], "studied"), (["Middle Aged"], "unsaid"), (["Adult", "Aged"], "unsaid")],
)
def test_indexing_tells_an_age_only_if_everyone_had_it(vocabulary, read, headings, expected):
    paper = read(TRIAL, record={"headings": tuple(map(Heading, headings))})
    assert standing(paper, [population("older adults", vocabulary)]).name == expected


def test_a_review_that_touches_on_a_population_did_not_study_it(vocabulary, read):
    passing = "We review care in pregnancy. Rest is best for pregnant women."
    people = [population("pregnancy", vocabulary)]
    assert standing(read("Headache: a review.", summary=passing), people).name == "unsaid"
    assert standing(read("Headache in pregnancy: a review."), people).name == "studied"


def test_only_papers_that_studied_the_population_make_answers(vocabulary, read):
    methods = {
        "Aspirin": "We enrolled 40 pregnant women.",
        "Topiramate": "Pregnant women were excluded.",
        "Sumatriptan": "We enrolled 40 adults.",
    }
    papers = [
        read("A randomized trial.", drug, methods=text, conclusions=WORKS.format(drug, "migraine"))
        for drug, text in methods.items()
    ]
    found = summarize(Corpus(papers, vocabulary), Options(("migraine",), populations=("pregnant",)))
    assert [answer.concept.name for answer in found.answers] == ["Aspirin"]
    assert list(found.standings.values()) == [(drug,) for drug in methods]
    assert "1 that excluded it, and 1 that do not say" in found.warnings[0]
    none = summarize(Corpus(papers, vocabulary), Options(("migraine",), populations=("infants",)))
    assert none.warnings[-1].startswith("None of the papers found studied infants")


def test_a_subtype_counts_the_broader_disease_where_the_patients_have_it(vocabulary, read):
    patients = {
        "Enalapril": "systolic heart failure",
        "Metoprolol": "heart failure and an ejection fraction of 35% or less",
        "Losartan": "heart failure and an ejection fraction above 45%",
        "Digoxin": "heart failure",
    }
    papers = [
        read(
            "A randomized trial.",
            drug,
            methods=f"We enrolled 40 patients with {kind}.",
            conclusions=WORKS.format(drug, "heart failure"),
        )
        for drug, kind in patients.items()
    ]
    found = summarize(Corpus(papers, vocabulary), Options(("systolic heart failure",)))
    assert {answer.concept.name for answer in found.answers} == {"Enalapril", "Metoprolol"}
    assert not found.narrower


def test_what_a_disease_leads_to_is_no_risk_factor_for_it(vocabulary, read):
    paper = read("A cohort.", conclusions="Obesity causes stroke. Stroke causes epilepsy.")
    found = summarize(Corpus([paper], vocabulary), Options(("stroke",), view="risk-factors"))
    assert [answer.concept.name for answer in (*found.answers, *found.unsupported)] == ["Obesity"]


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Enalapril in elderly dogs with a weak valve: a randomized trial.", True),
        ("Enalapril for canine heart failure: a randomized trial.", True),
        ("Asthma in owners of cats with allergy: a randomized trial.", False),
        (TRIAL, False),
    ],
)
def test_a_veterinary_trial_is_not_of_humans(read, title, expected):
    typed = {"publication_types": ("Randomized Controlled Trial",)}
    assert is_of_animals(read(title, record=typed)) == expected
