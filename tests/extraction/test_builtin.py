import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.extraction import builtin, ratios
from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.extraction.grammar.lexicon import TABLES, WORDS
from summarizer.extraction.rules import RULES
from summarizer.records import Citation, Section
from summarizer.tables import read_table
from tests.invented import build_vocabulary

DRUGS = ["aspirin", "warfarin", "heparin", "enalapril", "atenolol"]
TRIAL = Citation(
    "1",
    "Enalapril in heart failure.",
    (
        Section("AIM", "To learn whether enalapril prevents stroke."),
        Section("RESULTS", "Enalapril reduced mortality. It caused cough. Aspirin relieved pain."),
    ),
)


def read(extractor, text):
    (extraction,) = extractor.extract([Citation("1", abstract=(Section("", text),))])
    assert not extraction.error
    return extraction.predications


def test_offsets_index_the_text(extractor):
    (extraction,) = extractor.extract([TRIAL])
    assert len(extraction.predications) >= 4
    for p in extraction.predications:
        assert TRIAL.text[p.sentence.start : p.sentence.end] == p.sentence.text
        for mention in (p.subject, p.object):
            assert mention in extraction.mentions
            assert p.sentence.start <= mention.start < mention.end <= p.sentence.end


def test_a_statement_is_surer_than_an_inference(extractor):
    def confidence(text):
        found = read(extractor, text)
        return max(p.confidence for p in found if p.object.concept.name == "Asthma")

    stated = confidence("Budesonide is effective in the treatment of asthma.")
    assert 1 >= stated > confidence("Budesonide in children with asthma.")


def test_a_sentence_does_not_make_one_disorder_both_a_harm_and_an_indication(extractor):
    text = "Patients with seizures were given codeine; codeine-induced seizures followed."
    assert {p.predicate for p in read(extractor, text)} & {"CAUSES", "TREATS"} == {"CAUSES"}


def test_a_thing_said_twice_is_one_predication(extractor):
    assert len(read(extractor, "Aspirin 75 mg and aspirin 300 mg prevented stroke.")) == 1


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n ",
        "(((((",
        "阿司匹林可以预防中风。",
        "Die Behandlung war nicht wirksam.",
        "aspirin treats pain and " * 12_500,
        ", ".join(DRUGS * 100) + " prevent stroke.",
    ],
    ids=["empty", "blank", "brackets", "chinese", "german", "endless sentence", "500 drugs"],
)
def test_odd_text_gives_nothing(extractor, text):
    assert read(extractor, text) == []


def test_every_member_of_a_long_list_is_read(extractor):
    drugs = [*DRUGS, "captopril", "lisinopril", "losartan", "metoprolol", "propranolol"]
    drugs += ["amlodipine", "nifedipine", "furosemide", "simvastatin", "atorvastatin"]
    found = read(extractor, f"{', '.join(drugs[:-1])} and {drugs[-1]} prevent stroke.")
    assert [p.subject.concept.name.lower() for p in found] == drugs


PIECES = [*sorted(WORDS)[::7], *DRUGS * 30, *["stroke", "asthma", "patients", "liver"] * 30]
PIECES += [*"()[],;:.-/?\0\ue000İ", "-induced", "12", "not", "and"] * 20


@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from([" ", ""]))
def test_any_jumble_of_words_is_read_without_error(extractor, pieces, gap):
    for p in read(extractor, gap.join(pieces)):
        assert p.subject.concept != p.object.concept


def test_a_failure_costs_one_citation(extractor, monkeypatch):
    propose = builtin.proposals

    def fail_on_first(citation, *rest):
        if citation.pmid == "0":
            raise ValueError("broken")
        return propose(citation, *rest)

    monkeypatch.setattr(builtin, "proposals", fail_on_first)
    failed, whole = extractor.extract([Citation("0", "Aspirin"), TRIAL])
    assert failed.error == "ValueError: broken"
    assert whole.predications


def test_version_covers_vocabulary_and_disambiguation(extractor, vocabulary):
    others = BuiltinExtractor(vocabulary), BuiltinExtractor(vocabulary, wsd="none")
    assert len({extractor.version, *(other.version for other in others)}) == 3


def test_output_does_not_depend_on_hash_order(tmp_path):
    build_vocabulary(tmp_path)
    program = f"""
import json, pathlib
from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.records import Citation, Section
from summarizer.vocabulary import Vocabulary
extractor = BuiltinExtractor(Vocabulary.open(pathlib.Path({str(tmp_path)!r})))
print(json.dumps([extractor.version, next(extractor.extract([{TRIAL!r}])).predications]))
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second
    assert json.loads(first)[1]


def test_rules_cover_every_predicate_and_have_distinct_names():
    predicates = {p for rule in RULES for p in rule.predicates}
    names = [row["name"] for row in read_table(TABLES / "rules.tsv")]
    assert len(predicates) == 30
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("text", "direction"),
    [
        ("(hazard ratio, 0.74; 95% confidence interval [CI], 0.65 to 0.85)", "lower"),
        ("(OR 2·10, 95% CI 1·20–3·70)", "higher"),
        ("(RR = 0.96 [0.78-1.2])", "either"),
        ("(HR 0.7, 95% CI 0.6-0.9) and (HR 1.4, 95% CI 1.1-1.9)", ""),
        ("(relative risk reduction 0.20, 95% CI 0.10-0.30)", ""),
        ("(HR 0.7; p = 0.01)", ""),
    ],
)
def test_ratio_direction(text, direction):
    assert ratios.direction(text) == direction
