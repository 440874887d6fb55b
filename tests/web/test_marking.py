import lxml.html
from hypothesis import given
from hypothesis import strategies as st

from semmed.web import marking
from summarizer.records import Citation, Concept, Mention, Predication, Section, Sentence

DRUG = Concept("X:1", "Wrenol", "phsu")
CITATION = Citation(
    "1", "Wrenol.", (Section("AIM", "Wrenol."), Section("RESULTS", "So. Wrenol <cured> gout."))
)


def predication(sentence, subject, target):
    return Predication(Mention(DRUG, *subject), "TREATS", Mention(DRUG, *target), sentence)


def test_the_abstract_marks_the_sentence_where_it_stands():
    start = CITATION.text.index("Wrenol <")
    said = predication(
        Sentence("Wrenol <cured> gout.", start), (start, start + 6), (start + 15, start + 19)
    )
    assert marking.abstract(CITATION, [said]) == [
        ("AIM", "Wrenol."),
        (
            "RESULTS",
            'So. <mark class="subject">Wrenol</mark><mark class="sentence"> &lt;cured&gt; </mark>'
            '<mark class="object">gout</mark><mark class="sentence">.</mark>',
        ),
    ]


def test_a_sentence_from_another_version_is_marked_only_in_its_quote():
    said = predication(Sentence("Wrenol eased gout.", 13), (13, 19), (26, 30))
    assert all("<mark" not in text for _, text in marking.abstract(CITATION, [said]))
    assert marking.quoted(said).startswith('<mark class="subject">Wrenol</mark> eased')


spans = st.tuples(st.integers(0, 40), st.integers(0, 40))


@given(st.text("<>&\"'ab/;é😀", max_size=30), spans, spans)
def test_marking_never_changes_the_text(text, subject, target):
    marked = marking.quoted(predication(Sentence(text, 5), subject, target))
    element = lxml.html.fromstring(f"<p>{marked}</p>")
    assert element.text_content() == text
    assert {child.tag for child in element.iterdescendants()} <= {"mark"}
