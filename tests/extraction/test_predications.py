from pathlib import Path

import pytest

from summarizer.records import Citation, Section
from summarizer.tables import read_table

CLINICAL = {
    *("TREATS", "PREVENTS", "CAUSES", "PREDISPOSES", "DIAGNOSES", "INTERACTS_WITH"),
    *("COMPARED_WITH", "HIGHER_THAN", "LOWER_THAN", "SAME_AS"),
}
PEOPLE = {"podg", "popg", "aggp"}
MOODS = {"asserted": "", "hedged": "~", "question": "?"}


def readings(extractor, citation, wanted=lambda predication: True):
    (extraction,) = extractor.extract([citation])
    assert not extraction.error
    text = citation.text
    return {
        " ".join(
            [
                text[p.subject.start : p.subject.end].lower(),
                "!" * p.negated + p.predicate + MOODS[p.certainty],
                text[p.object.start : p.object.end].lower(),
                *p.qualifier.split(),
            ]
        )
        for p in filter(wanted, extraction.predications)
    }


def is_clinical(predication):
    return predication.predicate in CLINICAL and predication.object.concept.type not in PEOPLE


def abstract(text, label=""):
    return Citation("1", abstract=(Section(label, text),))


@pytest.mark.parametrize(
    "row", read_table(Path(__file__).with_name("statements.tsv")), ids=lambda row: row["text"]
)
def test_clinical_statement(extractor, row):
    found = readings(extractor, abstract(row["text"]), is_clinical)
    assert set(map(str.lower, found)) == set(filter(None, row["reading"].lower().split("; ")))


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("Renal failure complicated heart failure.", "renal failure COMPLICATES heart failure"),
        ("BRCA1 is associated with breast cancer.", "brca1 ASSOCIATED_WITH breast cancer"),
        ("Depression in epilepsy is common.", "depression COEXISTS_WITH epilepsy"),
        ("Edema is a manifestation of heart failure.", "edema MANIFESTATION_OF heart failure"),
        ("Calcium regulates apoptosis.", "calcium AFFECTS apoptosis"),
        ("Cisplatin enhanced apoptosis.", "cisplatin AUGMENTS apoptosis"),
        ("Apoptosis was blocked by insulin.", "insulin DISRUPTS apoptosis"),
        ("Atenolol inhibits renin.", "atenolol INHIBITS renin"),
        ("Furosemide stimulates the release of renin.", "furosemide STIMULATES renin"),
        ("Codeine is converted to morphine.", "codeine CONVERTS_TO morphine"),
        ("Interferon is secreted by macrophages.", "macrophages PRODUCES interferon"),
        ("We did coronary artery bypass using stents.", "coronary artery bypass USES stents"),
        ("Appendectomy by laparoscopy is quick.", "laparoscopy METHOD_OF appendectomy"),
        ("The children received heparin.", "heparin ADMINISTERED_TO children"),
        ("We studied women with asthma.", "asthma PROCESS_OF women"),
        ("The elderly are at risk of pneumonia.", "pneumonia OCCURS_IN elderly"),
        ("Thrombosis of the kidney is rare.", "kidney LOCATION_OF thrombosis"),
        ("The rat liver is small.", "liver PART_OF rat"),
        ("Nausea preceded the seizures.", "nausea PRECEDES seizures"),
        ("Statins such as simvastatin are cheap.", "simvastatin ISA statins"),
        ("Enalapril, an ACE inhibitor, is cheap.", "enalapril ISA ace inhibitor"),
        ("The diuretic furosemide is cheap.", "furosemide ISA diuretic"),
        ("Carriers of CYP2C19 variants had less response to warfarin.", "cyp2c19 AFFECTS warfarin"),
        (
            "Germline mutations of BRCA1 account for many families with breast cancer.",
            "brca1 ASSOCIATED_WITH breast cancer",
        ),
        ("Atenolol did not inhibit renin.", "atenolol !INHIBITS renin"),
        ("We studied women without asthma.", "asthma !PROCESS_OF women"),
    ],
)
def test_other_predicate(extractor, text, reading):
    assert reading in readings(extractor, abstract(text))


@pytest.mark.parametrize(
    ("title", "reading"),
    [
        ("Enalapril in hypertension.", "enalapril TREATS hypertension"),
        ("A randomized trial of enalapril in hypertension.", "enalapril TREATS hypertension"),
        ("Prophylactic enalapril in migraine.", "enalapril PREVENTS migraine"),
        ("[Enalapril in hypertension (author's transl)].", "enalapril TREATS hypertension"),
        ("Effect of atenolol on the clearance of digoxin.", "atenolol INTERACTS_WITH? digoxin"),
        ("Lack of interaction between atenolol and digoxin.", "atenolol !INTERACTS_WITH digoxin"),
        ("Enalapril for migraine?", "enalapril TREATS? migraine"),
        ("Enalapril for migraine: a study protocol.", "enalapril TREATS? migraine"),
    ],
)
def test_title(extractor, title, reading):
    assert readings(extractor, Citation("1", title), is_clinical) == {reading}


@pytest.mark.parametrize(
    ("label", "mood"), [("OBJECTIVE", "?"), ("METHODS", "?"), ("RESULTS", ""), ("CONCLUSIONS", "")]
)
def test_section_sets_certainty(extractor, label, mood):
    citation = abstract("Children with asthma were treated with budesonide.", label)
    found = readings(extractor, citation)
    assert {f"budesonide TREATS{mood} asthma", "asthma PROCESS_OF children"} <= found
