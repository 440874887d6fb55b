import pytest

ASPIRIN, STROKE = "MESH:D001241", "MESH:D020521"


@pytest.mark.parametrize(
    ("marked", "counts"),
    [
        (f"500|{ASPIRIN}|PREVENTS|{STROKE}", False),
        (f"500|{ASPIRIN}|CAUSES|{STROKE}", True),
        (f"500|MESH:D006493|TREATS|{STROKE}", True),
    ],
)
def test_a_correction_follows_a_verdict_that_has_moved(papers, marked, counts):
    first, second = papers.add("Aspirin TREATS Stroke", times=2)
    [answer] = papers.summary("Stroke", hidden=frozenset({f"{first}|{marked}"})).answers
    assert set(answer.tally.supporting) == ({first, second} if counts else {second})
