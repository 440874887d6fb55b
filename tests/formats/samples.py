"""Writes invented citations and predications in each format, as its real producer lays them out."""

import csv
import io
import re
import textwrap
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from summarizer.files.opening import opened
from summarizer.formats.reading import recognise
from summarizer.records import Extraction


def entries(content):
    data = content if isinstance(content, bytes) else content.encode()
    with opened(io.BufferedReader(io.BytesIO(data)), name="sample") as stream:
        return list(recognise(stream).parse(stream))


def abstract_of(citation):
    return " ".join(section.labelled for section in citation.abstract)


def medline(citations):
    def field(tag, value):
        return f"{tag:4}- {_wrapped(value, ' ' * 6)}\n"

    return "\n".join(
        field("PMID", c.pmid)
        + field("STAT", "MEDLINE")
        + field("DP", f"{c.year} Mar")
        + field("TI", c.title)
        + field("AB", abstract_of(c))
        + field("SO", "Larkfield Med Lett.")
        for c in citations
    )


def ris(citations):
    return "\n".join(
        f"TY  - JOUR\nTI  - {c.title}\nAB  - {abstract_of(c)}\nPY  - {c.year}\n"
        f"AN  - {c.pmid}\nDB  - PubMed\nER  - \n"
        for c in citations
    )


def _wrapped(value, indent):
    options = {"break_long_words": False, "break_on_hyphens": False}
    return f"\n{indent}".join(textwrap.wrap(str(value), 60, **options))


def ovid(citations):
    return "Database: Ovid MEDLINE(R)\n1  exp Gout/ (12)\n\n" + "".join(
        f"<{n}>\nUI  - {c.pmid}\nTI  - {c.title}\nAB  - {_wrapped(abstract_of(c), '  ')}\n"
        f"YR  - {c.year}\n\n"
        for n, c in enumerate(citations, 1)
    )


def ovid_labelled(citations):
    return "".join(
        f"<{n}>\nUnique Identifier\n  {c.pmid}\nTitle\n  {c.title}\n"
        f"Abstract\n  {_wrapped(abstract_of(c), '  ')}\nYear of Publication\n  {c.year}\n\n"
        for n, c in enumerate(citations, 1)
    )


def web_of_science(citations):
    records = "".join(
        f"PT J\nTI {_wrapped(c.title, '   ')}\nAB {_wrapped(abstract_of(c), '   ')}\n"
        f"PY {c.year}\nPM {c.pmid}\nER\n\n"
        for c in citations
    )
    return f"FN Clarivate Analytics Web of Science\nVR 1.0\n{records}EF\n"


def enw(citations):
    return "\n".join(
        f"%0 Journal Article\n%T {c.title}\n%X {abstract_of(c)}\n%M {c.pmid}\n%W NLM\n%D {c.year}\n"
        for c in citations
    )


def endnote_xml(citations):
    def styled(text):
        return f'<style face="normal" size="100%">{escape(str(text))}</style>'

    records = "".join(
        f"<record><rec-number>{n}</rec-number><titles><title>{styled(c.title)}</title></titles>"
        f"<dates><year>{styled(c.year)}</year></dates><abstract>{styled(abstract_of(c))}</abstract>"
        f"<accession-num>{styled(c.pmid)}</accession-num>"
        "<remote-database-provider>NLM</remote-database-provider></record>\n"
        for n, c in enumerate(citations, 1)
    )
    return f"<xml><records>\n{records}</records></xml>\n"


def bibtex(citations):
    def latex(text):
        text = text.replace("\\", "{\\textbackslash}").replace("<", "{\\textless}")
        return re.sub("-(?=-)", "-{}", text).replace("&", "\\&").replace("''", "'{}'{}")

    return "\n".join(
        f"@article{{key{n},\n title = {{{latex(c.title)}}},\n"
        f" abstract = {{{latex(abstract_of(c))}}},\n year = {c.year},\n pmid = {{{c.pmid}}},\n}}\n"
        for n, c in enumerate(citations)
    )


def spreadsheet(citations):
    text = io.StringIO()
    rows = ([c.title, abstract_of(c), c.year, c.pmid] for c in citations)
    header = ["Title", "Abstract", "Year", "PubMed ID"]
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()


EXPORTS = [ris, ovid, ovid_labelled, web_of_science, enw, endnote_xml, bibtex, spreadsheet]


def article(pmid, title="A title.", inside="", version=1, after=""):
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID><Article>'
        f"<ArticleTitle>{title}</ArticleTitle>{inside}</Article>{after}</MedlineCitation>"
        "</PubmedArticle>\n"
    )


def deletion(pmid, version=1):
    return f'<DeleteCitation><PMID Version="{version}">{pmid}</PMID></DeleteCitation>\n'


def article_set(*records):
    start = '<?xml version="1.0" encoding="utf-8"?>\n<PubmedArticleSet>\n'
    return start + "".join(records) + "</PubmedArticleSet>\n"


def pubmed_xml(citations):
    def inside(c):
        date = f"<JournalIssue><PubDate><Year>{c.year}</Year></PubDate></JournalIssue>"
        text = f"<AbstractText>{escape(abstract_of(c))}</AbstractText>"
        return f"<Journal>{date}</Journal><Abstract>{text}</Abstract>"

    return article_set(*(article(c.pmid, escape(c.title), inside(c)) for c in citations))


class Claim(NamedTuple):
    """A one-sentence abstract. Each side is (CUI, name, type), and its name is in the sentence."""

    pmid: str
    sentence: str
    subject: tuple = ("C0025598", "Metformin", "phsu")
    predicate: str = "TREATS"
    object: tuple = ("C0020538", "hypertension", "dsyn")
    negated: bool = False


TITLE = "A report."
ORIGIN = 40


def _span(claim, side):
    start = ORIGIN + claim.sentence.index(side[1])
    return start, start + len(side[1])


def semrep_full(claims):
    def argument(claim, side):
        cui, name, kind = side
        return "1|1|{}|{}|aapp,{}|{}|||{}|||0|1000|{}|{}".format(
            cui, name, kind, kind, name, *_span(claim, side)
        )

    return "".join(
        f"SE|{c.pmid}||ti|1|text|21|30|{TITLE}\n\n"
        f"SE|{c.pmid}||ab|1|text|{ORIGIN}|{ORIGIN + len(c.sentence)}|{c.sentence}\n"
        f"SE|{c.pmid}||ab|1|relation|{argument(c, c.subject)}|VERB|{c.predicate}(SPEC)|"
        f"{'negation' * c.negated}|50|56|{argument(c, c.object)}\n\n"
        for c in claims
    )


def semrep_plain(claims):
    def argument(side):
        return "{0}|{1}|aapp,{2}|{2}||".format(*side)

    return "".join(
        f"----- Citation {c.pmid} -----\n{c.pmid}.ti.1 {TITLE}\n\n{c.pmid}.ab.1 {c.sentence}\n\n"
        f"{c.pmid}.ab.1|relation|{argument(c.subject)}|{'NEG_' * c.negated}{c.predicate}(INFER)|"
        f"{argument(c.object)}\n\n"
        for c in claims
    )


def semrep_xml(claims):
    def entity(claim, number, side):
        name, (begin, end) = quoteattr(side[1]), _span(claim, side)
        return (
            f'<Entity id="E{number}" cui="{side[0]}" name={name} semtypes="aapp,{side[2]}" '
            f'text={name} begin="{begin}" end="{end}"/>'
        )

    documents = "".join(
        f'<Document id="D{c.pmid}"><Utterance section="ti" number="1" text="{TITLE}"/>'
        f'<Utterance section="ab" number="1" begin="{ORIGIN}" text={quoteattr(c.sentence)}>'
        f"{entity(c, 1, c.subject)}{entity(c, 2, c.object)}"
        f'<Predication negated="{str(c.negated).lower()}">'
        f'<Subject entityID="E1" relSemType="{c.subject[2]}"/><Predicate type="{c.predicate}"/>'
        f'<Object entityID="E2" relSemType="{c.object[2]}"/></Predication></Utterance></Document>\n'
        for c in claims
    )
    return f"<SemRepAnnotation>\n{documents}</SemRepAnnotation>\n"


def table(rows):
    """As MySQL writes CSV."""

    def cell(value):
        text = str(value).replace("\\", "\\\\").replace('"', '\\"')
        return "\\N" if value is None else f'"{text}"'

    return "".join(",".join(map(cell, row)) + "\n" for row in rows)


def predication_table(claims):
    return table(
        [n, n, c.pmid, "NEG_" * c.negated + c.predicate, *c.subject, 1, *c.object, 1, *[None] * 3]
        for n, c in enumerate(claims, 1)
    )


def sentence_table(claims, sentence_last=False):
    return table(
        [n, c.pmid, "ab", 1, ORIGIN]
        + ([90, None, None, c.sentence] if sentence_last else [c.sentence, 90, None, None])
        for n, c in enumerate(claims, 1)
    )


def statements(found):
    """Each predication with the words that its offsets select."""
    return [
        (
            document.citation.pmid,
            document.citation.text[p.subject.start : p.subject.end],
            p.subject.concept.id,
            "NEG_" * p.negated + p.predicate,
            document.citation.text[p.object.start : p.object.end],
            p.object.concept.type,
        )
        for document in found
        if isinstance(document, Extraction)
        for p in document.predications
    ]
