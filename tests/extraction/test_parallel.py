import multiprocessing

import pytest

from summarizer.extraction import parallel
from summarizer.records import Citation

DRUGS = ["Aspirin", "Heparin", "Warfarin"]
CITATIONS = [Citation(str(n), f"{DRUGS[n % 3]} prevents stroke.") for n in range(620)]


@pytest.mark.parametrize(("least", "processes"), [(10, 2), (1000, 0)])
def test_only_a_long_run_is_spread_and_it_reads_the_same(extractor, monkeypatch, least, processes):
    monkeypatch.setattr(parallel, "WORTHWHILE", least)
    before = len(multiprocessing.active_children())
    found = parallel.ParallelExtractor(extractor, processes=2).extract(CITATIONS)
    first = next(found)
    assert len(multiprocessing.active_children()) - before == processes
    assert [first, *found] == list(extractor.extract(CITATIONS))
    assert first.predications
    assert len(multiprocessing.active_children()) == before
