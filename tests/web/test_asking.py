import pytest

from semmed.library.query import parse
from semmed.models import Search
from summarizer.questions import Limits, plan_question, write_query
from summarizer.questions.limits import DESIGN_LIMITS
from summarizer.summary import VIEWS

pytestmark = pytest.mark.usefixtures("inline")


def asked(client, **fields):
    assert client.post("/", fields).status_code == 302
    return Search.objects.get()


def test_a_concept_gets_the_guided_query_and_becomes_the_seed(client):
    search = asked(client, q="heart attack", view="prevention", limit=40, sort="newest")
    assert '"Myocardial Infarction/prevention and control"[mh]' in search.query
    assert '"heart attack"[tiab:~0]' in search.query
    assert search.query.count("randomised") == 1
    assert (search.seed, search.view) == ("MESH:D009203", "prevention")
    assert (search.limit, search.sort) == (40, "newest")


def test_a_pubmed_query_is_sent_as_typed(client):
    search = asked(client, q='aspirin[ti] OR "heart attack"')
    assert (search.query, search.seed) == ('aspirin[ti] OR "heart attack"', "")


def test_limits_bind_to_the_whole_query(client):
    fields = {"year_from": 2015, "designs": ["rct"], "age": "aged", "humans": "on"}
    query = asked(client, q="aspirin OR heparin", **fields).query
    assert query.startswith('(aspirin OR heparin) AND (("Aged"[mh] NOT "Middle Aged"[mh]) OR')
    assert ' AND ("randomized controlled trial"[pt]' in query
    assert query.endswith("AND 2015:3000[dp] NOT (animals[mh] NOT humans[mh])")


def test_chosen_designs_replace_the_guided_query_s_own(client):
    query = asked(client, q="asthma", designs=["case-report"]).query
    assert "case reports" in query
    assert "randomized" not in query


def test_an_edited_query_wins(client):
    search = asked(client, q="asthma", guided="asthma[mh]", query="gout[mh]", year_from=2000)
    assert (search.query, search.seed) == ("gout[mh]", "")


def test_an_offered_query_that_lags_behind_the_typing_is_written_again(client):
    assert "Asthma" in asked(client, q="asthma", guided="asth", query="asth").query


@pytest.mark.parametrize("view", VIEWS)
def test_the_library_understands_every_guided_query(vocabulary, view):
    limits = Limits(2000, 2020, list(DESIGN_LIMITS), "child", humans=True)
    plan = plan_question("type 2 diabetes with heart failure in pregnancy", vocabulary, view)
    assert "2000:2020[dp]" in parse(write_query(plan, vocabulary, limits, True)).translation


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"q": " "}, "The query is empty"),
        ({"q": "", "humans": "on"}, "The query is empty"),
        ({"q": "asthma", "year_from": 2020, "year_to": 2010}, "swap the years"),
        ({"q": "asthma", "limit": 0}, "Citations: "),
        ({"q": "a" * 10_001}, "shorten it"),
        ({"q": "wren[au]", "source": "library"}, "does not support the PubMed tag"),
    ],
)
def test_a_bad_question_is_refused_and_kept(client, fields, message):
    reply = client.post("/", fields)
    assert reply.status_code == 400
    assert message in reply.text
    assert f'value="{fields["q"]}"' in reply.text
    assert not Search.objects.exists()


@pytest.mark.parametrize("typed", ["hyperte", "hypertnesion"])
def test_suggestions_complete_and_correct(client, typed):
    found = client.get("/guide", {"q": typed}).json()["suggestions"]
    assert "Hypertension" in [concept["name"] for concept in found]
