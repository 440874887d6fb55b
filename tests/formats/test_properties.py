"""What holds for every reader, on generated content. The examples are the same on every run."""

import gzip
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer.errors import SemMedError
from summarizer.extraction.semrep.alignment import aligned, to_ascii
from summarizer.formats import BadRecord, Doubt
from summarizer.formats.citations.sections import split_sections
from summarizer.formats.semrep.semmeddb_document import assemble
from summarizer.records import Citation, Section
from tests.formats import samples
from tests.formats.samples import Claim, entries, statements

seeded = settings(max_examples=40)

words = st.text("aAzZ09éβ漢😀<&\"'\\,;:|.-=", min_size=1, max_size=8) | st.sampled_from(
    ["PMID-", "ER", "AIMS:", "done.", "RESULTS:", "\\N"]
)
# Readers mend a label that follows a comma or no space, so such text would not come back as it was.
prose = (
    st.lists(words, min_size=1, max_size=25)
    .map(" ".join)
    .filter(lambda text: any(map(str.isalnum, text)))
    .filter(lambda text: not re.search(r", [A-Z].*:|(AIMS|RESULTS):\S", text))
)
pmids = st.integers(10_000, 999_999_999).map(str)
citations = st.lists(
    st.builds(
        Citation,
        pmid=pmids,
        title=prose,
        abstract=prose.map(split_sections),
        year=st.integers(1800, 2030),
    ),
    min_size=2,
    max_size=4,
)
claims = st.lists(
    st.builds(
        lambda **parts: Claim(**parts),
        pmid=pmids,
        sentence=st.tuples(prose, prose).map("{0[0]} Metformin       {0[1]} hypertension.".format),
        predicate=st.sampled_from(["TREATS", "compared_with", "ISA"]),
        negated=st.booleans(),
    ),
    min_size=2,
    max_size=4,
    unique_by=lambda claim: claim.pmid,
)


def pmid_list(found):
    return "".join(f"{c.pmid}\n" for c in found)


def pmid_table(found):
    cells = (c.title.replace('"', '""') for c in found)
    return "Title,PMID\n" + "".join(
        f'"{t}","{c.pmid}"\n' for t, c in zip(cells, found, strict=True)
    )


CITATION_WRITERS = [samples.medline, samples.pubmed_xml, *samples.EXPORTS]
SEMREP_WRITERS = [samples.semrep_full, samples.semrep_plain, samples.semrep_xml]
FILES = {
    **{
        write.__name__: citations.map(write) for write in [*CITATION_WRITERS, pmid_list, pmid_table]
    },
    **{
        write.__name__: claims.map(write)
        for write in [*SEMREP_WRITERS, samples.predication_table, samples.sentence_table]
    },
}
SAVINGS = [
    lambda text: text.encode("utf-8-sig"),
    lambda text: text.encode("utf-16"),
    lambda text: ("\ufeff" + text).encode("utf-16-be"),
    lambda text: text.replace("\n", "\r\n").encode(),
    lambda text: text.replace("\n", "\r").encode(),
    lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    lambda text: text.rstrip().encode(),
    lambda text: gzip.compress(text.encode("utf-16")),
]


def expected(found):
    return [
        (
            c.pmid,
            "Metformin",
            "UMLS:C0025598",
            "NEG_" * c.negated + c.predicate.upper(),
            *c.object[1:],
        )
        for c in found
    ]


def without_lines(found):
    kept = (entry for entry in found if not isinstance(entry, Doubt))
    return [entry._replace(line=0) if hasattr(entry, "line") else entry for entry in kept]


@pytest.mark.parametrize("write", CITATION_WRITERS)
@seeded
@given(citations)
def test_citations_come_back_as_written(write, written):
    assert entries(write(written)) == written


@pytest.mark.parametrize("write", [pmid_list, pmid_table])
@seeded
@given(citations)
def test_pmids_come_back_as_written(write, written):
    assert [entry.pmid for entry in entries(write(written))] == [c.pmid for c in written]


@pytest.mark.parametrize("write", SEMREP_WRITERS)
@seeded
@given(claims)
def test_semreps_predications_come_back_and_index_their_words(write, written):
    assert statements(entries(write(written))) == expected(written)


@seeded
@given(claims, st.booleans())
def test_semmeddbs_rows_come_back_in_either_column_order(written, sentence_last):
    rows = entries(samples.predication_table(written))
    rows += entries(samples.sentence_table(written, sentence_last))
    found = [assemble(c.pmid, [row for row in rows if row.pmid == c.pmid], ()) for c in written]
    assert statements(found) == expected(written)
    assert [d.citation.text for d in found] == [" ".join(c.sentence.split()) for c in written]


@pytest.mark.parametrize("name", FILES)
@settings(seeded, max_examples=12)
@given(st.data())
def test_the_way_a_file_was_saved_changes_nothing(name, data):
    text = data.draw(FILES[name])
    for saving in SAVINGS:
        assert without_lines(entries(saving(text))) == without_lines(entries(text))


@pytest.mark.parametrize("name", FILES)
@seeded
@given(st.data())
def test_damage_gives_records_or_a_message_and_no_crash(name, data):
    content = data.draw(FILES[name]).encode()
    start = data.draw(st.integers(0, len(content)))
    junk = data.draw(st.binary(max_size=4) | st.sampled_from([b"\n", b"|", b'"', b",", b"<"]))
    damaged = content[:start] + junk + content[start + data.draw(st.integers(0, 30)) :]
    with suppress(SemMedError):
        bad = [entry for entry in entries(damaged) if isinstance(entry, BadRecord)]
        assert all(0 < entry.line <= len(damaged.splitlines()) for entry in bad)


@pytest.mark.parametrize("name", FILES)
@settings(seeded, max_examples=12)
@given(st.data())
def test_gzip_cut_anywhere_is_refused(name, data):
    packed = gzip.compress(data.draw(FILES[name]).encode())
    with pytest.raises(SemMedError, match="cut off"):
        entries(packed[: data.draw(st.integers(2, len(packed) - 1))])


@pytest.mark.parametrize(
    ("write", "opening", "closing"),
    [
        (samples.medline, "PMID- ", "SO  -"),
        (samples.ris, "TY  - ", "ER  -"),
        (samples.web_of_science, "PT J", "ER\n\nEF"),
        (samples.endnote_xml, "<record>", "</xml>"),
        (samples.bibtex, "@article{", "}\n"),
        (samples.pubmed_xml, "<PubmedArticle>", "</PubmedArticleSet>"),
    ],
)
@seeded
@given(citations, st.data())
def test_a_file_cut_inside_a_record_is_refused(write, opening, closing, written, data):
    text = write(written)
    start = text.rindex("\n" + opening) + 1 + len(opening)
    with pytest.raises(SemMedError, match="cut off"):
        entries(text[: data.draw(st.integers(start, text.rindex(closing)))])


@seeded
@given(prose)
def test_sections_add_up_to_their_abstract(text):
    assert " ".join(section.labelled for section in split_sections(text)) == text


@seeded
@given(prose, prose)
def test_a_reading_of_the_ascii_text_indexes_the_original(before, between):
    sentence = f"{before} Metformin {between} hypertension."
    (document,) = entries(samples.semrep_full([Claim("7", to_ascii(sentence))]))
    moved = aligned(document, Citation("7", samples.TITLE, (Section("", sentence),)))
    assert statements([moved]) == expected([Claim("7", sentence)])
