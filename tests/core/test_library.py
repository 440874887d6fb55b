import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from semmed import storage
from semmed.library.query import MAX_CHANGES, MAX_DEPTH, parse
from semmed.library.search import search
from summarizer.errors import SemMedError
from summarizer.records import Citation, Heading, Section
from summarizer.summary import VIEWS


def citation(pmid, title, abstract="", **more):
    return Citation(pmid, title, (Section("", abstract),), **more)


@pytest.fixture(autouse=True)
def _library(db):
    storage.store_citations(
        [
            citation("100001", "Heart failure and enalapril", "Two studies.", year=2001),
            citation("100002", "Failure of the heart pump", "Beta-blockers helped.", year=2015),
            citation("100003", "COVID-19 in Ménière's disease", "Heart failure too.", year=2021),
            citation(
                "100004",
                "Hepatitis A",
                headings=(Heading("Liver"), Heading("Failure to Thrive")),
                publication_types=("Case Reports",),
            ),
        ],
        "import",
    )


def found(text, scope=0, newest_first=False):
    return "".join(match.pmid[-1] for match in search(parse(text), scope, newest_first))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("heart failure", "123"),
        ('"heart failure"', "13"),
        ("“heart failure”", "13"),
        ("heart failure[ti]", "1"),
        ('"heart failure"[tiab:~0]', "13"),
        ('"heart failure"[ti:~2]', "12"),
        ('"enalapril"[nm]', "1"),
        ('"heart failure"[Title/Abstract]', "13"),
        ("enalapril OR covid-19", "13"),
        ("heart NOT enalapril", "23"),
        ("heart AND NOT enalapril", "23"),
        ("enalapril OR pump AND blocker", "2"),
        ("enalapril OR (pump AND blocker)", "12"),
        ("heart 2010:2020[dp]", "2"),
        ("heart failure 2001[dp]", "1"),
        ("heart AND 2010:2020[dp]", "2"),
        ('heart AND ("2010/01/01"[dp] : "3000"[dp])', "23"),
        ("failure NOT 2001[dp]", "234"),
        ("enala*", "1"),
        ("studies*", "1"),
        ("study", "1"),
        ("beta blocker", "2"),
        ("meniere", "3"),
        ('"hepatitis a"', "4"),
        ("liver[mh]", "4"),
        ('"liver failure"', ""),
        ("case reports[pt]", "4"),
        ("100002", "2"),
        ("enalapril in heart failure", "1"),
        ("heart'; DROP TABLE semmed_library; --", ""),
    ],
)
def test_finds(text, expected):
    assert "".join(sorted(found(text))) == expected


def test_a_title_outranks_an_abstract():
    assert found('"heart failure"') == "13"


def test_newest_first():
    assert found("heart", newest_first=True) == "321"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("smith[au]", r"does not support the PubMed tag \[au\]"),
        ("(heart", "no partner"),
        ("heart)", "no partner"),
        ('"heart', "no partner"),
        ("heart AND", "each side"),
        ("NOT heart", "each side"),
        ("???", "no word"),
        ("soon[dp]", "not a year"),
        ("(" * 40 + "a" + ")" * 40, "nest"),
        ("a " * 900, "shorten"),
        ("a" * 3000, "letters"),
        ("a* " * 199, "use fewer"),
        ("a*", "3 letters before"),
        ("(heart OR liver)[ti]", "after each term"),
        ("a OR b AND " * 50 + "c", "group its terms"),
    ],
    ids=lambda value: value[:20],
)
def test_refuses_and_says_why(text, cause):
    with pytest.raises(SemMedError, match=cause):
        parse(text)


def test_an_ignored_subheading_is_named():
    assert "/therapy" in parse("Liver/therapy[Mesh]").warnings[-1]


@pytest.mark.parametrize("joint", [" OR ", " NOT ", " "])
def test_the_longest_query_allowed_runs(joint):
    assert found(joint.join(["pump", *(f"w{n}" for n in range(199))])) == ("2" * (joint != " "))


@pytest.mark.parametrize("joint", ["NOT", "OR"])
def test_the_deepest_query_allowed_runs(joint):
    changing = "pump[ti] " + "OR x y AND heart pump " * (MAX_CHANGES // 2)
    assert found(f"pump {joint} (" * MAX_DEPTH + changing + ")" * MAX_DEPTH) == "2"


def test_an_operator_in_small_letters_is_named():
    assert "write OR" in parse("enalapril or pump").warnings[0]
    assert not parse('"to be or not" OR pump').warnings


def test_a_users_own_copy_stands_in_but_hides_no_retraction():
    own = storage.store_citations([citation("100001", "Enalapril")], "import", scope=7)
    assert [match.id for match in search(parse("enalapril"), 7, False)] == [own.ids["100001"]]
    shared = storage.store_citations([citation("100001", "Withdrawn", retracted=True)], "pubmed")
    assert [match.id for match in search(parse("enalapril"), 7, False)] == [shared.ids["100001"]]


def test_an_upload_is_found_by_its_owner_alone():
    storage.store_citations([citation("100005", "Private quokka notes")], "import", scope=7)
    assert (found("quokka", scope=7), found("quokka", scope=8), found("quokka")) == ("5", "", "")


def test_a_replaced_citation_is_found_by_its_new_words_only():
    storage.store_citations([citation("100001", "Wombats", "New.")], "pubmed")
    assert (found("wombat"), found("enalapril")) == ("1", "")


def test_a_deleted_citation_is_not_found():
    assert storage.delete_citations(["100001", "999"]) == 1
    assert found("enalapril") == ""


PIECES = ["heart", " ", " OR ", " NOT ", " AND ", *"()\"*[]:'&|!\\-é٣²", "[ti]", "2001[dp]", "1"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
def test_any_query_is_answered_or_refused(text):
    try:
        query = parse(text)
    except SemMedError:
        return
    assert len(search(query, 0, newest_first=False)) <= 4


def test_plain_words_find_their_synonyms_and_a_phrase_does_not(vocabulary):
    storage.store_citations([citation("100006", "Myocardial infarction in wrens")], "import")
    query = parse("heart attack in wrens", vocabulary)
    assert [match.pmid for match in search(query, 0, False)] == ["100006"]
    assert query.translation.startswith('(((heart AND attack) OR "myocardial infarction"')
    assert not search(parse('"heart attack"', vocabulary), 0, False)


def test_trials_and_then_reviews_come_first():
    papers = [
        citation("100007", "Quokka fever", "Quokka fever, and quokka fever again."),
        citation("100008", "Fevers", "Quokka.", publication_types=("Review",)),
        citation("100009", "Fevers", "Those with quokka fever were randomly assigned."),
    ]
    storage.store_citations(papers, "import")
    matches = search(parse("quokka"), 0, False, VIEWS["treatment"])
    assert [match.pmid[-1] for match in matches] == ["9", "8", "7"]
