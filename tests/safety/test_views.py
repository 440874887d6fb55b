"""From an invented abstract to a view's list, through the extractor and appraisal."""

import pytest

from summarizer import api
from summarizer.appraisal.verdicts import is_benefit
from summarizer.records import Citation, Section
from summarizer.summary.answers.warnings import warnings_of
from summarizer.summary.details import details_of


@pytest.fixture
def view(vocabulary, monkeypatch):
    """Every claim of benefit that the judge would be asked about stands."""

    def credulous(extraction, design, results, adverse_events, vocabulary):
        claims = filter(is_benefit, extraction.predications)
        return [p for p in claims if p.object not in adverse_events]

    monkeypatch.setattr("summarizer.appraisal.paper.verdicts", credulous)

    def summary(name, seed, *papers):
        citations = [
            Citation(str(n), title, (Section("RESULTS", text),))
            for n, (title, text) in enumerate(papers, 1)
        ]
        read = api.appraise(api.extract(citations, vocabulary), vocabulary)
        return api.summarize(read, vocabulary, seed, view=name)

    return summary


def listed(summary):
    return {
        a.concept.name: [detail.text for detail in details_of(a, summary.view)]
        for a in summary.answers
    }


def denied(summary):
    return [a.concept.name for a in summary.unsupported if a.tally.against]


TRIAL = "Metformin in patients with obesity: a randomized placebo-controlled trial."


@pytest.mark.parametrize(
    ("text", "harms"),
    [
        (
            "Metformin was associated with more visits and a doubling of the rate of edema "
            "(12.2%, vs. 6.1% in the placebo group) but reduced cough.",
            {"Edema": ["12.2% v 6.1% with placebo"]},
        ),
        (
            "The most common adverse events were nausea (12 [30%] vs two [10%]) "
            "and cough (four [10%] vs none).",
            {"Nausea": ["30% v 10% with placebo"], "Cough": ["10% v 0% with placebo"]},
        ),
        (
            "Relative to the placebo group, there were an extra 4 strokes a year. "
            "Metformin did not reduce the risk of stroke.",
            {"Stroke": []},
        ),
    ],
)
def test_a_trials_harms_are_listed_and_are_not_what_it_treats(view, text, harms):
    assert listed(view("adverse-effects", "metformin", (TRIAL, text))) == harms
    assert not harms.keys() & listed(view("treatment", "metformin", (TRIAL, text)))


def test_the_rate_of_two_harms_together_is_that_of_neither(view):
    text = "Nausea and cough occurred in 30% with metformin and 10% with placebo."
    assert not any(listed(view("adverse-effects", "metformin", (TRIAL, text))).values())


def test_what_befell_a_treated_patient_is_a_harm(view):
    case = "Edema in a patient treated with amlodipine.", "She was well a week later."
    assert listed(view("adverse-effects", "amlodipine", case)) == {"Edema": []}
    assert not listed(view("treatment", "amlodipine", case))


def test_a_papers_word_of_withdrawal_marks_the_treatment(view):
    text = "Digoxin was subsequently withdrawn because of concerns about seizures."
    summary = view("treatment", "asthma", ("Digoxin for the treatment of asthma.", text))
    [digoxin] = *summary.answers, *summary.unsupported
    assert [warning.flag for warning in warnings_of(digoxin)] == ["withdrawn"]


@pytest.mark.parametrize(
    "text",
    [
        "Studies of interactions of atenolol with warfarin and digoxin suggest minimal risk of "
        "any important interaction.",
        "There is no interaction between atenolol and warfarin or digoxin.",
    ],
)
def test_an_interaction_is_denied_of_the_studied_drug_alone(view, text):
    summary = view("interactions", "warfarin", ("A review.", text))
    assert (listed(summary), denied(summary)) == ({}, ["Atenolol"])


@pytest.mark.parametrize("drug", ["Atenolol, a beta blocker,", "The beta blocker atenolol"])
def test_a_class_that_describes_a_drug_does_not_interact(view, drug):
    text = f"{drug} interacts with warfarin."
    summary = view("interactions", "warfarin", ("A review.", text))
    assert [a.concept.name for a in (*summary.answers, *summary.unsupported)] == ["Atenolol"]


def test_a_paper_that_found_an_interaction_does_not_also_deny_it(view):
    text = (
        "Amiodarone increased the level of warfarin. Amiodarone interacts with warfarin. "
        "Amiodarone did not alter the absorption of warfarin."
    )
    [details] = listed(view("interactions", "warfarin", ("A study.", text))).values()
    assert details == ["Warfarin: higher level with Amiodarone"]


@pytest.mark.parametrize(
    ("title", "found"),
    [
        ("MRI in asthma and the accuracy of its reading.", {"MRI": ["sensitivity 91%"]}),
        ("MRI as a test in patients with asthma.", {}),
        ("Asthma, MRI and accuracy in predicting relapse.", {}),
    ],
)
def test_a_study_of_accuracy_names_its_test_in_the_title(view, title, found):
    summary = view("diagnosis", "asthma", (title, "Sensitivity was 91%."))
    figures = [details for details in listed(summary).values() if details]
    assert figures == list(found.values())


def test_a_genes_mutations_link_it_to_a_disease(view):
    text = "Mutations of the BRCA1 gene are responsible for many cases of breast cancer."
    summary = view("genetics", "breast cancer", ("BRCA1 mutations in breast cancer.", text))
    assert list(listed(summary)) == ["BRCA1"]


def test_equal_frequencies_deny_a_genes_link(view):
    text = "We saw no differences in the allele frequencies of BRCA1 polymorphisms in asthma."
    assert not listed(view("genetics", "asthma", ("A study.", text)))


def test_a_gene_with_variants_outranks_one_that_was_only_measured(view):
    papers = [
        ("A study.", "BRCA1 expression is associated with asthma."),
        ("A study.", "TP53 variants are associated with asthma."),
    ]
    assert list(listed(view("genetics", "asthma", *papers))) == ["TP53", "BRCA1"]


def test_pharmacogenomics_lists_only_genes_that_bear_on_treatment(view):
    papers = [
        ("A study.", "BRCA1 variants are associated with asthma."),
        ("Genes and the response to steroids.", "TP53 variants are associated with asthma."),
    ]
    assert list(listed(view("pharmacogenomics", "asthma", *papers))) == ["TP53"]


@pytest.mark.parametrize(
    ("text", "factors"),
    [
        ("Obesity is a risk factor for stroke.", ["Obesity"]),
        ("Obesity is a strong predictor of the outcome in stroke.", []),
        ("Obesity (OR 0.50, 95% CI 0.28-0.89) was a predictor of stroke.", []),
        ("Obesity increased the risk of stroke in patients with asthma.", ["Obesity"]),
        ("Old as compared with young patients with asthma were at increased risk of stroke.", []),
    ],
)
def test_a_risk_factor_raises_the_risk_of_the_disease_itself(view, text, factors):
    summary = view("risk-factors", "stroke", ("A study.", text), ("Another.", text))
    assert list(listed(summary)) == factors


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("It is contraindicated in patients with asthma or a past stroke.", ["Asthma", "Stroke"]),
        ("Atenolol is contraindicated in patients with known asthma.", ["Asthma"]),
        ("As the drug narrows the airways, it is contraindicated in asthma.", ["Asthma"]),
        ("It is contraindicated in asthma because of cough.", ["Asthma"]),
        ("It is not contraindicated in asthma.", []),
        ("Running is contraindicated in asthma.", []),
        ("Digoxin helps too, but it is contraindicated in asthma.", []),
    ],
)
def test_a_contraindication_is_of_the_drug_that_is_spoken_of(view, text, conditions):
    summary = view("treatment", "hypertension", ("Atenolol treats hypertension.", text))
    [atenolol] = *summary.answers, *summary.unsupported
    labels = sorted(warning.label for warning in warnings_of(atenolol))
    assert labels == [f"Contraindicated in {name}" for name in conditions]


def test_more_deaths_with_a_drug_raise_its_mark(view):
    papers = [
        ("Digoxin treats asthma.", "It was cheap."),
        ("An increase in mortality with digoxin among patients with asthma.", "It was stopped."),
    ]
    summary = view("treatment", "asthma", *papers)
    [digoxin] = *summary.answers, *summary.unsupported
    assert "raised-mortality" in digoxin.flags
