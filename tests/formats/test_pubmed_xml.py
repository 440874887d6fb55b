import io

import pytest

from summarizer.errors import SemMedError
from summarizer.formats import BadRecord, Deletion
from summarizer.formats.citations import pubmed_xml
from summarizer.records import Heading, Section
from tests.formats.samples import article, article_set, deletion, entries


def one(**parts):
    (citation,) = entries(article_set(article(7, **parts)))
    return citation


def test_inline_markup_goes_and_its_words_stay():
    title = "HbA<sub>1c</sub> at <i>P</i>&lt;0.05\n  and <b>&gt;</b> 3"
    assert one(title=title).title == "HbA1c at P<0.05 and > 3"


def test_a_formula_is_its_symbols_without_layout_or_tex():
    formula = (
        '<m:math xmlns:m="http://www.w3.org/1998/Math/MathML"> <m:msup>\n <m:mi>R</m:mi> '
        "<m:mn>2</m:mn> </m:msup><m:annotation>R^2</m:annotation></m:math>"
    )
    assert one(title=f"An {formula} of 0.7").title == "An R2 of 0.7"


def test_sections_keep_their_labels_and_lose_the_copyright():
    inside = (
        '<Abstract><AbstractText Label="UNLABELLED">First.</AbstractText>'
        '<AbstractText Label="WHAT WE SAW" NlmCategory="RESULTS">Second.</AbstractText>'
        "<CopyrightInformation>Ours.</CopyrightInformation></Abstract>"
    )
    citation = one(inside=inside)
    assert citation.abstract == (
        Section("", "First."),
        Section("WHAT WE SAW", "Second.", "RESULTS"),
    )
    assert citation.text == "A title. First. WHAT WE SAW: Second."


def test_a_free_text_date_gives_its_first_year():
    date = "<PubDate><MedlineDate>Winter 1998 Dec-1999 Jan</MedlineDate></PubDate>"
    assert one(inside=f"<Journal><JournalIssue>{date}</JournalIssue></Journal>").year == 1998


def test_an_empty_title_gives_way_to_the_vernacular_one():
    assert one(title="", inside="<VernacularTitle>Le titre.</VernacularTitle>").title == "Le titre."


@pytest.mark.parametrize(("language", "text"), [("eng", "A title. Other."), ("fre", "A title.")])
def test_another_abstract_stands_in_only_if_english(language, text):
    other = (
        f'<OtherAbstract Language="{language}"><AbstractText>Other.</AbstractText></OtherAbstract>'
    )
    assert one(after=other).text == text


@pytest.mark.parametrize(
    ("kind", "note", "retracted"),
    [
        ("D016441", "ErratumIn", True),
        ("D016428", "RetractionIn", True),
        ("D016440", "RetractionOf", False),
    ],
)
def test_a_retracted_paper_is_told_from_its_notice(kind, note, retracted):
    citation = one(
        inside=f'<PublicationTypeList><PublicationType UI="{kind}">x</PublicationType>'
        "</PublicationTypeList>",
        after=f'<CommentsCorrectionsList><CommentsCorrections RefType="{note}"><PMID>8</PMID>'
        "</CommentsCorrections></CommentsCorrectionsList>",
    )
    assert (citation.pmid, citation.retracted) == ("7", retracted)


def test_a_major_qualifier_makes_its_heading_major():
    headings = (
        '<MeshHeadingList><MeshHeading><DescriptorName UI="D1" MajorTopicYN="N">Gout'
        '</DescriptorName><QualifierName MajorTopicYN="Y">therapy</QualifierName></MeshHeading>'
        "</MeshHeadingList>"
    )
    assert one(after=headings).headings == (Heading("Gout", "D1", ("therapy",), True),)


def test_a_reference_does_not_lend_its_doi():
    ids = '<ArticleIdList><ArticleId IdType="doi">10.1/cited</ArticleId></ArticleIdList>'
    data = f"<PubmedData><ReferenceList><Reference>{ids}</Reference></ReferenceList></PubmedData>"
    record = article(7, inside='<ELocationID EIdType="doi">10.1/own</ELocationID>')
    (citation,) = entries(record.replace("</PubmedArticle>", data + "</PubmedArticle>"))
    assert citation.doi == "10.1/own"


def test_a_chapter_has_its_own_title_authors_and_latest_year():
    book = (
        "<PubmedBookArticle><BookDocument><PMID>9</PMID><Book><BookTitle>Gout Notes</BookTitle>"
        "<PubDate><Year>1993</Year></PubDate><AuthorList><Author><LastName>Editor</LastName>"
        "</Author></AuthorList></Book><ArticleTitle>Toes</ArticleTitle><AuthorList><Author>"
        "<LastName>Lark</LastName><Initials>AB</Initials></Author></AuthorList>"
        "<PublicationType>Review</PublicationType><DateRevised><Year>2024</Year></DateRevised>"
        "</BookDocument></PubmedBookArticle>"
    )
    (c,) = entries(article_set(book))
    assert (c.title, c.journal, c.year) == ("Toes", "Gout Notes", 2024)
    assert (c.authors, c.publication_types) == (("Lark AB",), ("Review",))


def test_a_bad_record_is_placed_and_the_rest_are_kept():
    first, bad, gone = entries(article_set(article(7, version=2), article("x"), deletion(8)))
    assert (first.version, bad, gone) == (2, BadRecord(4, "'x' is not a PMID"), Deletion("8", 1))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b" \n", "empty"),
        (b'{"error": "API rate limit exceeded"}', "damaged"),
        (b"<eFetchResult><ERROR>No</ERROR></eFetchResult>", "root is <eFetchResult>"),
        (b"<PubmedArticleSet><PubmedArticle>", "cut off"),
        (b"<PubmedArticleSet/><PubmedArticleSet/>", "damaged"),
    ],
)
def test_a_reply_that_is_not_whole_pubmed_xml_is_refused(body, cause):
    with pytest.raises(SemMedError, match=cause):
        list(pubmed_xml.parse(io.BytesIO(body)))
