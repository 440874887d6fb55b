"""What a clinician would look at first, on the vocabulary that `semmed setup` installs."""

import pytest

from summarizer.linking.linker import Linker
from summarizer.tables import read_table
from summarizer.vocabulary.draft import TABLES

pytestmark = pytest.mark.real_vocabulary


@pytest.fixture(scope="module")
def read(real_vocabulary):
    linker = Linker(real_vocabulary)
    return lambda text: [mention.concept.name for mention in linker.link(text)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("calcium antagonists", "Calcium Channel Blockers"),
        ("β-blockade", "Adrenergic beta-Antagonists"),
        ("angiotensin II receptor blockers", "Angiotensin Receptor Antagonists"),
        ("GLP-1 RAs", "Glucagon-Like Peptide-1 Receptor Agonists"),
        ("quetiapine", "Quetiapine Fumarate"),
        ("sodium valproate", "Valproic Acid"),
        ("diclofenac potassium", "Diclofenac"),
        ("candesartan cilexetil", "Candesartan"),
        ("Ozempic", "Semaglutide"),
        ("insulin", "Insulin"),
        ("congestive heart failure", "Heart Failure"),
        ("breast carcinoma", "Breast Neoplasms"),
        ("renal toxicity", "Kidney Diseases"),
        ("cerebral infarction", "Cerebral Infarction"),
        ("gastro-oesophageal reflux", "Gastroesophageal Reflux"),
        ("venous thrombo-embolism", "Venous Thromboembolism"),
        ("reduced systolic blood pressure", "Blood Pressure"),
        ("increased bone mineral density", "Bone Density"),
        ("hemorrhagic complications", "Hemorrhage"),
        ("depressive symptoms", "Depression"),
        ("low birth weight", "Low Birth Weight"),
        ("dextran", "Dextrans"),
        ("HbA1c", "Glycated Hemoglobin"),
        ("aerobic exercise", "Exercise"),
        ("COL3A1", "COL3A1"),
    ],
)
def test_an_everyday_name(read, text, name):
    assert read(text) == [name]


def test_a_raised_measurement_is_no_disease(read):
    assert read("increased plasma renin activity") == ["Plasma", "Renin"]


@pytest.mark.parametrize(
    "text", ["It was so at 10 weeks", "may lead to", "luminal", "Part 1", "HR 0.8, 95% CI", "rose"]
)
def test_everyday_words_name_nothing(read, text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("MS with optic neuritis, on natalizumab", "Multiple Sclerosis"),
        ("MS after liquid chromatography of peptides", "Mass Spectrometry"),
    ],
)
def test_context_decides_an_undefined_abbreviation(read, text, name):
    assert read(text)[0] == name


def test_a_doubtful_abbreviation_needs_support(read):
    assert read("MS") == []


@pytest.mark.parametrize(
    ("drug", "label"),
    [
        ("losartan", "Angiotensin receptor blockers"),
        ("atenolol", "Beta blockers"),
        ("aripiprazole", "Antipsychotics"),
        ("omeprazole", "Proton pump inhibitors"),
        ("empagliflozin", "SGLT2 inhibitors"),
        ("atogepant", "CGRP antagonists and antibodies"),
        ("aspirin", "Antiplatelet drugs"),
        ("vinblastine", "Anticancer drugs"),
    ],
)
def test_drug_classes(real_vocabulary, drug, label):
    concept = real_vocabulary.lookup(drug)[0]
    assert concept.type == "phsu"
    assert real_vocabulary.label(real_vocabulary.drug_class(concept.id).id) == label


@pytest.mark.parametrize("name", ["cholesterol", "glucose", "histidine", "fibronectin"])
def test_the_bodys_substances_are_not_drugs(real_vocabulary, name):
    concept = real_vocabulary.lookup(name)[0]
    assert concept.type != "phsu"
    assert real_vocabulary.drug_class(concept.id) is None


def test_completion_starts_with_the_common_condition(real_vocabulary):
    assert real_vocabulary.complete("diab", 3)[0].name == "Diabetes Mellitus"


def test_every_table_row_names_a_concept(real_vocabulary):
    paths = [TABLES / "drug_classes.tsv", TABLES / "vague.tsv", *TABLES.glob("synonyms/*.tsv")]
    rows = [row for path in paths for row in read_table(path)]
    assert rows
    assert not [
        row["name"]
        for row in rows
        if not (
            real_vocabulary.concept(row["id"]) if row["id"] else real_vocabulary.lookup(row["name"])
        )
    ]


@pytest.mark.parametrize("name", ["α-SMA", "alpha-SMA", "alpha SMA", "α‐SMA", "β-MHC"])
def test_a_greek_letter_makes_a_symbol_another_name(read, name):
    found = read(f"Pirfenidone reduced {name} expression, and {name[-3:]} protein fell.")
    assert not {"SMN1", "HLA-C", "Muscular Atrophy, Spinal"} & set(found)


def test_a_letter_that_ends_one_symbol_leaves_the_next_alone(read):
    assert read("TNF-α BRAF")[-1] == read("BRAF")[0]


def test_decomposed_accents_link_as_composed_ones_do(read):
    assert read("Me\u0301nie\u0300re disease") == read("Ménière disease") == ["Meniere Disease"]


def test_a_precursor_is_not_its_product(read):
    assert list(read("amyloid precursor protein")) == ["Amyloid beta-Protein Precursor"]
