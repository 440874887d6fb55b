import gzip
import io

import pytest

from summarizer.errors import SemMedError
from summarizer.files import safe_xml
from summarizer.files.opening import MAX_RECORD_BYTES, opened
from summarizer.formats import read
from tests.formats.samples import article, article_set, entries

LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


def with_doctype(declaration, title):
    body = f"<PubmedArticleSet>{article(7, title)}</PubmedArticleSet>"
    return f"<!DOCTYPE PubmedArticleSet {declaration}>{body}"


def test_entities_are_refused_not_expanded():
    with pytest.raises(SemMedError, match="declares entities"):
        entries(with_doctype(f"[{LAUGHS}]", "&e9;"))


@pytest.mark.parametrize(
    "declaration", ['[<!ENTITY e SYSTEM "{}">]', '[<!ENTITY % e SYSTEM "{}">%e;]']
)
def test_external_entities_are_refused(save, declaration):
    private = save("private words")
    with pytest.raises(SemMedError, match="declares entities"):
        entries(with_doctype(declaration.format(private.as_uri()), "&e;"))


def test_a_named_dtd_is_not_loaded(save):
    dtd = save('<!ENTITY e "private words">')
    (citation,) = entries(with_doctype(f'SYSTEM "{dtd.as_uri()}"', "Gout &e;"))
    assert citation.title.startswith("Gout")
    assert "private" not in citation.title


def test_a_whole_document_is_guarded_too():
    assert safe_xml.text_of(safe_xml.parse(io.BytesIO(b"<a>b <c>d</c></a>"))) == "b d"
    with pytest.raises(SemMedError, match="declares entities"):
        safe_xml.parse(io.BytesIO(f"<!DOCTYPE a [{LAUGHS}]><a>&e9;</a>".encode()))


def test_deep_xml_is_refused():
    with pytest.raises(SemMedError, match="256 levels"):
        entries(article_set(article(7, "<i>" * 300 + "</i>" * 300)))


@pytest.mark.parametrize(
    ("start", "filling"),
    [
        ("<PubmedArticleSet><PubmedArticle>", "<i>" + "x" * 1000 + "</i>"),
        ("PMID- 7\nAB  - ", "x"),
        ("PMID- 7\nAB  - ", " " + "x" * 1000 + "\n"),
        ("TY  - JOUR\nAB  - ", "x" * 1000 + "\n"),
        ("SE|7||ab|1|text|0|1|x\n", "SE|7||ab|1|entity|C1|" + "x" * 1000 + "|dsyn|||x|||0|1|0|1\n"),
    ],
    ids=["xml", "line", "pubmed", "ris", "semrep"],
)
def test_an_endless_record_is_refused(start, filling):
    with pytest.raises(SemMedError, match="larger than 10 MB"):
        entries(start + filling * (MAX_RECORD_BYTES * 11 // 10 // len(filling)))


def test_a_gzip_bomb_is_refused():
    blank_lines = gzip.compress(b"PMID- 7\n" + (b" " * 99_999 + b"\n") * 200)
    with pytest.raises(SemMedError, match="500 times its size"):
        entries(blank_lines)


def test_the_unpacked_size_can_be_capped(save):
    path = save(gzip.compress(b"7\n" * 1_000_000))
    with pytest.raises(SemMedError, match="more than 1 MB"), opened(path, 1_000_000) as stream:
        stream.read()


def test_damaged_gzip_is_refused():
    packed = gzip.compress(b"123456\n")
    with pytest.raises(SemMedError, match="damaged"):
        entries(packed[:-8] + bytes(8))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SemMedError, match=r"cannot read .*gone\.xml: No such file"):
        list(read(tmp_path / "gone.xml"))
