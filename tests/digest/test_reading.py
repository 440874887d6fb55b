import gzip
import textwrap

import pytest

from summarizer.digest import reading
from summarizer.digest.reading import parse_article, read_article
from summarizer.errors import SemMedError
from summarizer.formats.articles.headings import part_of
from tests.digest import article
from tests.digest.article import ABSTRACT, PARAGRAPHS, TITLE, blocks, jats

RUN_IN = [f"{label}: {text}" for label, text in ABSTRACT.items()]
PLAIN = " ".join(ABSTRACT.values())


def wrapped(lines, width=60):
    return [
        part
        for line in lines
        for part in ([line] if "\t" in line else textwrap.wrap(line, width, break_on_hyphens=False))
    ]


def body(data):
    found = parse_article(data if isinstance(data, bytes) else data.encode())
    return [(" / ".join(p.headings), p.text) for p in found.paragraphs]


def prose(data):
    return " ".join(text for _, text in body(data))


FORMS = {
    "JATS": jats(),
    "efetch reply": f'<?xml version="1.0"?>\n<pmc-articleset>{jats()}</pmc-articleset>',
    "JATS in a namespace": jats().replace("<article>", '<article xmlns="urn:jats">'),
    "copied from a page": article.text(),
    "blank lines": "\n\n".join(blocks()),
    "Windows": b"\xef\xbb\xbf" + "\r\n".join(blocks()).encode(),
    "control codes": article.text().replace("Nurses", "\x1b[32mNur\0ses\x07"),
    "UTF-16": article.text().encode("utf-16"),
    "Markdown": "# " + "\n\n".join(blocks(heading="## {}")),
    "bold headings": "\n\n".join(blocks(heading="**{}**")),
    "wrapped": "\n\n".join("\n".join(wrapped([block], 70)) for block in blocks()),
    "run-in abstract": "\n".join(blocks(["Abstract", *RUN_IN, "Keywords: marmalade, toast."])),
    "unannounced abstract": "\n".join(blocks(RUN_IN)),
    "one-paragraph abstract": "\n".join(blocks(["ABSTRACT", PLAIN])),
    "abstract with no heading": "\n".join(blocks([PLAIN])),
    "summary": "\n".join(blocks(["Summary", *RUN_IN])),
    "page menu": "\n".join(blocks(["Abstract", "Methods", "References", "Abstract", *RUN_IN])),
    "many authors": "\n".join(blocks(["Cy Marmalade, " * 600, "Abstract", *RUN_IN])),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_title_and_body(form):
    data = FORMS[form]
    assert body(data) == PARAGRAPHS
    assert parse_article(data if isinstance(data, bytes) else data.encode()).title == TITLE


@pytest.mark.parametrize("numbered", ["{line}", "{n} {line}", "{line} {n}"])
def test_text_copied_from_a_pdf_loses_its_line_numbers_and_page_heads(numbered):
    lines = [numbered.format(n=n, line=line) for n, line in enumerate(wrapped(blocks(), 40), 1)]
    for page in (3, 2, 1):
        lines.insert(21 * page - 19, f"Quill et al. Larkfield Letters 2019, page {page} of 3")
    assert prose("\n".join(lines)) == " ".join(text for _, text in PARAGRAPHS)


def test_a_hyphen_at_the_margin_stays_only_where_the_article_writes_it():
    lines = [
        "The walkers came back for a long-term follow-up of their hyper-",
        "tension, and the nurse who ran the clinic arranged the follow-",
        "up of those who had missed it, using both the agreed pre-",
        "and post-walk readings of the ﬁrst visit.",
    ]
    text = prose("\n".join(lines))
    assert all(w in text for w in ("hypertension,", "the follow-up of", "pre- and", "first"))


def test_a_body_that_opens_without_a_heading_follows_the_abstract():
    text = "\n".join(["Abstract", *RUN_IN, "The valley is damp.", "Methods", "We walked about."])
    assert body(text) == [("", "The valley is damp."), ("Methods", "We walked about.")]


def test_a_sentence_is_mended_round_a_figure():
    text = "Results\nThose of us who came back at the end of a long winter were all much\n"
    text += "Figure 2. Marmalade by month.\nthinner than they had been. " + "It was so. " * 30
    assert "all much thinner than" in prose(text)


def test_a_sentence_that_opens_with_a_table_is_no_caption():
    assert (
        prose("Table 2 shows the walks.\nTable 2\nMarmalade by month.")
        == "Table 2 shows the walks."
    )


def test_bare_paragraphs_are_all_body():
    assert body("We walked far.\n\nWe came home.") == [
        ("", "We walked far."),
        ("", "We came home."),
    ]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Counts of 4 × 10<sup>9</sup>/L and kg/m<sup>2</sup>.", "Counts of 4 × 10^9/L and kg/m2."),
        ('Seen in 20<sup><xref ref-type="bibr">3</xref></sup>.', "Seen in 20[3]."),
        ('Seen.<xref ref-type="bibr"><sup>3,4</sup></xref>', "Seen.[3,4]"),
        ("Before<fig><caption><p>Marmalade.</p></caption></fig>after.", "Before after."),
        (
            "Both<list><list-item><p>a</p></list-item><list-item><p>b</p></list-item></list>",
            "Both a b",
        ),
        ("It was P &le; 0.05.", "It was P ≤ 0.05."),
    ],
)
def test_inline_markup_keeps_its_meaning(markup, text):
    assert prose('<!DOCTYPE article SYSTEM "jats.dtd">' + jats(f"<p>{markup}</p>")) == text


def test_jats_gives_its_ids():
    found = parse_article(jats().replace('"pmcid">PMC', '"pmc">').encode())
    assert (found.pmid, found.pmcid, found.year) == ("70000001", "PMC7000001", 2019)


@pytest.mark.parametrize(
    ("headings", "part"),
    [
        (["2. Patients and Methods", "Objectives"], "methods"),
        (["RESULTS AND DISCUSSION"], "results"),
        (["Discussion", "Strengths and limitations"], "limitations"),
        (["Discussion", "Conclusion"], "conclusions"),
        (["Marmalade"], ""),
    ],
)
def test_headings_tell_the_part(headings, part):
    assert part_of(headings) == part


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no English sentences"),
        (jats(body="").encode(), "has no body"),
        (jats()[:-20].encode(), "cut off"),
        (f"<pmc-articleset>{jats() * 2}</pmc-articleset>".encode(), "several articles"),
        (b"<book/>", "no JATS article"),
        ("\n".join([TITLE, "Abstract", *RUN_IN]).encode(), "abstract with no body"),
        (b"<!DOCTYPE html><html><p>Text.</p></html>", "web page"),
        (b"PK\x03\x04", "word processor"),
        (b"\x89PNG\r\n", "picture"),
        (b"PMID- 1\nTI  - A title.\n", "holds citations"),
        (b"Caf\x81 society met.", "not UTF-8"),
        (b"We go. " * (reading.MAX_WORDS // 2 + 1), "limit of 100,000 words"),
        (b"a" * (reading.MAX_CHARACTERS + 1), "limit of 1,000,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, data, cause):
    (path := tmp_path / "paper").write_bytes(data)
    with pytest.raises(SemMedError, match=f"paper: .*{cause}"):
        read_article(path)


def test_a_gzipped_file_is_read_but_not_past_the_limit(tmp_path, monkeypatch):
    (path := tmp_path / "paper").write_bytes(gzip.compress(jats().encode()))
    assert read_article(path).title == TITLE
    monkeypatch.setattr(reading, "MAX_BYTES", 1000)
    with pytest.raises(SemMedError, match="over the limit"):
        read_article(path)


def test_a_reviews_sections_do_not_fall_under_its_introduction():
    text = "Introduction\nWalking is old.\nWalking in the rain\nIt is wet."
    assert body(text) == [
        ("Introduction", "Walking is old."),
        ("Walking in the rain", "It is wet."),
    ]


def test_a_caption_in_wrapped_text_is_left_out():
    lines = ["Results", *wrapped([PARAGRAPHS[0][1]], 39), "Figure 1", "Marmalade by month."]
    assert prose("\n".join(lines)) == PARAGRAPHS[0][1]


def test_a_scanned_body_is_read_or_named():
    def record(body):
        return parse_article(f"<article><body>{body}</body></article>".encode())

    notice = "<sec><title>Full Text</title><p>The article is given as pictures.</p></sec>"
    text = "We gave quinine to forty dockers for six weeks. Their cramps grew fewer."
    found = record(f'{notice}<preformat preformat-type="pmc-ocr-text">{text}</preformat>')
    assert [paragraph.text for paragraph in found.paragraphs] == [text]
    with pytest.raises(SemMedError, match="scanned pages"):
        record(f'{notice}<supplementary-material content-type="scanned-pages"/>')


def test_windows_1252_text_is_read():
    (paragraph,) = parse_article("The café’s cooks gave 5 µg.".encode("cp1252")).paragraphs
    assert paragraph.text == "The café’s cooks gave 5 µg."
