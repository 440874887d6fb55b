"""Where the evidence method cuts its list.

The paper found most false answers among those stated once or twice, but in a small search that is
all the evidence there is. So the bar rises with the size of the literature.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import prod, sqrt

from summarizer.records import Answer, Edge
from summarizer.vocabulary import Vocabulary

CUT = frozenset({"weak", "incidental"})
SET_ASIDE = CUT | {
    "only-studied",
    "presumed",
    "mostly-failed",
    "advised-against",
    "divided",
    "retracted",
}

# The bar is this times the root of all answers' scores, up to a little over one randomized trial.
_SLOPE = 0.06
_HIGHEST_BAR = 2.5
# The rest of a drug's class vouches for it when that scores this many times the bar.
_CLASS_BARS = 4
LEAST_SPECIFICITY = 0.4
LEAST_CONFIDENCE = 0.75


def flag_weak(answers: Sequence[Answer], vocabulary: Vocabulary) -> list[Answer]:
    """The same answers, with those too weak to list flagged."""
    supported = [answer for answer in answers if SET_ASIDE.isdisjoint(answer.flags)]
    bar = min(_HIGHEST_BAR, _SLOPE * sqrt(sum(answer.score for answer in supported)))
    by_class: dict[str, float] = defaultdict(float)
    for answer in supported:
        by_class[answer.group] += answer.score

    def judged(answer: Answer) -> Answer:
        if not SET_ASIDE.isdisjoint(answer.flags):
            return answer
        if answer.parts["focus"] < LEAST_SPECIFICITY:
            return replace(answer, flags=("incidental", *answer.flags))
        id = answer.concept.id
        in_class = vocabulary.drug_class(id) or vocabulary.is_class(id)
        vouched = in_class and by_class[answer.group] - answer.score >= _CLASS_BARS * bar
        if (answer.score < bar or confidence(answer.edges) < LEAST_CONFIDENCE) and not vouched:
            return replace(answer, flags=("weak", *answer.flags))
        return answer

    return list(map(judged, answers))


def confidence(edges: Iterable[Edge]) -> float:
    """The chance that at least one supporting paper was read rightly."""
    surest: dict[str, float] = {}
    for paper, predication, stance in (item for edge in edges for item in edge.evidence):
        if stance == "for" and not paper.citation.retracted:
            pmid = paper.citation.pmid
            surest[pmid] = max(surest.get(pmid, 0), predication.confidence)
    return 1 - prod(1 - sure for sure in surest.values())
