"""Withdrawals and warnings, in the list, the graph and every export."""

import re

import pytest

from semmed import exports
from semmed.web.harms import badges_of
from semmed.web.listing import rows
from semmed.web.picture import picture
from semmed.web.shelves import shelves
from summarizer.export.summary_json import summary_to_dict

# The table of results has no row for an answer that has no result.
BY_ANSWER = [name for name in exports.FORMATS if name != "results"]


def test_a_listed_drug_is_withdrawn_whatever_its_papers_say(papers):
    papers.add("Troglitazone/phsu TREATS type 2 diabetes", times=3)
    summary = papers.summary("type 2 diabetes")
    assert "withdrawn" in summary.answers[0].flags
    assert "Troglitazone (withdrawn)" in [node["label"] for node in picture(summary)["nodes"]]


def test_one_withdrawn_form_does_not_withdraw_the_drug(papers):
    papers.add("Ondansetron/phsu TREATS nausea", times=3)
    summary = papers.summary("nausea")
    [badge] = badges_of(summary.answers[0])
    assert (badge.flag, badge.label) == ("form-withdrawn", "Some forms withdrawn")
    assert "intravenous, single dose above 16 mg" in badge.description
    assert "Ondansetron" in [node["label"] for node in picture(summary)["nodes"]]


@pytest.mark.parametrize("seed", ["type 2 diabetes", "Troglitazone"])
@pytest.mark.parametrize("format", BY_ANSWER)
def test_every_export_tells_of_a_withdrawal(papers, format, seed):
    papers.add("Troglitazone/phsu TREATS type 2 diabetes", times=3)
    summary = papers.summary(seed)
    # The text format leaves a summary's own warnings to standard error.
    apart = " ".join(summary.warnings) if format == "text" else ""
    assert "21 CFR 216.24" in exports.render(summary, format) + apart


@pytest.fixture
def contraindicated(papers):
    papers.add("Sumatriptan TREATS migraine", times=3)
    papers.add("Sumatriptan NEG_TREATS angina #contraindicated")
    return papers.summary("migraine")


@pytest.mark.parametrize("format", BY_ANSWER)
def test_every_export_tells_of_a_contraindication(contraindicated, format):
    text = exports.render(contraindicated, format)
    assert re.search("[Cc]ontraindicated in:? Angina Pectoris", text)
    assert "TREATS Angina Pectoris (against)" not in text


def test_in_json_a_contraindication_is_no_failed_treatment(contraindicated):
    [harm] = summary_to_dict(contraindicated)["answers"][0]["harms"]
    assert (harm["predicate"], harm["for"], harm["against"]) == ("CONTRAINDICATED_IN", ["1003"], [])


def test_an_interaction_that_was_not_found_has_not_failed(papers):
    papers.add("Atenolol NEG_INTERACTS_WITH Warfarin", times=2)
    [answer] = papers.summary("Warfarin", view="interactions").unsupported
    assert [badge.label for badge in badges_of(answer)] == ["None found"]


def test_a_disputed_harm_stays_on_the_list(papers):
    papers.add("Digoxin CAUSES Stroke")
    papers.add("Digoxin NEG_CAUSES Stroke")
    [answer] = papers.summary("Digoxin", view="adverse-effects").answers
    assert answer.flags == ("contested",)


def test_a_contraindication_in_another_condition_is_marked_in_the_list(contraindicated):
    [badge] = badges_of(contraindicated.answers[0])
    assert badge.label == "Contraindicated in Angina Pectoris"
    assert badge.shows


def test_a_drugs_harm_is_not_listed_as_what_it_treats(papers):
    papers.add("Sumatriptan TREATS migraine", times=3)
    papers.add("Sumatriptan CAUSES migraine")
    papers.add("Sumatriptan TREATS nausea")
    papers.add("Sumatriptan CAUSES nausea", times=2)
    summary = papers.summary("Sumatriptan")
    assert [a.concept.name for a in (*summary.answers, *summary.unsupported)] == [
        "Migraine Disorders"
    ]


@pytest.mark.parametrize("seed", ["Sumatriptan", "angina"])
def test_a_contraindication_is_shelved_apart_from_failed_trials(papers, seed):
    papers.add("Sumatriptan NEG_TREATS angina #contraindicated")
    summary = papers.summary(seed)
    [shelf] = shelves(rows(summary.unsupported, summary), summary.view)
    assert shelf.title == "Advised against"
    assert shelf.rows[0].warnings
    assert [edge["label"] for edge in picture(summary)["edges"]] == ["contraindicated in"]
    for format in BY_ANSWER:
        assert re.search("[Cc]ontraindicated in:? Angina", exports.render(summary, format)), format
