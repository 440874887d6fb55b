"""Which of a sentence's estimates compare two arms, and by what measure."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import sqrt

from summarizer.appraisal.results import strangers
from summarizer.appraisal.results.statement import Statement
from summarizer.appraisal.results.words import PATTERNS, WORDS
from summarizer.text.statistics import RATIOS, Estimate, Kind

_UNIT = re.compile(rf"[-+]? ?[\d.,]+ ?(%|percent|{PATTERNS['time_unit']}\b|per )?")
_OF_PEOPLE = re.compile(rf" (?:of (?:the |all )?)?(?:{PATTERNS['people']})")
_OWN_RATIOS = re.compile(
    r"\) (?:(?:as )?(?:compared with|versus|vs\.?) [a-z]+|than in the \S+ group) \("
)
_SPREAD = re.compile(r"(?:range|iqr|interquartile|median|\bsd\b)[^.;]{0,25}$")
_VERSUS_NUMBER = re.compile(
    rf"[^;]{{0,60}}?(?<!\w)(?:{PATTERNS['versus']}) (?:[a-z-]+ ){{0,2}}[-+(]?\d"
)
_NUMBER_VERSUS = re.compile(rf"\d[^;]{{0,70}}(?<!\w)(?:{PATTERNS['versus']}) (?:[a-z-]+ ){{0,2}}$")
_OWN = re.compile(r"[^,;]{0,25}?\b(?:in|with|for|on|among)\b[^,;(]{0,35}$")
_AGAINST = re.compile(r"between(?: the)?(?: two)?[ -](?:group|arm|treatment)| than (?!at |before)")
_BY = re.compile(
    r"\b(?:by|(?:reduction|increase|decrease) (?:of|was)) (?:an? (?:\w+ )?of |about )?$"
)
_EFFICACY = re.compile(r"\befficacy(?:,| of| was| against [^%]{0,90}) $")
_TIMED = re.compile(rf" {PATTERNS['time_unit']}\b| per \d")
_WITHIN_ARM = re.compile(r" in the [^,;()]{1,40} (?:group|arm)\b")
_AFTER_VALUES = re.compile(r" vs?\.? [^;]+; $")
_TIMES = re.compile(r"[\d.]+(?: times|[ -]fold)")
_LINKED = re.compile(r"\bwere (?:\w+ ){0,2}(?:associated|related|likely)")
_BESIDE = 60
_LESS = re.compile(r"reduc|lower|decreas|effective|efficacy|fewer|less")


def contrasts(statement: Statement, earlier: Kind, is_trial: bool) -> list[Estimate]:
    """Each with its kind. One without a name takes the last one's, or the `earlier` kind."""
    if not _compares_arms(statement, is_trial):
        return []
    found = list(_contrasts(statement, earlier, is_trial))
    # Outside a trial, ratios that come before their verb are those of a list of factors.
    listed = not is_trial and len(found) > 1 and _LINKED.search(statement.lower, found[1].end)
    return (
        _of_arms(statement, found) if listed or WORDS["factors"].search(statement.lower) else found
    )


def _of_arms(statement: Statement, found: list[Estimate]) -> list[Estimate]:
    """Of a list of factors, each with its ratio, the one that is the treatment."""
    floors = [0, *(estimate.end for estimate in found)]
    return [
        estimate
        for estimate, floor in zip(found, floors, strict=False)
        if _AGAINST.search(statement.lower, floor, estimate.start)
        or any(
            len(found) == 1 or estimate.start - naming.end < _BESIDE
            for naming in statement.named(floor, estimate.start)
        )
    ]


def _compares_arms(statement: Statement, is_trial: bool) -> bool:
    """Not a prognostic factor, nor a comparison of people by something that nobody gave them."""
    text, namings = statement.lower, statement.namings
    if WORDS["no_effect_of_arms"].search(text):
        return False
    # Each arm has a ratio of its own, which is then the effect of something else within it.
    if any(
        _OWN_RATIOS.fullmatch(text, a.end, b.name[0])
        for a, b in pairwise(statement.estimates)
        if a.kind in RATIOS and b.kind in RATIOS
    ):
        return False
    if not is_trial and strangers.is_the_outcome(statement):
        return False
    if len({naming.arm for naming in namings}) > 1:
        return is_trial or not WORDS["prognostic"].search(text)
    if WORDS["other_contrast"].search(text) and not any(naming.compared for naming in namings):
        return False
    if strangers.is_a_trait(statement, is_trial):
        return False
    # "Stopping was associated with more deaths in the zorvex group" is about stopping.
    linked = WORDS["was_associated"].match(text)
    if linked and not any(naming.start < linked.end() or naming.compared for naming in namings):
        return False
    if not namings and WORDS["others_compared"].search(text):
        return False
    if namings:
        # Even in a trial, a lone name that "predicted" something is a marker or a risk factor.
        is_compared = is_trial and any(naming.compared for naming in namings)
        return is_compared or not WORDS["prognostic"].search(text)
    return is_trial and not (WORDS["prognostic"].search(text) or WORDS["association"].search(text))


def _contrasts(statement: Statement, earlier: Kind, is_trial: bool) -> Iterator[Estimate]:
    last: Kind = ""
    rated = False
    for estimate in statement.estimates:
        if estimate.value is None:
            continue
        kind = estimate.kind
        if kind in ("", "difference") and WORDS["less_risk"].match(statement.lower, estimate.start):
            kind = "RRR"
        listed = not kind and (last or earlier) in RATIOS and _follows_values(statement, estimate)
        if kind not in RATIOS and not listed and _is_one_arms(statement, estimate):
            rated = rated or (_is_like_a_ratio(estimate) and not _unit(statement, estimate))
            continue
        # Once the arms' own rates have looked like ratios, only its place tells a ratio.
        if not kind and (listed or not rated):
            worded = _worded(statement, estimate) if is_trial else ""
            relative = worded == "RRR" and last != "RD" and "absolute" not in statement.lower
            kind = worded if relative else _inherited(statement, estimate, last, earlier) or worded
        if kind:
            last = kind
            if estimate.is_sound:
                yield estimate._replace(kind=kind)


def _follows_values(statement: Statement, estimate: Estimate) -> bool:
    """`(18% vs 19%; 0.86 [0.36-2.06])`: the last in the bracket is the ratio."""
    follows = _AFTER_VALUES.search(statement.lower, max(0, estimate.start - 60), estimate.start)
    return bool(follows) and _is_like_a_ratio(estimate)


def _is_one_arms(statement: Statement, estimate: Estimate) -> bool:
    """A value that is set against another, or is said to be an arm's."""
    text = statement.lower
    if estimate.kind and estimate.start - estimate.name[1] < 25:
        return False
    end = statement.closed(estimate.end)
    if _VERSUS_NUMBER.match(text, end) and not WORDS["more_or_less"].match(text, end):
        following = [e for e in statement.estimates if e.start > estimate.start]
        if following and not following[0].kind and following[0].start - end < 90:
            return True
    return bool(_NUMBER_VERSUS.search(text, max(0, estimate.start - 110), estimate.start))


def _has_own_arm(statement: Statement, estimate: Estimate) -> bool:
    """Whether this and another unnamed value are each followed or led by a different arm."""
    if WORDS["more_or_less"].match(statement.lower, statement.closed(estimate.end)):
        return False
    unnamed = [other for other in statement.estimates if not other.kind]
    owners = set()
    for other in unnamed:
        end = statement.closed(other.end)
        after = [
            n for n in statement.named(end, end + 60) if _OWN.match(statement.lower, end, n.start)
        ]
        before = statement.named(max(0, other.start - 60), other.start)
        owners |= {naming.arm for naming in after[:1] or before[-1:]}
    return len(unnamed) > 1 and (len(owners) > 1 or "respectively" in statement.lower)


def _is_set_against_another(statement: Statement, estimate: Estimate) -> bool:
    """`With A (1.0, CI ...) compared with B (1.4, CI ...)`: neither is a difference."""
    unnamed = (other for other in statement.estimates if not other.kind)
    return any(
        estimate in (one, other) and WORDS["versus"].search(statement.lower, one.end, other.start)
        for one, other in pairwise(unnamed)
        if other.start - one.end < 60
    )


def _inherited(statement: Statement, estimate: Estimate, last: Kind, earlier: Kind) -> Kind:
    kind = last or earlier
    unit = _unit(statement, estimate)
    if not estimate.declared and _SPREAD.search(
        statement.lower, max(0, estimate.start - 40), estimate.end
    ):
        return ""
    if kind in RATIOS:
        if unit or _TIMED.match(statement.lower, statement.closed(estimate.end)):
            return ""
        # A sentence that names its ratio later gives the arms' own values before it.
        early = not last and any(e.kind in RATIOS for e in statement.estimates)
        within = not last and _WITHIN_ARM.match(statement.lower, statement.closed(estimate.end))
        rated = within and not WORDS["change"].search(statement.lower, 0, estimate.start)
        return kind if _is_like_a_ratio(estimate) and not (early or rated) else ""
    if _OF_PEOPLE.match(statement.lower, statement.closed(estimate.end)):
        return ""
    if kind == "RRR":
        like = unit in ("%", "percent") and bool(last or _LESS.search(statement.lower))
        return kind if like and not (not last and _has_own_arm(statement, estimate)) else ""
    if _is_set_against_another(statement, estimate):
        return ""
    if last:
        return last if not _has_own_arm(statement, estimate) or statement.estimates[0].kind else ""
    own = _has_own_arm(statement, estimate) or WORDS["from_baseline"].search(statement.lower)
    alike = (
        kind == "NNT"
        or estimate.low < 0
        or (estimate.declared and WORDS["change"].search(statement.lower))
    )
    return kind if alike and not own else ""


def _worded(statement: Statement, estimate: Estimate) -> Kind:
    """An effect told in words: `reduced the risk by 24%`, or `1.1 mm Hg higher than`."""
    text = statement.lower
    if not estimate.declared or _has_own_arm(statement, estimate):
        return ""
    after_value = _UNIT.match(text, estimate.start)
    worded = (
        _BY.search(text, max(0, estimate.start - 30), estimate.start)
        or WORDS["more_or_less"].match(text, statement.closed(estimate.end))
        or WORDS["more_or_less"].match(text, after_value.end() if after_value else 0)
    )
    if _unit(statement, estimate) in ("%", "percent"):
        efficacy = _EFFICACY.search(text, max(0, estimate.start - 100), estimate.start)
        if efficacy or text.startswith(" effective", after_value.end() if after_value else 0):
            return "RRR"
        if worded and _LESS.search(text) and WORDS["event_risk"].search(text):
            return "RRR"
    if _TIMES.match(text, estimate.start):
        return "ratio" if worded and _is_like_a_ratio(estimate) else ""
    against = any(n.compared for n in statement.namings) or bool(_AGAINST.search(text))
    within = WORDS["from_baseline"].search(text)
    # "Pain fell by 57%" is one arm's change, unless something is said to be compared.
    if worded and (against or (worded.re is not _BY and not within)):
        return "difference"
    effect = estimate.low < 0 or WORDS["of_effect"].search(text, 0, estimate.start)
    return "difference" if against and effect and not within else ""


def _unit(statement: Statement, estimate: Estimate) -> str:
    unit = _UNIT.match(statement.lower, estimate.start)
    return unit[1] or "" if unit else ""


def _is_like_a_ratio(estimate: Estimate) -> bool:
    """A ratio lies midway between its bounds on a log scale, and is printed with decimals."""
    value, low, high = estimate.value or 0, estimate.low, estimate.high
    return (
        low > 0 and value < 30 and abs(sqrt(low * high) - value) <= 0.06 * value + 0.02 and low < 5
    )
