"""How a paper is shown, given how it was appraised. The readings are given, not extracted."""

from dataclasses import replace

import lxml.html
import pytest
from django.template.loader import render_to_string

from semmed import exports
from semmed.web import evidence, picture, standalone
from summarizer.records import (
    PRESUMED,
    UNCLEAR,
    Concept,
    Mention,
    Options,
    Paper,
    Predication,
    Sentence,
    Study,
)
from summarizer.summary import Corpus, summarize
from tests.web.literature import DIGOXIN, ENALAPRIL, HYPERTENSION, paper

SAID = "It lowered hypertension."


@pytest.fixture
def appraised(db, vocabulary):
    def make(number, drug=ENALAPRIL, kind="", **reading):
        citation = paper(number, SAID)
        sentence = Sentence(SAID, citation.text.index(SAID), "conclusions")
        treatment = Mention(vocabulary.concept(drug), sentence.end, sentence.end)
        condition = Mention(vocabulary.concept(HYPERTENSION), sentence.end - 13, sentence.end - 1)
        said = Predication(treatment, "TREATS", condition, sentence, **reading)
        return Paper(citation, Study("rct"), (treatment, condition), (said,), kind=kind)

    return make


@pytest.fixture
def summary(appraised, vocabulary):
    papers = [
        appraised(1),
        appraised(2, kind="preprint"),
        appraised(3, certainty="hedged", qualifier=UNCLEAR),
        appraised(4, certainty="question", kind="protocol"),
        appraised(5, certainty="question", qualifier=PRESUMED),
        appraised(6, DIGOXIN, certainty="hedged", qualifier=UNCLEAR),
    ]
    return summarize(Corpus(papers, vocabulary), Options(seeds=(HYPERTENSION,)))


def words(element):
    return " ".join(element.text_content().split())


def test_papers_that_take_no_side_say_why(summary):
    parts = evidence.select(summary, f"node:{ENALAPRIL}").parts
    assert {
        part.label: [card.paper.citation.pmid[-1] for card in part.cards] for part in parts
    } == {
        "For": ["1", "2"],
        "Unclear": ["3"],
        "Only studied": ["4"],
        "Taken for granted": ["5"],
    }


def test_an_unsure_reading_is_drawn_as_unclear(summary):
    labels = {edge["from"]: edge["label"] for edge in picture.picture(summary)["edges"]}
    assert labels[f"node:{DIGOXIN}"] == "treats? unclear"


def test_the_file_badges_papers_and_says_what_a_sentence_does_not_name(summary):
    page = lxml.html.fromstring(exports.render(summary, "html"))
    cards = page.xpath(f"//*[@data-key='node:{ENALAPRIL}']/article")
    badges = [card.xpath("string(.//*[contains(@class, 'badge')])") for card in cards]
    assert badges == ["", "Preprint", "", "Protocol: not counted", ""]
    assert cards[0].xpath(".//mark/text()") == ["hypertension"]
    assert "The paper names Enalapril elsewhere" in words(cards[0])
    assert "Enalapril treats Hypertension (unclear)" in words(cards[2])
    assert "Enalapril treats Hypertension (taken for granted)" in words(cards[4])


def test_print_shows_an_unclear_sentence_as_such(summary, rf):
    html = render_to_string("web/print.html", standalone.report(summary, []), rf.get("/"))
    [row] = lxml.html.fromstring(html).xpath("//tr[contains(th, 'Digoxin')]")
    assert f"Unclear {SAID}" in words(row)
    assert "The paper names Digoxin elsewhere" in words(row)


def test_a_treatment_that_the_vocabulary_lacks_is_marked_and_opens(appraised, vocabulary):
    known = appraised(1)
    [said] = known.predications
    subject = said.subject._replace(concept=Concept("TEXT:wren-101", "WREN-101", "phsu"))
    corpus = Corpus([replace(known, predications=(said._replace(subject=subject),))], vocabulary)
    summary = summarize(corpus, Options(seeds=(HYPERTENSION,)))
    chosen = evidence.select(summary, "node:TEXT:wren-101")
    assert (chosen.title, chosen.records) == ("WREN-101 treats Hypertension", [])
    assert "Not in the vocabulary" in [badge.label for badge in chosen.badges]
    assert "Not in the vocabulary" in exports.render(summary, "html")
