"""PubMed format, RIS and PMIDs, as people have them."""

import pytest

from summarizer.errors import SemMedError
from summarizer.formats import BadRecord, BarePmid, Doubt
from summarizer.formats.citations.sections import split_sections
from summarizer.records import Heading
from tests.formats.samples import entries


def test_pubmed_format_gives_every_field():
    (c,) = entries(
        "PMID- 7\nDP  - 2001 Jan-Feb\nTI  - Gout in\n      larks.\nLID - S1 [pii]\n"
        "LID - 10.1/x [doi]\nAB  - AIMS: To see.\n      RESULTS: We saw.\nFAU - Lark, Ann\n"
        "AU  - Lark A\nPT  - Review\nJT  - Bird Notes\nRIN - Bird Notes 2002\n"
        "MH  - Gout/*therapy/etiology\nPMC - PMC12\n"
    )
    assert (c.pmid, c.year, c.doi, c.pmcid, c.retracted) == ("7", 2001, "10.1/x", "PMC12", True)
    assert (c.authors, c.journal, c.publication_types) == (("Lark A",), "Bird Notes", ("Review",))
    assert c.text == "Gout in larks. AIMS: To see. RESULTS: We saw."
    assert c.headings == (Heading("Gout", "", ("therapy", "etiology"), True),)


@pytest.mark.parametrize(
    "text",
    [
        "My search\n\nPMID- 7\nTI  - Gout in\n      larks.\n",
        "PMID- 7\nTI  - Gout in\nlarks.\n",
        "PMID-7\nTI - Gout in larks.\n",
        "PMID– 7\nTI\u00a0\u00a0–\u00a0Gout in larks.",
    ],
)
def test_pubmed_format_survives_an_editor(text):
    assert [(c.pmid, c.title) for c in entries(text)] == [("7", "Gout in larks.")]


def test_a_record_that_lost_its_pmid_does_not_join_the_one_before():
    first, second = entries("PMID- 7\nTI  - One.\n\nTI  - Two.\nAB  - Its own.\n")
    assert (first.text, second.text) == ("One.", "Two. Its own.")
    assert second.pmid.startswith("local-")


def test_a_bad_pmid_is_placed_and_the_rest_are_kept():
    bad, kept = entries("\nPMID- seven\nTI  - One.\n\nPMID- 8\nTI  - Two.\n")
    assert (bad, kept.pmid) == (BadRecord(2, "'seven' is not a PMID"), "8")


def test_a_short_record_that_stops_in_mid_line_is_doubted():
    assert isinstance(entries("PMID- 7\nTI  - One.\nAB  - It did no")[0], Doubt)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (
            "AIMS: One. WHAT WE SAW: Two. CONCLUSIONS: Three.",
            ["AIMS", "WHAT WE SAW", "CONCLUSIONS"],
        ),
        ("First. Materials and methods: Two.", ["", "Materials and methods"]),
        ("HIV: a history. The results were these: none.", [""]),
    ],
)
def test_labels_are_told_from_other_colons(text, labels):
    assert [section.label for section in split_sections(text)] == labels


def ris_record(fields):
    (entry,) = entries(f"TY  - JOUR\nTI  - Gout.\n{fields}\nER  -\n")
    return entry


@pytest.mark.parametrize(
    "fields",
    [
        "DB  - Embase\nDB  - Medline\nU2  - L2020\nC5  - 123456",
        "AN  - CN-001\nC3  -  EMBASE 777,PUBMED 123456",
        "DB  - Scopus\nC2  - 123456",
        "DP  - NLM\nAN  - 123456",
        "AN  - MEDLINE:123456",
        "UR  - https://pubmed.ncbi.nlm.nih.gov/123456/",
        "N1  - PMID: 123456",
    ],
)
def test_ris_finds_the_pmid_where_each_database_puts_it(fields):
    assert ris_record(fields).pmid == "123456"


@pytest.mark.parametrize(
    "fields", ["ID  - 12", "DB  - CINAHL\nAN  - 104567", "N1  - Comment on PMID: 123456"]
)
def test_ris_takes_no_other_number_for_a_pmid(fields):
    assert ris_record(fields).pmid.startswith("local-")


def test_an_id_of_its_own_follows_the_doi_or_else_the_title_and_year():
    plain, linked = ris_record("DO  - 10.1000/A"), ris_record("DO  - https://doi.org/10.1000/a")
    assert plain.pmid == linked.pmid != ris_record("DO  - 10.1000/b").pmid
    assert ris_record("PY  - 2001").pmid != ris_record("PY  - 2002").pmid


def test_records_that_share_a_doi_or_a_title_stay_apart():
    text = "".join(
        f"TY  - JOUR\nTI  - {title}\nAB  - {abstract}\nDO  - {doi}\nER  -\n"
        for title, abstract, doi in [
            ("Gout", "", "10.1000/meeting"),
            ("Larks", "", "10.1000/meeting"),
            ("Editorial", "On gout.", ""),
            ("Editorial", "On larks.", ""),
        ]
    )
    assert len({citation.pmid for citation in entries(text)}) == 4


def test_ris_reads_banners_old_tags_and_wrapped_lines():
    (c,) = entries(
        "Record #1 of 1\nProvider: Lark\n\nTY  -  JOUR\nT1  -  Gout\nA1  -  Lark, A\n"
        "Y1  -  2011/03//\nN2  -  HbA<inf>1c</inf> fell\nby P<0.05.\nER  -  \n"
    )
    assert (c.text, c.year, c.authors) == ("Gout HbA1c fell by P<0.05.", 2011, ("Lark, A",))


def test_an_unclosed_ris_record_is_placed_and_the_next_is_kept():
    bad, kept = entries("TY  - JOUR\nTI  - One\nTY  - JOUR\nTI  - Two\nER  -\n")
    assert (bad, kept.title) == (BadRecord(1, "the record has no closing ER line"), "Two")


@pytest.mark.parametrize(
    "text",
    [
        "123456\n\n7654321",
        "PMID\n123456\n7654321\n",
        "123456, 7654321;\n",
        '"123456"\n7654321.0\n',
        "PMID: 123456\nhttps://pubmed.ncbi.nlm.nih.gov/7654321/\n",
        'PMID,Title\n"123456","Gout,\n2001"\n"7654321","Larks"\n',
        "My search;\n\nTitle;PubMed ID\nGout 2001;123456\n;\nLarks;7654321\n",
        "pmid\tyear\n123456\t2001\n7654321\t2002\n",
    ],
)
def test_pmids_are_read_however_they_were_saved(text):
    assert [entry.pmid for entry in entries(text)] == ["123456", "7654321"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Searched 12 May 2024", "not a PMID"),
        ("30,922,926", "grouped digits"),
        ("30922926,2001", "table's row"),
        ("3.09229E+07", "not a PMID"),
        ("PMC123456", "not a PMID"),
    ],
)
def test_other_numbers_are_never_taken_for_pmids(line, cause):
    bad, *kept = entries(f"{line}\n123456\n7654321\n")
    assert cause in bad.reason
    assert kept == [BarePmid("123456", 2), BarePmid("7654321", 3)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n \n", "empty"),
        ("Dear Ann,\nsee you at\n12\nfor lunch.\n", "not recognised"),
        (b"PK\x03\x04\x14", "zip archive"),
        ("<!DOCTYPE html><html>", "web page"),
        ("<?xml version='1.0'?><eSearchResult>", "neither PubMed's nor SemRep's"),
        ("-- MySQL dump 10.13\n", "SQL dump"),
        ("1. Bird Notes. 2001.\n\nGout.\n\nPMID: 7\n", "Abstract text"),
        (",PREDICATION_ID,SENTENCE_ID,PMID\n0,1,1,7\n", "index column"),
        (b"PMID- 7\nTI  - Sj\x81gren\n", "not UTF-8"),
        ("PMID- 7\nTI  - Sjögren’".encode()[:-1], "cut off"),
        ("age,sbp,dbp\n54,120,80\n61,135,85\n", "no column of titles"),
        ("54;120;80\n61;135;85\n", "no column of titles"),
        ("age\n54\n61\n", "no column of titles"),
        ("record,visit,cost,code\n100231,200231,300231,400231\n", "no column of titles"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0", "Excel"),
        ('PMID,Title\n"7","Gout"\n"8","La', "cut off"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(SemMedError, match=f"^sample: .*{cause}"):
        entries(content)
