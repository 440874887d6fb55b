"""Every format says alike that a paper was retracted, and where its trial is registered."""

import pytest

from summarizer.digest.reading import parse_article
from summarizer.formats import read_citations
from tests.formats.samples import entries

XML = (
    "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>7</PMID><Article>"
    "<ArticleTitle>{}</ArticleTitle>{}</Article></MedlineCitation></PubmedArticle>"
    "</PubmedArticleSet>"
)
LAYOUTS = [XML.format("{}", ""), "PMID- 7\nTI  - {}\n", "TY  - JOUR\nTI  - {}\nER  - \n"]


@pytest.fixture
def one(tmp_path):
    def read(text):
        (tmp_path / "file").write_text(text, encoding="utf-8")
        [citation] = read_citations(tmp_path / "file")
        return citation

    return read


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("title", "retracted"),
    [
        ("RETRACTED: Zorvex in divers.", True),
        ("WITHDRAWN: Zorvex in divers.", True),
        ("Retracted Article: Zorvex in divers.", True),
        ("[Retracted] Zorvex in divers.", True),
        ("Zorvex in divers (Retracted article. See vol. 3, pg. 9, 2020)", True),
        ("Withdrawn behaviour in divers: a survey.", False),
        ("Retracted eardrums: a survey.", False),
        ("Retraction Note: Zorvex in divers.", False),
    ],
)
def test_a_title_marks_a_retraction(one, layout, title, retracted):
    assert one(layout.format(title)).retracted is retracted


def test_semreps_output_and_articles_are_marked_too():
    (document,) = entries("SE|7||ti|1|text|21|50|RETRACTED: Zorvex in divers.\n")
    article = parse_article(b"RETRACTED: Zorvex in divers\n\nThe divers took it and slept well.")
    assert (document.citation.retracted, article.retracted) == (True, True)


def test_other_databases_types_take_pubmeds_words(one):
    citation = one("TY  - JOUR\nTI  - Zorvex\nM3  - Erratum; preprint; Data Paper\nER  - \n")
    assert citation.publication_types == ("Published Erratum", "Preprint", "Data Paper")


def test_only_trial_registries_give_registrations(one):
    banks = [("GENBANK", "AB123456"), ("ClinicalTrials.gov", "NCT09990001"), ("CTRI", "CTRI/20/1")]
    listed = "".join(
        f"<DataBank><DataBankName>{bank}</DataBankName><AccessionNumberList>"
        f"<AccessionNumber>{number}</AccessionNumber></AccessionNumberList></DataBank>"
        for bank, number in banks
    )
    xml = XML.format("Zorvex.", f"<DataBankList>{listed}</DataBankList>")
    tagged = "PMID- 7\nTI  - Zorvex.\n" + "".join(f"SI  - {b}/{n}\n" for b, n in banks)
    assert one(xml).registrations == one(tagged).registrations == ("NCT09990001", "CTRI/20/1")
