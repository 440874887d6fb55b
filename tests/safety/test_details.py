"""What each point of view adds to an answer. The claims are given; the details are read."""

import pytest

from summarizer.appraisal.accuracy import measures
from summarizer.appraisal.changes.genotypes import genotype_effects
from summarizer.linking.linker import Linker
from summarizer.records import (
    Citation,
    Extraction,
    Options,
    Paper,
    Predication,
    Result,
    Section,
    Study,
)
from summarizer.summary import Corpus, summarize
from summarizer.summary.details import details_of
from summarizer.text.sentences import sentences


@pytest.fixture
def details(vocabulary):
    """Each claim is subject, predicate and object, as read in the first sentence."""

    def read(view, text, *claims, title="A study.", negated=False, result=None):
        citation = Citation("1", title, (Section("RESULTS", text),))
        mentions = Linker(vocabulary, "none").link(citation.text)
        first = sentences(citation)[1]

        def named(name):
            wanted = vocabulary.lookup(name)[0]
            return next(m for m in mentions if m.concept == wanted and m.start >= first.start)

        said = [Predication(named(s), verb, named(o), first, negated) for s, verb, o in claims]
        said += genotype_effects(Extraction(citation, mentions), vocabulary)
        if not said:
            return {}
        results = [Result(first, **result)] if result else []
        paper = Paper(citation, Study("rct"), mentions, said, results=results)
        options = Options(seeds=(said[0].object.concept.id,), view=view)
        summary = summarize(Corpus([paper], vocabulary), options)
        return {
            answer.concept.name: [detail.text for detail in details_of(answer, view)]
            for answer in (*summary.answers, *summary.unsupported)
        }

    return read


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Amiodarone raised the plasma levels of warfarin.", "higher level"),
        ("Warfarin clearance was reduced by amiodarone.", "slower clearance"),
        ("The INR rose when warfarin users began amiodarone.", "higher INR"),
        ("Amiodarone potentiated the effect of warfarin.", "stronger effect"),
        ("Amiodarone lowered the absorption of digoxin and warfarin.", "less absorbed"),
        (
            "With amiodarone, warfarin levels rose and the clearance of warfarin was reduced.",
            "higher level, slower clearance",
        ),
        ("Amiodarone interacts with warfarin. Warfarin AUC doubled on amiodarone.", "higher level"),
        ("Amiodarone interacts with warfarin.", None),
        ("Stopping amiodarone lowered the level of warfarin.", None),
        ("Warfarin levels rose with fluoxetine, while amiodarone did the opposite.", None),
        ("Amiodarone did not raise the levels of warfarin.", None),
    ],
)
def test_an_interaction_has_its_direction(details, text, said):
    found = details("interactions", text, ("amiodarone", "INTERACTS_WITH", "warfarin"))
    assert found == {"Amiodarone": [f"Warfarin: {said} with Amiodarone"] if said else []}


def test_a_study_that_found_no_interaction_says_so(details):
    claim = "atenolol", "INTERACTS_WITH", "warfarin"
    found = details("interactions", "Atenolol left warfarin alone.", claim, negated=True)
    assert found == {"Atenolol": ["No interaction found"]}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Its sensitivity was 91% and specificity 70%.", "sensitivity 91%, specificity 70%"),
        ("It had 91% sensitivity and 70% specificity.", "sensitivity 91%, specificity 70%"),
        (
            "Sensitivity, accuracy and specificity were 0·91, 0·8 and 0·70, respectively.",
            "sensitivity 0.91, specificity 0.70",
        ),
        (
            "Sensitivity was 91% (95% CI 85-96) and the area under the curve (AUC) 0.88.",
            "sensitivity 91%, AUC 0.88",
        ),
        ("The positive likelihood ratio was 6.2, and the NLR was 0.2.", "LR+ 6.2, LR− 0.2"),
        ("Positive and negative likelihood ratios were 6.2 and 0.2.", "LR+ 6.2, LR− 0.2"),
        ("Sensitivity ranged from 60% to 91%.", "sensitivity 60%–91%"),
        ("Sensitivity was 91% in men and 70% in women.", ""),
        ("Sensitivity was 91% at first; later, sensitivity was 70%.", ""),
        ("They had 0.91, 0.80 and 0.70 sensitivity.", ""),
        ("At 95% specificity it did well.", ""),
        ("Sensitivity was high.", ""),
    ],
)
def test_a_measure_of_accuracy_is_given_only_with_its_one_value(text, found):
    assert ", ".join(map(" ".join, measures(text).items())) == found


def test_accuracy_is_not_taken_from_another_test(details):
    text = (
        "Mammography detects breast cancer. MRI had a sensitivity of 95%. "
        "Mammography had a sensitivity of 60%."
    )
    found = details("diagnosis", text, ("mammography", "DIAGNOSES", "breast cancer"))
    assert found == {"Mammography": ["sensitivity 60%"]}


@pytest.mark.parametrize(
    ("text", "smoking", "obesity"),
    [
        (
            "Smoking (OR 2.10, 95% CI 1.50-2.95) and obesity (1.4, 1.1-1.9) led to stroke.",
            ["OR 2.10 (1.50–2.95)"],
            ["OR 1.4 (1.1–1.9)"],
        ),
        (
            "The HR of stroke was 2.1 (1.5-2.9) for smoking and 1.4 (1.1-1.9) for obesity.",
            ["HR 2.1 (1.5–2.9)"],
            ["HR 1.4 (1.1–1.9)"],
        ),
        ("Smoking and obesity led to stroke (OR 2.1, 1.5-2.9; OR 1.4, 1.1-1.9).", [], []),
    ],
)
def test_each_risk_factor_has_its_own_estimate(details, text, smoking, obesity):
    claims = [(factor, "PREDISPOSES", "stroke") for factor in ("smoking", "obesity")]
    assert details("risk-factors", text, *claims) == {"Smoking": smoking, "Obesity": obesity}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("BRCA1 185delAG is linked to breast cancer.", "185delAG"),
        (
            "BRCA1 is linked to breast cancer. BRCA1 rs1234 had an OR of 3.1 (95% CI 2.0-4.8).",
            "rs1234: OR 3.1 (2.0–4.8)",
        ),
        ("TP53 rs9999 and BRCA1 rs1234 are linked to breast cancer.", "rs1234"),
        ("Both rs1234 in BRCA1 and rs9999 in TP53 are linked to breast cancer.", "rs1234"),
        ("Variant rs9999 and two in BRCA1 (rs1234), not TP53, lead to breast cancer.", "rs1234"),
        ("BRCA1 rs1234 is linked to breast cancer with ZORVε4.", "rs1234"),
    ],
)
def test_a_gene_has_its_own_variants(details, text, said):
    found = details("genetics", text, ("BRCA1", "ASSOCIATED_WITH", "breast cancer"))
    assert found == {"BRCA1": [said]}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Carriers of CYP2C19*2 had a reduced response.", "CYP2C19*2: less response"),
        (
            "The AUC was higher in poor metabolizers than in extensive metabolizers.",
            "CYP2C19 poor metabolizers: higher level",
        ),
        ("The AUC was higher in PMs than in EMs.", "CYP2C19 PMs: higher level"),
        (
            "On fluoxetine, alone or with digoxin, its level was higher in poor metabolizers.",
            "CYP2C19 poor metabolizers: higher level",
        ),
        ("Response was not lower in carriers of CYP2C19*2.", None),
        ("Non-carriers of CYP2C19*2 had a better response.", None),
        ("The CYP2C19 polymorphism lowered the response.", None),
    ],
)
def test_a_genotype_changes_the_response_to_the_papers_drug(details, text, said):
    found = details("pharmacogenomics", text, title="CYP2C19 genotype and fluoxetine.")
    assert found == ({"CYP2C19": [said]} if said else {})


@pytest.mark.parametrize(
    ("text", "arms", "said"),
    [
        ("Digoxin caused nausea (12%).", None, "12% of those treated"),
        ("Digoxin caused nausea.", ("digoxin", "placebo"), "12% v 4% with placebo"),
        ("Digoxin caused nausea.", ("captopril", "digoxin"), "4% v 12% with captopril"),
    ],
)
def test_a_harm_has_the_blamed_arms_rate_first(details, text, arms, said):
    result = arms and dict(zip(("intervention", "comparator"), arms, strict=True))
    result = result and result | {"outcome": "nausea", "rates": (12, 4)}
    found = details("adverse-effects", text, ("digoxin", "CAUSES", "nausea"), result=result)
    assert found == {"Digoxin": [said]}


def test_a_phenotype_is_of_the_gene_that_it_was_defined_by(details):
    text = (
        "The AUC of fluoxetine was higher in PMs than in EMs. "
        "Four were poor metabolizers (PMs) for CYP2C19. All were EMs for CYP2D6."
    )
    assert details("pharmacogenomics", text) == {"CYP2C19": ["CYP2C19 PMs: higher level"]}
