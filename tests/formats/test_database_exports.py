"""What databases and reference managers export, laid out as each of them does."""

import gzip
import unicodedata
from dataclasses import replace

import pytest

from summarizer.errors import SemMedError
from summarizer.files import opening
from summarizer.formats import BadRecord, BarePmid, Doubt
from summarizer.formats.citations.sections import split_sections
from summarizer.records import Citation, Heading
from tests.formats import samples
from tests.formats.samples import article, article_set, entries

PAPER = Citation(
    "88100123", "Sjögren’s in larks", split_sections("Dose: 16 ± 2 µg, ménière."), 2019
)
TEXT_WRITERS = [w for w in (samples.medline, *samples.EXPORTS) if w is not samples.endnote_xml]


def ris(fields):
    (entry,) = entries(f"TY  - JOUR\nTI  - Gout.\n{fields}\nER  -\n")
    return entry


@pytest.mark.parametrize(
    "abstract",
    [
        "AIMS: To see., METHODS: We looked (twice)., RESULTS: None., CONCLUSIONS: No.",
        "AIMS: To see, METHODS: We looked (twice), RESULTS: None, CONCLUSIONS: No.",
        "Aim(s): To see. Method(s): We looked (twice). Result(s): None. Conclusion(s): No.",
        "Aims:To see.Methods:We looked (twice).Results: None.Conclusions : No. © 2020 Quay Ltd.",
        "AIMS To see. METHODS We looked (twice). RESULTS None. CONCLUSIONS No.",
        "Aims To see. Methods We looked (twice). Results None. Conclusions No. Copyright © Quay.",
        "<h4>Aims</h4>To see.<h4>Methods</h4>We looked (twice).<jats:sec><jats:title>Results"
        '</jats:title><jats:p>None.</jats:p></jats:sec><AbstractText Label="CONCLUSIONS">No.',
    ],
)
def test_sections_are_found_however_they_were_joined(abstract):
    texts = [section.text for section in ris(f"AB  - {abstract}").abstract]
    assert texts == ["To see.", "We looked (twice).", "None.", "No."]


@pytest.mark.parametrize(
    "abstract",
    ["We tried two (i.e., Lark: a score).", "Patients 65 or over fell. P<0.05 and age >65 & more."],
)
def test_prose_is_left_as_it_is(abstract):
    assert ris(f"AB  - {abstract}").text == f"Gout. {abstract}"


@pytest.mark.parametrize(
    "fields",
    [
        "DB  - Ovid MEDLINE(R)\nID  - 88100123",
        "DB  - Medline\nC5  - 88100123\nID  - 41",
        "DB  - Ovid MEDLINE(R)\nL2  - http://ovidsp.ovid.com/x.cgi?T=JS&D=med9&NEWS=N&AN=88100123",
        "DB  - Embase\nAN  - 600100200\nPM  - 88100123 [https://example.org/?term=88100123]",
        "L3  - https://www.ncbi.nlm.nih.gov/pubmed/?term=88100123",
        "L2  - https://europepmc.org/article/MED/88100123",
        "UR  - https://example.org/1\nhttps://pubmed.ncbi.nlm.nih.gov/88100123/",
        "N1  - Place: England\nPMID: NLM88100123",
    ],
)
def test_the_pmid_is_found_where_each_export_puts_it(fields):
    assert ris(fields).pmid == "88100123"


@pytest.mark.parametrize(
    "fields",
    [
        "DB  - Medline\nID  - 41",
        "DB  - PubMed\nID  - 120345",
        "DB  - Embase\nDB  - Medline\nAN  - 600100200",
        "DB  - Embase\nL2  - http://ovidsp.ovid.com/x.cgi?T=JS&D=emed20&NEWS=N&AN=600100200",
        "L2  - https://pubmed.gov/88100123\nL2  - https://pubmed.gov/88100124",
    ],
)
def test_no_other_number_is_taken_for_it(fields):
    assert ris(fields).pmid.startswith("local-")


@pytest.mark.parametrize(
    "fields",
    [
        "L2  - http://dx.doi.org/10.5555/lark.1",
        "L3  - 10.5555/lark.1",
        "M3  - 10.5555/lark.1",
        "UR  - https://doi.org/10.5555%2Flark.1",
        "N1  - doi: 10.5555/lark.1.",
    ],
)
def test_the_doi_is_found_too(fields):
    assert (ris(fields).doi, ris(fields).publication_types) == ("10.5555/lark.1", ())


def test_endnotes_notes_give_pubmeds_types_and_retraction():
    c = ris(
        "DP  - NLM\nN1  - Lark, Ann\nRandomized Controlled Trial\nRetraction in: Quay Med. 2021"
    )
    assert (c.publication_types, c.retracted) == (("Randomized Controlled Trial",), True)


@pytest.mark.parametrize(
    ("header", "authors", "pmid"),
    [
        ("Title,Author Names,Publication Year,Abstract,Medline PMID", "Lark A., Quay B.", "7"),
        ("Title,Author(s),Year,Abstract,PubMed ID", "Lark, A; Quay, B", "PUBMED 7"),
        ("Title,Authors,Year,Abstract,PubMed ID", "Lark A.; Quay B.", "7.0"),
        ("title,authors,year,abstract,pubmed_id", "Lark, A. and Quay, B.", "7"),
        ("Title,Authors,Published Year,Abstract,Accession Number", "Lark A, Quay B", "PMID: 7"),
        ("Title,Author,Publication Year,Abstract Note,Extra", "Lark, A; Quay, B", "In: x PMID: 7"),
    ],
    ids=["embase", "cochrane", "scopus", "rayyan", "covidence", "zotero"],
)
def test_each_databases_csv(header, authors, pmid):
    above = '"SEARCH QUERY","gout:ti"\n-----\n\n'
    (c,) = entries(f'{above}{header}\nGout,"{authors}",2019,"It eased,\nsoon.","{pmid}"\n')
    assert (c.pmid, c.text, c.year) == ("7", "Gout It eased, soon.", 2019)
    assert [name[:4] for name in c.authors] == ["Lark", "Quay"]


def test_odd_tables():
    (quoted,) = entries('PT\tTI\tAB\tPM\nJ\t"Gout" in larks\t[No abstract available]\t7\n')
    assert (quoted.pmid, quoted.text) == ("7", '"Gout" in larks')
    by_field = '"TITLE","Gout"\n"AUTHOR NAMES","Lark A.","Quay B."\n"MEDLINE PMID","7"\n\n'
    assert [c.authors for c in entries(by_field * 2)] == [("Lark A.", "Quay B.")] * 2
    named, unnamed = entries("PMID,Title\n7,Gout\n,Larks\n")
    assert (named, unnamed.title) == (BarePmid("7", 2), "Larks")
    strays = entries("Title,Abstract\nGout, in larks,It eased.\nTotal,3\n-,-\n```\n")
    assert list(map(type, strays)) == [BadRecord] * 4
    (spaced,) = entries("Title,Abstract,Pub Med ID,Mine\nGout,It eased.,7,checked\n")
    assert spaced == Citation("7", "Gout", split_sections("It eased."))


def test_ovid_gives_headings_and_no_embase_number_as_a_pmid():
    medline, embase = entries(
        "<1>\nUI  - 7\nTI  - Gout.\nAU  - Lark A\nSO  - Quay Med. 3(1):1999-2005, 2020 Mar.\n"
        "MH  - *Gout/dt [Drug Therapy]\nPT  - Letter\nPM  - https://example.org/articles/PMC12\n\n"
        "<2>\nDB  - Embase\nUI  - 600100200\nTI  - Larks.\nMH  - gout\n"
    )
    assert (medline.pmid, medline.year, medline.journal) == ("7", 2020, "Quay Med")
    assert medline.headings == (Heading("Gout", "", ("drug therapy",), True),)
    assert (medline.pmcid, medline.publication_types) == ("PMC12", ("Letter",))
    assert (embase.pmid[:6], embase.headings) == ("local-", ())


def test_bibtex_reads_latex_and_what_only_looks_like_it():
    bad, c = entries(
        '@string{qm = "Quay Med"}\n@article{a,\n title = {Broken,\n'
        "@ARTICLE{Lark 2019,\n Title = {{M{\\'e}ni\\`ere and $\\alpha$-{SMA}}},\n journal = qm,\n"
        ' author = {L{\\"a}rk, Ann and {Gout and Lark Group}},\n keywords = {a}, keywords = {b},\n'
        " abstract = {5% of ~40 paid $5 or $9 & 7\\% more, P {\\textless} 0.05.},\n"
        " doi = {10.5555/a\\_b}, year = {2019},"
        ' language = "English"}\n'
    )
    assert bad.line == 2
    assert c.text == "Ménière and α-SMA 5% of ~40 paid $5 or $9 & 7% more, P < 0.05."
    assert (c.authors, c.journal) == (("Lärk, Ann", "Gout and Lark Group"), "Quay Med")
    assert (c.doi, c.year, c.language) == ("10.5555/a_b", 2019, "English")


MATH = '<m:math xmlns:m="http://www.w3.org/1998/Math/MathML"><m:msup>{}</m:msup></m:math>'


@pytest.mark.parametrize(
    "content",
    [
        article_set(article(7, "<i>10</i><sup>5</sup> per m<sup>2</sup>")),
        article_set(article(7, MATH.format("<m:mn>10</m:mn> <m:mn>5</m:mn>") + " per m2")),
        "PMID- 7\nTI  - 10<sup>5</sup> per m<sup>2</sup>\n",
        "TY  - JOUR\nTI  - 10<jats:sup>5</jats:sup> per m<sup>2</sup>\nER  -\n",
        "Title,Abstract\n10&lt;sup&gt;5&lt;/sup&gt; per m2,\n",
        "@article{a, title = {$10^{5}$ per m\\textsuperscript{2}}}",
        "@article{a, title = {10$^{\\textrm{5}}$ per m$^2$}}",
        "<xml><records><record><titles><title><style>10</style>"
        '<style face="italic superscript">5</style> per m2</title></titles>'
        "</record></records></xml>",
    ],
)
def test_a_power_never_runs_into_its_number(content):
    assert entries(content)[0].title == "10^5 per m2"


@pytest.mark.parametrize("write", TEXT_WRITERS)
def test_windows_1252_and_decomposed_accents_give_the_clean_result(write):
    text = write([PAPER])
    assert entries(text.encode("cp1252")) == entries(unicodedata.normalize("NFD", text)) == [PAPER]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_the_first_accent_may_come_late(encoding, pack):
    plain = samples.ris([Citation("7", "Gout. " * 1000, year=2001)] * 100)
    assert entries(pack((plain + samples.ris([PAPER])).encode(encoding)))[-1] == PAPER


@pytest.mark.parametrize("sample", range(90, 110))
def test_utf_8_is_read_wherever_the_sample_ends(monkeypatch, sample):
    monkeypatch.setattr(opening, "_SAMPLE_BYTES", sample)
    plain = samples.ris([replace(PAPER, title="Gout in larks.", abstract=())])
    assert (
        entries(plain + samples.ris([replace(PAPER, title="’" * 9 + "s")] * 2))[-1].title[0] == "’"
    )


@pytest.mark.parametrize("write", [samples.ovid, samples.ovid_labelled, samples.enw])
def test_a_format_with_no_closing_line_shows_a_cut_in_mid_line(write):
    text = write([PAPER, PAPER])
    with pytest.raises(SemMedError, match="cut off"):
        entries(text[: text.rindex("± 2")])
    assert isinstance(entries(text[: text.rindex("in larks")])[1], Doubt)
