import io
import textwrap

import pytest
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from summarizer.digest.reading import parse_article
from summarizer.errors import SemMedError
from summarizer.formats.articles.pdf_text import MAX_PAGES
from tests.digest.article import ABSTRACT, BODY, CLOSING, PARAGRAPHS, TITLE


def dictionary(**entries):
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})


def line(text, size=10, font="Roman"):
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"/{font} {size} Tf 0 {-1.4 * size} Td ({escaped}) Tj"


def pdf(pages, password=None):
    writer = PdfWriter()
    fonts = {
        name: dictionary(Subtype=NameObject("/Type1"), BaseFont=NameObject(f"/Times-{name}"))
        for name in ("Roman", "Bold")
    }
    for lines in pages:
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = dictionary(Font=dictionary(**fonts))
        contents = ContentStream(None, writer)
        contents.set_data(f"BT 50 780 Td {' '.join(lines)} ET".encode())
        page.replace_contents(contents)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="RC4-128")
    writer.write(stream := io.BytesIO())
    return stream.getvalue()


def typeset(abstract_size=10):
    def paragraph(text, size=10):
        return [line(part, size) for part in textwrap.wrap(text, 55)]

    lines = [line(part, 20, "Bold") for part in textwrap.wrap(TITLE, 40)]
    lines += [line("Abstract", 11, "Bold"), *paragraph(" ".join(ABSTRACT.values()), abstract_size)]
    for heading, texts in [*BODY.items(), *((name, [text]) for name, text in CLOSING.items())]:
        lines += [line(heading, 11, "Bold"), *(part for text in texts for part in paragraph(text))]
    lines.insert(14, line("Marmalade in small type, as a caption is set.", 8))
    return [
        [line(f"Quill et al. Larkfield Letters, page {n + 1}"), *lines[start : start + 17]]
        for n, start in enumerate(range(0, len(lines), 17))
    ]


@pytest.mark.parametrize("abstract_size", [10, 9])
def test_only_the_body_is_read(abstract_size):
    found = parse_article(pdf(typeset(abstract_size)))
    assert found.title == TITLE
    assert " ".join(p.text for p in found.paragraphs) == " ".join(text for _, text in PARAGRAPHS)
    assert list(dict.fromkeys(p.headings[0] for p in found.paragraphs)) == list(BODY)


def test_raised_digits_do_not_run_into_numbers():
    def raised(before, mark, after):
        up, down = f"/Roman 6 Tf 150 4 Td ({mark}) Tj", f"/Roman 10 Tf 4 -4 Td ({after}) Tj"
        return f"{line(before)} {up} {down} -154 0 Td"

    page = [raised("The count in each walker was 4 x 10", "9", " cells or more than that.")]
    page += [raised("Such a count was first seen in 20", "3", " of the walkers who came.")]
    text = " ".join(p.text for p in parse_article(pdf([page])).paragraphs)
    assert "10^9 cells" in text
    assert "20[3] of" in text


def test_a_pdf_that_only_restricts_editing_is_read():
    assert parse_article(pdf(typeset(), password="")).title == TITLE


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pdf([[], []]), "probably a scan"),
        (lambda: pdf([[line("Downloaded from the Larkfield library")]] * 3), "probably a scan"),
        (lambda: pdf(typeset(), password="secret"), "locked"),
        (lambda: pdf(typeset())[:400], "damaged"),
        (lambda: pdf([[]] * (MAX_PAGES + 1)), "the limit is"),
    ],
)
def test_a_refusal_names_the_cause(make, cause):
    with pytest.raises(SemMedError, match=cause):
        parse_article(make())


def text_of(*pages):
    return " ".join(p.text for p in parse_article(pdf(pages)).paragraphs)


SENTENCE = "Walking eased the pain of most of the keepers who took part in it."


@pytest.mark.parametrize("gap", [125, 188, 300])
def test_a_tightly_set_line_keeps_its_spaces_and_kerning_makes_none(gap):
    words = (f"({word[0]}) -40 ({word[1:]})" for word in SENTENCE.split())
    tight = f"/Roman 10 Tf 0 -14 Td [{f' -{gap} '.join(words)}] TJ"
    assert text_of([line(SENTENCE), tight]) == f"{SENTENCE} {SENTENCE}"


@pytest.mark.parametrize(
    "ending",
    [
        [line("Disclaimer Statements", font="Bold"), line("They all agreed to the text.")],
        [line("Ethics approval", font="Bold"), line("The Larkfield board gave it.")],
        [line("Contributors AQ planned the trial."), line("OB checked the tables.")],
        [line("We thank the keepers."), line("OB checked the tables.")],
        [line("Funding", font="Bold"), line("None."), line("Other", font="Bold"), line(SENTENCE)],
    ],
)
def test_end_matter_stays_out(ending):
    sections = ("Methods", "Results", "Conclusion")
    body = [part for name in sections for part in (line(name, font="Bold"), line(SENTENCE))]
    assert text_of(body + ending) == " ".join([SENTENCE] * 3)


def test_scanned_pages_behind_a_typed_cover_are_named():
    with pytest.raises(SemMedError, match=r"text on only 1 of its 4 pages.*scan"):
        text_of([line(SENTENCE)] * 20, [], [], [])


def test_drawings_leave_the_text_as_it_is():
    drawing = "ET " + "10 10 m 500 700 l S " * 2000 + "BT"
    assert text_of([line(SENTENCE), line(SENTENCE), drawing]) == f"{SENTENCE} {SENTENCE}"
