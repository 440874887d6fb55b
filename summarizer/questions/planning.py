"""Gives each term of a question its part: seed, focus, population, or none."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from summarizer.queries.names import familiar, plain, spoken
from summarizer.questions.lexicon import VIEWS_USING
from summarizer.questions.phrases import Phrase, read_phrases
from summarizer.questions.plan import Plan
from summarizer.questions.terms import read_terms
from summarizer.questions.viewpoint import view_of
from summarizer.summary.populations import population
from summarizer.summary.populations.kinds import Patients
from summarizer.summary.seeds import ABOUT_SUBSTANCES
from summarizer.vocabulary import Vocabulary, spelling

LONGEST_QUESTION = 400
_SYNTAX = re.compile(r'[\["“*]|\b(?:AND|OR|NOT)\b')
# The cues that a view's own condition follows: "prevents stroke", "risk factor for asthma".
_POINTING = ("prevent", "cause", "factor", "risk", "diagnose", "treat")
_LONGEST_ABBREVIATION = 5
_JOINTS = ("filler", "in", "on", "for", "with", "and", "together", "compare")


def is_plain(text: str) -> bool:
    """Whether it could be a question, rather than a query in PubMed's language."""
    return len(text) <= LONGEST_QUESTION and not _SYNTAX.search(text)


def plan_question(
    question: str, vocabulary: Vocabulary, view: str = "treatment", insist: bool = False
) -> Plan:
    """`view` is for a question that names none, or, with `insist`, whatever it names."""
    question = " ".join(question.split())
    if not is_plain(question):
        return Plan(question, view, verbatim=True)
    terms, corrections = read_terms(question, vocabulary)
    phrases = read_phrases(terms)
    if not insist:
        view = view_of([p.whole for p in phrases if p.marker != "people" or p.is_agent], view)
    named = list({p.term.concept: p for p in phrases if p.term.concept}.values())
    seed = _seed(named, view)
    others = [p for p in named if p is not seed]
    people = [p for p in others if _is_population(p, seed, view)]
    events = [p for p in others if p.term.kind == "event" and view != "adverse-effects"]
    focus = [p for p in others if p not in (*people, *events)]
    groups = [p for p in phrases if p.term.kind == "group"]
    words, unused = _left_over(phrases, seed, view)
    if not (seed or words):
        # Such as "pregnancy" alone, where the people are the topic.
        is_worded = any(term.kind not in _JOINTS for term in terms)
        return Plan(question, view, words=(plain(question.rstrip("?.")),) * is_worded)
    return Plan(
        question=question,
        view=view,
        seed=seed and seed.term.concept,
        focus=tuple(filter(None, (p.term.concept for p in focus))),
        populations=tuple(
            dict.fromkeys([*(p.term.name for p in groups), *(_name(p, vocabulary) for p in people)])
        ),
        subtype=_name(seed, vocabulary) if seed and seed.qualifiers else "",
        words=(*words, *(p.term.text for p in events)),
        unused=(*unused, *(word for p in focus for word in p.qualifiers)),
        readings=tuple(_readings([*named, *groups], vocabulary)),
        corrections=tuple(correction.note for correction in corrections),
        typed={p.term.concept.id: p.term.text for p in named if p.term.concept},
    )


def _seed(named: Sequence[Phrase], view: str) -> Phrase | None:
    agents = sorted((p for p in named if p.is_agent), key=lambda p: p.term.kind == "gene")
    conditions = [p for p in named if p.term.kind == "condition"]
    if view in ABOUT_SUBSTANCES:
        agents.sort(key=lambda p: p.term.kind not in ("medicine", "treatment"))
    if view in ABOUT_SUBSTANCES and agents:
        return agents[0]
    # With no condition, what the treatment is for: "varenicline for smoking".
    agents.sort(key=lambda p: p.follows != "for")
    if view == "risk-factors":
        # A link is between a factor and then its outcome.
        conditions.reverse()
    conditions.sort(
        key=lambda p: (
            ("", "for", "weak", "people").index(p.marker),
            p.follows not in _POINTING,
            p.precedes == "condition",
            p.precedes not in ("prevent", "treat", "diagnose", "risk", "factor", "caused"),
        )
    )
    return next(iter([*conditions, *agents, *named]), None)


def _is_population(phrase: Phrase, seed: Phrase | None, view: str) -> bool:
    if phrase.term.kind == "treatment":
        return phrase.is_undergone
    if phrase.term.kind != "condition":
        return False
    if view == "adverse-effects" and seed and seed.is_agent:
        return bool(phrase.marker)
    # Obesity, in "does obesity cause asthma".
    return view != "risk-factors" or phrase.marker in ("weak", "people")


def _name(phrase: Phrase, vocabulary: Vocabulary) -> str:
    """As typed, if that is no abbreviation and will be read as the same concept again."""
    concept, typed = phrase.term.concept, phrase.term.text.lower()
    assert concept
    short = len(typed) <= _LONGEST_ABBREVIATION or typed.endswith(("ic", "ics", "ive", "ives"))
    for name in [*[typed] * (not short), spoken(concept)]:
        words = " ".join([*phrase.qualifiers, name])
        found = population(words, vocabulary)
        if isinstance(found, Patients) and found.concept == concept:
            return words
    return " ".join([*phrase.qualifiers, concept.name])


def _left_over(
    phrases: Sequence[Phrase], seed: Phrase | None, view: str
) -> tuple[list[str], list[str]]:
    """The unknown words that stand where a name would, to be searched for; and all the rest."""
    words, unused = [], []
    has_condition = bool(seed and not seed.is_agent)
    has_agent = any(p.is_agent for p in phrases)
    for is_idle, members in groupby(phrases, key=lambda p: _is_idle(p, view)):
        if not is_idle:
            continue
        run = list(members)
        text = "".join(" -"[p.term.hyphened] + p.term.text for p in run)[1:]
        as_agent = not has_agent and run[-1].precedes in ("for", "works", "prevent", "cause")
        as_condition = not has_condition and run[0].follows in (
            "for",
            "cause",
            "prevent",
            "compare",
        )
        is_unknown = not any(p.term.kind for p in run)
        if (not seed and any(p.term.kind in ("", "qualifier") for p in run)) or (
            is_unknown and (as_condition or (as_agent and len(run) == 1))
        ):
            words.append(plain(text))
        else:
            unused.append(text)
    return words, unused


def _is_idle(phrase: Phrase, view: str) -> bool:
    term = phrase.term
    if term.concept or term.kind == "group":
        return False
    return {"*", view}.isdisjoint(VIEWS_USING.get(term.kind, ()))


def _readings(phrases: Sequence[Phrase], vocabulary: Vocabulary) -> Iterator[str]:
    """For each name that a reader might not know again."""
    for text, _, concept, group, _ in (phrase.term for phrase in phrases):
        if concept:
            name = familiar(concept, vocabulary)
            known = f"{concept.name} {name} {spoken(concept)}"
            if not set(spelling.key(text).split()) <= set(spelling.key(known).split()):
                yield f"“{text}” was read as {name}"
        elif any(map(str.isdecimal, text)):
            yield f"“{text}” was read as {group}"
