"""A sentence's estimates as results: each with its outcome, its arms and who did better."""

import re
from typing import cast

from summarizer.appraisal.results import direction
from summarizer.appraisal.results.abstract import Abstract
from summarizer.appraisal.results.arms import is_control
from summarizer.appraisal.results.beside import Beside
from summarizer.appraisal.results.outcomes import Outcomes, shared_out
from summarizer.appraisal.results.polarity import is_outcome, more_is_good
from summarizer.appraisal.results.presumption import is_a_benefit, is_a_doubtful_loss
from summarizer.appraisal.results.sides import sides
from summarizer.appraisal.results.statement import Span, Statement
from summarizer.appraisal.results.strangers import bears_out
from summarizer.appraisal.results.thread import Thread
from summarizer.appraisal.results.values import Pair, fits
from summarizer.appraisal.results.wording import wording
from summarizer.appraisal.results.words import WORDS, ends_with
from summarizer.records import Measure, Result
from summarizer.text.statistics import RATIOS, Estimate

_MEASURES = {"ratio": "OTHER", "NNT": "OTHER", "difference": "MD"}
_UNIT = re.compile(r"[-+]? ?[\d.]+ ?(?:(%|percent|pp\b)|([a-z]))?")
# An "effect size" beyond this is in the outcome's own units.
_LARGEST_BARE_RRR = 10
_UNIT_PERCENT = re.compile(r"[\d.]+ ?(?:%|percent)")
_LARGEST_SMD = 10
_A_DOSE = re.compile(r"(?i)(?:low|moderate|medium|high)[ -]doses?")
_SIZED = re.compile(r"(\d+(?:\.\d+)?) ?% (?:reduction|decrease|improvement) in (?:the )?")
_ROUNDING = 2
_AND = re.compile(r",? and |, ")
_RESTATED = re.compile(r"\W*(?:of )?(?:the |an? )?(?:composite of )?")


def effects(
    abstract: Abstract,
    thread: Thread,
    statement: Statement,
    compared: list[Estimate],
    pairs: list[Pair],
    outcomes: Outcomes,
) -> list[Result]:
    floors = [0, *(statement.closed(estimate.end) for estimate in compared)]
    names = _names(statement, compared, floors, outcomes)
    # Where several doses share a bracket of estimates, the rates before it are only the last's.
    doses = {naming.dose for naming in statement.namings} - {""}
    if len(doses) > 2 and len(compared) > 1 and all(p.first.start < floors[1] for p in pairs):
        pairs = []
    results: list[Result] = []
    own: list[Pair] = []
    for estimate, floor, name in zip(compared, floors, names, strict=False):
        lead = statement.lower[floor : estimate.start]
        reference = None if "component" in lead else WORDS["primary"].search(lead)
        if not (name or results or reference):
            turn = WORDS["turn"].search(statement.lower, estimate.end)
            name = outcomes.after(estimate.end, turn.start() if turn else len(statement.text))
        # "Less gout in smokers (...) and without diabetes (...)" goes on listing people.
        people = name if results and outcomes.goes_on_listing(floor, estimate.start, name) else ""
        if results and outcomes.is_a_label(name, compared[len(results) - 1].start):
            people = name
        name = "" if people or _A_DOSE.fullmatch(abstract.spelled_out(name)) else name
        if not (name or reference) and (second := WORDS["secondary"].search(lead)):
            name = abstract.secondary.meant_by(second[0]) or second[0]
        name = _without_size(name, estimate)
        outcome = _outcome(abstract, name, reference[0] if reference else "") or thread.outcome
        outcome = outcome or abstract.primary.meant_by("")
        # A second measure in one bracket is of the same rates.
        if name or not statement.depths[min(floor, estimate.start)] or "%" in lead:
            own = [pair for pair in pairs if floor <= pair.first.start < estimate.start]
        result = _effect(abstract, thread, statement, estimate, floor, outcome, own)
        if results and _is_listed_alike(statement, floor, estimate, results[-1], result):
            result = result._replace(
                favours="intervention", lower_is_better=results[-1].lower_is_better
            )
        subgroup = people or outcomes.subgroup(Span(estimate.start, estimate.end))
        continued = bool(results and not name and results[-1].primary)
        primary = (
            bool(reference or continued or abstract.primary.covers(outcome))
            and not subgroup
            and not WORDS["other_analysis"].search(statement.lower, 0, estimate.start)
            and bool(
                reference
                or _subject(result) not in thread.primaries
                or WORDS["whole_population"].search(lead)
            )
        )
        # What a treatment lessens against placebo is not a harm of it, whatever its name.
        eased = result.favours == "intervention" and is_control(thread.sides.comparator)
        eased = eased and "adverse event" not in outcome
        harm = not eased and abstract.is_harm(outcome, lead)
        results.append(result._replace(primary=primary, harm=harm, subgroup=subgroup))
        thread.outcome = outcome
        if estimate.kind != "NNT" or not thread.kind:
            thread.kind = estimate.kind
    thread.primaries |= {_subject(result) for result in results if result.primary}
    return results


def _is_listed_alike(
    statement: Statement, floor: int, estimate: Estimate, last: Result, result: Result
) -> bool:
    """`More walking (...) and zorbling (...)`: authors do not list a harm with a benefit."""
    unknown = result.favours is None and not is_outcome(result.outcome.lower())
    side = direction.side_of_no_effect(statement, estimate)
    return (
        unknown
        and last.favours == "intervention"
        and (last.measure, last.lower_is_better, last[1:3])
        == (result.measure, side < 0, result[1:3])
        and bool(_AND.match(statement.lower, floor))
        and not WORDS["harm"].search(statement.lower, floor, estimate.start)
        and not WORDS["turn"].search(statement.lower, floor, estimate.start)
        and not WORDS["change"].search(statement.lower, floor, estimate.name[0])
    )


def _subject(result: Result) -> tuple[str, str, str]:
    return result.outcome, result.intervention, result.comparator


def _names(
    statement: Statement, compared: list[Estimate], floors: list[int], outcomes: Outcomes
) -> list[str]:
    names = [
        outcomes.of_estimate(Span(*estimate.name), Span(estimate.start, estimate.end), floor)
        for estimate, floor in zip(compared, floors, strict=False)
    ]
    listed = len(names) > 1 and names[0] and not any(names[1:])
    # "No difference in deaths or in strokes (ratios 1.1 and 1.2)".
    if listed and len(several := outcomes.all_before(compared[0].start)) == len(names):
        shared_bracket = statement.depths[floors[1]] and _AND.fullmatch(
            statement.lower, floors[1], compared[1].start
        )
        if shared_bracket or "respectively" in statement.lower[compared[-1].end :]:
            return several
    if listed and (
        not statement.depths[compared[0].start]
        or "respectively" in statement.lower[compared[-1].end :]
    ):
        return shared_out(names[0], len(names))
    return names


def _without_size(name: str, estimate: Estimate) -> str:
    """`A 30% reduction in pain` is an outcome of those who had one, unless 30% is the effect."""
    sized = _SIZED.match(name)
    if not sized:
        return name
    is_effect = abs(float(sized[1]) - 100 * abs(1 - (estimate.value or 0))) < _ROUNDING
    counted = estimate.kind in (*RATIOS, "RD", "NNT", "difference") and not is_effect
    return name if counted else name[sized.end() :]


def _outcome(abstract: Abstract, name: str, reference: str) -> str:
    """`The primary outcome` gives way to its definition, here or in an earlier sentence."""
    named = WORDS["primary"].search(name.lower())
    if named:
        rest = _RESTATED.sub("", name[named.end() :], count=1)
        known = more_is_good(rest) is not None
        return rest if known else abstract.primary.meant_by(named[0]) or rest or name
    return name or (reference and (abstract.primary.meant_by(reference) or reference))


def _effect(
    abstract: Abstract,
    thread: Thread,
    statement: Statement,
    estimate: Estimate,
    floor: int,
    outcome: str,
    pairs: list[Pair],
) -> Result:
    place = Span(min(estimate.name[0], estimate.start), estimate.end)
    found = sides(statement, abstract.arms, place, floor, thread.sides, carried=True)
    measure = _measure(statement, estimate, outcome, pairs)
    meaning = _meaning(abstract, statement, estimate, floor, outcome)
    beside = Beside(statement, estimate, measure, meaning)
    rates = beside.rates(pairs, floor, outcome)
    own = beside.values(thread, found, rates, floor)
    borne_out = rates and bears_out(statement, rates, found, floor, abstract.is_trial)
    said = wording(statement, Span(estimate.start, estimate.end), found, outcome)
    apart = direction.winner_apart(said, own and own.numbers, meaning)
    # The arms' own values show which arm a ratio puts first. Some papers put the control first.
    if own and own.are_inverted and measure in (*RATIOS, "RRR"):
        # Curves may cross, so medians show nothing where the interval includes no effect.
        telling = own.are_rates or direction.side_of_no_effect(statement, estimate)
        if own.are_sure and telling and not found.stated and measure != "RRR":
            found, own, apart = found.swapped(), own.swapped(), apart and -apart
        else:
            own, apart = None, None
    # Rates that the words contradict may be in either order.
    own = None if apart is None else own
    good = direction.good_side(statement, estimate, meaning, apart)
    side = direction.side_of_no_effect(statement, estimate)
    if side and not good and apart == 0:
        good = side * is_a_benefit(abstract, statement, estimate, found, outcome)
    elif side * good < 0 and not said.merit:
        good *= not is_a_doubtful_loss(abstract, estimate, found, outcome, meaning)
    thread.sides = found
    # Under an event's name, rates of surviving it would read backwards.
    spared = beside.of_survival or WORDS["survived"].search(statement.lower, floor, estimate.start)
    misleading = spared and more_is_good(abstract.spelled_out(outcome)) is False
    return Result(
        statement.sentence,
        *abstract.arm_names(found),
        abstract.shown(outcome),
        measure,
        estimate.value,
        estimate.low,
        estimate.high,
        own.numbers if own and borne_out and not misleading else None,
        direction.FAVOURS.get(side * good) if side else "neither",
        level=estimate.level,
        lower_is_better=good < 0 if good else None,
    )


def _meaning(
    abstract: Abstract, statement: Statement, estimate: Estimate, floor: int, outcome: str
) -> direction.Sense:
    at = statement.lower.find(outcome.lower())
    feared = (
        abstract.names_disorder(abstract.spelled_out(outcome))
        or abstract.names_disorder(outcome)
        or WORDS["harm"].search(outcome.lower())
        or WORDS["feared_after"].search(outcome)
        or (at > 0 and ends_with("feared", statement.lower, at, 40))
    )
    if at > 0 and ends_with("lacked", statement.lower, at, 16):
        return direction.Sense(0, 0)
    # What people are said to achieve is good, whatever its name.
    if estimate.kind in ("OR", "RR") and at > 0 and ends_with("sought", statement.lower, at, 30):
        return direction.Sense(1, 1)
    if at >= 0 and WORDS["went_well"].match(statement.lower, at + len(outcome)):
        return direction.Sense(1, 1)
    # A scale may be known by its short name alone.
    spelled = abstract.spelled_out(outcome)
    name = (
        outcome if more_is_good(spelled) is None and more_is_good(outcome) is not None else spelled
    )
    meaning = direction.sense(name, estimate.kind, bool(feared))
    if meaning == (0, 0) and more_is_good(name) is None and not is_outcome(name.lower()):
        meaning = direction.Sense(*[abstract.aim(outcome)] * 2)
    # In "survival was longer (hazard ratio for death...)", the words and values are of survival.
    if (
        estimate.kind == "HR"
        and meaning.estimate < 0
        and WORDS["survival"].search(statement.lower, floor, estimate.start)
    ):
        return meaning._replace(amount=1)
    return meaning


def _measure(statement: Statement, estimate: Estimate, outcome: str, pairs: list[Pair]) -> Measure:
    """A plain difference is one of risks if it is in percentage points of people."""
    if estimate.kind in ("difference", "MD"):
        text, outcome = statement.lower, outcome.lower()
        orders = (order for pair in pairs for order in (pair.numbers, pair.numbers[::-1]))
        of_rates = any(fits(order, "RD", estimate) for order in orders)
        unit = _UNIT.match(text, estimate.start)
        in_points = unit and (unit[1] or (not unit[2] and WORDS["counted"].search(outcome)))
        continuous = WORDS["continuous"].search(outcome) or WORDS["mean_change"].search(text)
        if of_rates and WORDS["share_of_people"].search(text):
            return "RD"
        if not continuous and (of_rates or (in_points and estimate.kind == "difference")):
            return "RD"
    # With no percent sign, RRR may be a fraction or a "relative risk ratio".
    if estimate.kind == "RRR" and estimate.low > 0 and estimate.high < _LARGEST_BARE_RRR:
        return "RRR" if _UNIT_PERCENT.match(statement.lower, estimate.start) else "OTHER"
    if estimate.kind == "SMD" and abs(estimate.value or 0) > _LARGEST_SMD:
        return "MD"
    return cast(Measure, _MEASURES.get(estimate.kind, estimate.kind))
