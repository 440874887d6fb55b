"""Whether a paper studied a population, excluded it, or does not say.

A paper that only mentions a population does not say: a review of headache that touches on pregnancy
is no evidence that its drugs may be given then.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from summarizer.records import Paper, Sentence
from summarizer.summary.populations.ages import indexed_ages, stated_ages, typical_age
from summarizer.summary.populations.animals import is_of_animals
from summarizer.summary.populations.kinds import GROUPS, Group, Population, Span
from summarizer.text.sentences import sentences

STANDINGS = {"studied": "Studied it", "excluded": "Excluded it", "unsaid": "Do not say"}

_PEOPLE = (
    r"(?:(?:in|out-?)?patients|subjects|participants|volunteers|adults|children|women|men|people"
    r"|infants|adolescents|individuals|persons|mothers|recipients|residents|survivors|cases|those"
    r"|patient|woman|man|girl|boy|population)"
)
_DENIED = re.compile(
    r"(?:\bnon-?\s?|\b(?:(?<!with and )(?<!with or )without|not|no|free of|neither|absence of)"
    r"(?: (?:an?|any|known|prior|previous|overt|history|evidence|of|currently|\w+ (?:or|nor)))* )$"
)
_EXCLUSION = re.compile(r"\bexclu(?:ded?|sions?|ding)\b|\b(?:ineligible|not eligible)\b")
_EXCLUDES_BEFORE = re.compile(
    r"\b(?:were|was|are|is|be|been) (?:\w+ )?(?:excluded|ineligible|not eligible)\b(?! if)"
)
_OUTCOME = re.compile(
    r"\b(?:prevent\w*|risks?|incidence|incident|new-onset|develop\w*|onset|rates?|predict\w*)"
    r"(?: of| for)?(?: the)? $"
)
_PEOPLE_WITH = re.compile(
    rf"\b{_PEOPLE}\b[^.;]{{0,60}}?\b(?:with|had|have|having|suffering from|undergoing|underwent|on"
    r"|after|during|in|who (?:were|are)|(?:hospitali[sz]ed|treated|admitted) for)\b[^.;%]{0,70}$"
)
_AS_PEOPLE = re.compile(rf"[^ ]*(?: [\w()-]+,?){{0,3}}? {_PEOPLE}\b|[^ ]*(?<=ics)\b")
_IS_PEOPLE = re.compile(rf"\b{_PEOPLE}$|(?:ics|ers|borns|ates|teens|seniors|elderly|ill)$")
_WITHIN = re.compile(r"\b(?:in|during|among|for|of) (?:the )?(?:[\w-]+ )?$")
_TREATED = re.compile(r"\b(?:treatment|therapy|management) (?:of|for) $")
_SHARE = re.compile(r"(?:%|percent)\)?(?: [\w-]+){0,5} $")
_OWN_STUDY = re.compile(
    r"random|enrol|recruit|included|eligible|assigned|\bwe\b|\b(?:this|our|present) (?:\w+ )?"
    r"(?:study|trial|analysis)|(?:was|were) (?:\w+ )?(?:studied|treated|given|evaluated|compared"
    rf"|assessed|investigated|conducted|examined)|\d(?: [\w-]+,?){{0,4}} {_PEOPLE}"
)
_SHORT_FORM = re.compile(r"\w* \(([a-z][a-z0-9-]{1,7})\)")
# Their abstracts range widely, so only the title says what they are about.
_SURVEYS = ("review", "guideline")
# A trial of those aged 18 to 65 is not of children or of older adults.
_SLACK = 1
_OLD = 65


class Standing(NamedTuple):
    """`name` is a key of STANDINGS. `sentence` is the one that tells, unless the indexing did."""

    name: str
    sentence: Sentence | None = None


def sort_papers(
    papers: Iterable[Paper], populations: Sequence[Population]
) -> dict[str, tuple[str, ...]]:
    """PMIDs by standing."""
    pmids: dict[str, list[str]] = {name: [] for name in STANDINGS}
    for paper in papers:
        pmids[standing(paper, populations).name].append(paper.citation.pmid)
    return {name: tuple(found) for name, found in pmids.items()}


def standing(paper: Paper, populations: Sequence[Population]) -> Standing:
    """A paper studied several populations only if it studied each."""
    each = (_standing(paper, one) for one in populations)
    found = min(each, key=lambda one: ("excluded", "unsaid", "studied").index(one.name))
    # Pregnant rats are not pregnant women.
    return Standing("unsaid") if found.name == "studied" and is_of_animals(paper) else found


def _standing(paper: Paper, population: Population) -> Standing:
    # Offsets must hold, and the lower case of İ is two characters.
    text = paper.citation.text.replace("İ", "I").lower()
    found = _as_named(paper, text, population.spans(paper, text))
    if not isinstance(population, Group) or found.name == "excluded":
        return found
    if found.name == "unsaid" and population.ages:
        found = _by_age(paper, text, population)
    if found.name == "unsaid" and not population.words:
        young = _standing(paper, GROUPS["children"])
        return young._replace(name="excluded") if young.name == "studied" else Standing("studied")
    return found


def _as_named(paper: Paper, text: str, spans: Sequence[Span]) -> Standing:
    if not spans:
        return Standing("unsaid")
    told: dict[str, list[Sentence]] = {}
    spans = [*spans, *_short_forms(spans, text)]
    for sentence in sentences(paper.citation):
        for start, end in spans:
            if sentence.start <= start < sentence.end:
                words = text[sentence.start : start], text[start:end], text[end : sentence.end]
                told.setdefault(_telling(sentence, *words), []).append(sentence)
    if "title" in told:
        return Standing("studied", told["title"][0])
    if "exclusion" in told:
        return Standing("excluded", told["exclusion"][0])
    if paper.study.design in _SURVEYS:
        return Standing("unsaid")
    if "enrolment" in told:
        return Standing("studied", told["enrolment"][0])
    if "denial" in told:
        return Standing("excluded", told["denial"][0])
    is_recurrent = len({sentence for own in told.values() for sentence in own}) > 2
    if "conclusion" in told and is_recurrent and paper.study.design != "unknown":
        return Standing("studied", told["conclusion"][0])
    return Standing("unsaid")


def _telling(sentence: Sentence, before: str, name: str, after: str) -> str:
    """What one naming of the population tells about the paper."""
    is_own = sentence.role in ("title", "objective", "methods") or (
        sentence.role in ("", "results") and bool(_OWN_STUDY.search(before + name + after))
    )
    if sentence.role != "background" and _is_excluded(before, after):
        return "exclusion"
    if _DENIED.search(before) or after.startswith("-free"):
        return "denial" if is_own else "mention"
    if _OUTCOME.search(before) or _SHARE.search(before):
        return "mention"
    if sentence.role == "title":
        return "title"
    if not _IS_PEOPLE.search(name) and (before.endswith(" or ") or after.startswith(" or ")):
        # Those with "vascular disease or diabetes" need not have had it.
        return "mention"
    of_people = (
        _PEOPLE_WITH.search(before)
        or _AS_PEOPLE.match(after)
        or _TREATED.search(before)
        or (_IS_PEOPLE.search(name) and re.search(r"\d ", before))
        or (_WITHIN.search(before) and sentence.role in ("objective", "conclusions"))
    )
    if of_people and is_own and (sentence.role != "results" or _enrols(before + after)):
        return "enrolment"
    return "conclusion" if of_people and sentence.role == "conclusions" else "mention"


def _enrols(words: str) -> bool:
    """Results name subgroups too."""
    return bool(re.search(r"randomi[sz]ed|randomly|enrol|recruit|included|total of", words))


def _is_excluded(before: str, after: str) -> bool:
    before, after = before.rpartition(";")[2], after.partition(";")[0]
    announced = _EXCLUSION.search(before) and not _EXCLUDES_BEFORE.search(before)
    return bool(announced or _EXCLUDES_BEFORE.search(after) or "exclusion criteri" in after)


def _short_forms(spans: Iterable[Span], text: str) -> Iterator[Span]:
    """After "chronic migraine (CM)", each CM."""
    defined = {found[1] for _, end in spans if (found := _SHORT_FORM.match(text, end))}
    for short in sorted(defined):
        yield from (found.span() for found in re.finditer(rf"(?<!\()\b{short}\b", text))


def _by_age(paper: Paper, text: str, group: Group) -> Standing:
    youngest, oldest = group.ages
    stated, typical = stated_ages(text), typical_age(text)
    ages = stated or indexed_ages(paper.citation)
    if ages and youngest - _SLACK <= ages.low and ages.high <= oldest * 1.1:
        return Standing("studied", _sentence_at(paper, ages.start))
    # A mean of 62 is not that of a study of older adults, though a lower bound of 60 is.
    least = _OLD if youngest > oldest / 3 and oldest > _OLD else youngest
    if typical and least <= typical.low < oldest:
        return Standing("studied", _sentence_at(paper, typical.start))
    if stated and (stated.low >= oldest - _SLACK * (oldest > 2) or stated.high <= least):
        return Standing("excluded", _sentence_at(paper, stated.start))
    return Standing("unsaid")


def _sentence_at(paper: Paper, offset: int) -> Sentence | None:
    return next((s for s in sentences(paper.citation) if s.start <= offset < s.end), None)
