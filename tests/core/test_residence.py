import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from semmed import corpora, residence, searches
from semmed.residence import Residence
from tests.driving import finish

BIG = residence.ROOM_FOR_LARGE * 2 // 3


class Papers:
    def __init__(self):
        self.cycle = self


@pytest.fixture
def kept():
    return Residence(Papers)


def load(kept, key, size):
    value = kept.use(key)
    kept.grow(key, size)
    return weakref.ref(value)


def test_a_large_search_is_freed_before_the_next_is_loaded(kept):
    first = load(kept, "first", BIG)
    second = load(kept, "second", BIG)
    assert (first(), second()) == (None, kept.use("second"))


def test_the_search_used_longest_ago_goes_first(kept):
    size = residence.ROOM_FOR_LARGE // 2
    first, second = load(kept, "first", size), load(kept, "second", size)
    kept.use("first")
    load(kept, "third", size)
    assert first()
    assert not second()


def test_a_search_larger_than_the_room_and_its_background_both_stay(kept):
    huge = load(kept, "huge", 50_000)
    background = load(kept, "background", 250)
    kept.grow("huge", 50_000)
    assert (kept.use("huge"), kept.use("background")) == (huge(), background())


def test_a_newcomer_waits_for_the_request_that_is_using_its_room(kept):
    first = load(kept, "first", BIG)
    with ThreadPoolExecutor(1) as other:
        second = other.submit(load, kept, "second", BIG)
        with pytest.raises(TimeoutError):
            second.result(0.2)
        assert first()
        kept.release()
        assert second.result()()
    assert not first()


def test_the_end_of_a_request_ends_its_use(inline, pubmed, client):
    search = finish(searches.start("hypertension"))
    corpora.corpus_of(search)
    users = corpora._loaded._residents[search.pk].users
    assert users == {threading.get_ident()}
    client.get(f"/api/searches/{search.pk}/summary")
    assert not users
