"""The words that name an abstract's arms: group labels, what was allocated, and treatments."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from summarizer.appraisal.results.polarity import more_is_good
from summarizer.appraisal.results.words import WORDS, ends_with, lowered
from summarizer.records import Extraction
from summarizer.vocabulary.type_groups import INTERVENTION, types

ANY_INTERVENTION, ANY_CONTROL = "intervention", "control"

_ENDOGENOUS = types("endogenous lipd carb")
_GROUP = re.compile(r"[ -](?:group|arm)(s?)\b(?! (?:assign|alloc|differ|compar|interac))")
_BEFORE_LABEL = frozenset(
    ["the", "a", "an", "in", "for", "to", "vs", "vs.", "versus", "than", "between", "group", "arm"]
)
_NOT_IN_LABEL = frozenset(["of", "with", "or", "by", "from", "was", "were"])
_LABEL_START = re.compile(r"[(\[;,:] ?|\d%\W* and |[)\]] and |\. (?<!vs\. )")
_BRACKETS = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_ALTERNATIVE = re.compile(r",? (?:or|versus|vs\.?) |, ")
_TITLE_PAIR = re.compile(
    r"(?:^|: | of )([^:]{3,60}?) (?:versus|vs\.?|compared (?:with|to)) (.{3,60})"
)
_JOINED = re.compile(r" plus | ?\+ ?|(?<=[a-z]{3})/(?=[a-z]{4})")
_TRAILING = re.compile(r"(?: (?:alone|only|treated|monotherapy|containing|based))+$")
_MAX_WORDS = 5
_ENOUGH = 2.0
_MOST_TERMS = 24


def arm_terms(
    extraction: Extraction, printed: str, long_forms: Mapping[str, str]
) -> dict[str, str]:
    """Each spelling, with the name that it stands for.

    `printed` is the citation's text. Spellings are in lower case, with spaces for hyphens.
    """
    text = lowered(printed)
    title_end = len(extraction.citation.title)
    scores: Counter[str] = Counter()
    spaced = text.replace("-", " ")
    treatments = dict(_treatments(extraction, text, title_end))
    for found, score in (
        (_group_labels(text), 3),
        (_allocated(text, title_end), 2),
        (_title_pair(text[:title_end]), 2),
        (_tested(text, title_end), 1),
        (_title_subject(text[:title_end], extraction), 2),
        ((match[0] for match in WORDS["kind_of_care"].finditer(text, 0, title_end)), 2),
        (_contrasted(printed, text, long_forms, extraction), 1),
        ((match.group() for match in WORDS["control_arm"].finditer(spaced)), 2),
    ):
        for name in found:
            for part in _parts(name.replace("-", " ").strip(" ."), treatments):
                scores[part] += score
    scores.update(treatments)
    spellings = {short.lower().replace("-", " "): long for short, long in long_forms.items()}
    same = {short: long.lower().replace("-", " ") for short, long in spellings.items()}
    same = {
        short: long for short, long in same.items() if _may_name_arm(long) and " or " not in long
    }
    totals: Counter[str] = Counter()
    for term, score in scores.items():
        totals[same.get(term, term)] += score
    kept = [
        term
        for term, score in totals.most_common(_MOST_TERMS)
        if score >= _ENOUGH and (f"{term} group" in spaced or not _names_outcome(term))
    ]
    names = {term: _full_name(term, kept) for term in kept}
    names |= {term: term for term, name in names.items() if _are_two_groups(term, name, spaced)}
    # A drug's own name is better than a longer phrase that labels no group: `zorvex bolus`.
    drugs = {
        names[term]: term
        for term in kept
        if term in treatments
        and names[term] not in treatments
        and f"{names[term]} group" not in spaced
        and f"{names[term]} arm" not in spaced
    }
    names = {
        term: drugs.get(name, name) if name not in (ANY_CONTROL, ANY_INTERVENTION) else name
        for term, name in names.items()
    }
    names = {term: _singular(name, names.values()) for term, name in names.items()}
    names |= {short: names[long] for short, long in same.items() if long in names}
    return names | dict.fromkeys(("controls", "control"), ANY_CONTROL)


def _are_two_groups(term: str, name: str, text: str) -> bool:
    """`The zorvex-aspirin group and the aspirin group`: the shorter is no short form."""
    at = text.find(f"the {name} group") if term in name and term != name else -1
    return at >= 0 and f"the {term} group" in text[at + 1 : at + 150].partition(". ")[0]


def _singular(name: str, names: Collection[str]) -> str:
    return name[:-1] if name.endswith("s") and name[:-1] in names else name


def _treatments(extraction: Extraction, text: str, title_end: int) -> Iterator[tuple[str, int]]:
    """Treatments, scored by their places. The body's own substances are more often outcomes."""
    treating = {
        p.subject.start for p in extraction.predications if p.predicate in ("TREATS", "PREVENTS")
    }
    scores: Counter[str] = Counter()
    for concept, start, end in extraction.mentions:
        if concept.type not in INTERVENTION:
            continue
        placed = ends_with("arm_before", text, start, 30) or WORDS["arm_after"].match(text, end)
        titled = end <= title_end and not text.endswith((" on ", " after "), 0, start)
        score = 2 * bool(placed) + (start in treating) + titled
        if concept.type in _ENDOGENOUS and not (titled or WORDS["arm_after"].match(text, end)):
            score = min(score, 1)
        scores[text[start:end].replace("-", " ")] += score + (
            titled and concept.type not in _ENDOGENOUS
        )
    return ((term, score) for term, score in scores.items() if score and _may_name_arm(term))


def _group_labels(text: str) -> Iterator[str]:
    """The words between `the` and `group`. Those before `groups` may be two labels."""
    for group in _GROUP.finditer(text):
        words = _LABEL_START.split(text[max(0, group.start() - 80) : group.start()])[-1].split()
        start = max((i + 1 for i, word in enumerate(words) if word in _BEFORE_LABEL), default=0)
        label = " ".join(words[start:]).removeprefix("and ").removeprefix("pooled ")
        if _NOT_IN_LABEL.isdisjoint(words[start:]):
            yield from label.split(" and ") if group[1] else [label]


def _allocated(text: str, start: int) -> Iterator[str]:
    for allocation in WORDS["allocation"].finditer(text, start):
        clause = text[allocation.end() : allocation.end() + 450]
        clause = re.split(r"\. |;", _BRACKETS.sub("", _BRACKETS.sub("", clause)))[0]
        items = _ALTERNATIVE.split(clause)
        if last := re.search(r" (?:or|versus|vs\.?) ", clause):
            for item in items[: len(_ALTERNATIVE.findall(clause[: last.end()])) + 1]:
                yield _leading_name(item)


def _title_pair(title: str) -> Iterator[str]:
    if pair := _TITLE_PAIR.search(_BRACKETS.sub("", title)):
        yield from (_leading_name(side.rpartition(" of ")[2]) for side in (pair[1], pair[2]))


def _title_subject(title: str, extraction: Extraction) -> Iterator[str]:
    """`Zorvex for gout`, where the vocabulary has no zorvex."""
    subject = WORDS["title_subject"].match(title)
    if subject and not any(mention.start < subject.end(1) for mention in extraction.mentions):
        yield subject[1]


def _tested(text: str, title_end: int) -> Iterator[str]:
    """What follows `effect of` or `treated with`. The title's word counts twice."""
    for lead in WORDS["titled"].finditer(text):
        end = title_end if lead.start() < title_end else lead.end() + 80
        name = _leading_name(_BRACKETS.sub("", text[lead.end() : end]))
        yield from [name] * (1 + (lead.start() < title_end))


def _contrasted(
    printed: str, text: str, long_forms: Mapping[str, str], extraction: Extraction
) -> Iterator[str]:
    """A code or a drug that the vocabulary lacks, where it follows `with` or `than`."""
    linked = {m.start for m in extraction.mentions if m.concept.type not in INTERVENTION}
    for slot in WORDS["contrasted"].finditer(text):
        start, end = slot.span(slot.lastindex or 0)
        word = printed[start:end]
        long = long_forms.get(word, word).lower()
        is_code = (
            not word[1:].islower()
            and not WORDS["measured"].search(long)
            and not _names_outcome(long)
        )
        is_drug = len(word) > 7 and WORDS["drug_like"].search(word) and word != "baseline"
        if start not in linked and (is_code or is_drug) and more_is_good(long) is None:
            yield text[start:end]


def _leading_name(words: str) -> str:
    words = " " + WORDS["allocation_filler"].sub("", words, count=1)
    end = WORDS["name_end"].search(words)
    return words[: end.start() if end else None]


def _parts(name: str, treatments: Mapping[str, int]) -> Iterator[str]:
    """A combination's treatments, each on its own: they are joined again where they occur."""
    name = _TRAILING.sub("", name)
    parts = _JOINED.split(name)
    # The letters of "B+CP" name nothing on their own.
    for part in parts if min(map(len, parts)) > 1 else [name]:
        within = [term for term in (*treatments, "placebo") if f" {term} " in f" {part} "]
        within = [term for term in within if not any(term in o and term != o for o in within)]
        if len(within) > 1 or (within and WORDS["dose"].search(part)):
            yield from within
        elif _may_name_arm(part):
            yield part


def _names_outcome(term: str) -> bool:
    last = term.rpartition(" ")[2]
    return more_is_good(last) is False and not WORDS["treatment_too"].fullmatch(last)


def _may_name_arm(name: str) -> bool:
    return len(name) > 1 and name.count(" ") < _MAX_WORDS and not WORDS["not_an_arm"].search(name)


def _full_name(term: str, terms: Sequence[str]) -> str:
    """`ablation` stands for `catheter ablation`, if that is the one longer name that holds it."""
    if WORDS["any_control"].fullmatch(term):
        return ANY_CONTROL
    if WORDS["any_intervention"].fullmatch(term):
        return ANY_INTERVENTION
    if WORDS["control_arm"].fullmatch(term):
        return term
    words = set(term.split())
    longer = [
        other
        for other in terms
        if words < set(other.split())
        and not {"of", "or"} & set(other.split())
        and not other[0].isdigit()
        and bool(WORDS["reference"].search(other)) == bool(WORDS["reference"].search(term))
    ]
    longest = max(longer, key=len, default=term)
    return longest if all(set(other.split()) <= set(longest.split()) for other in longer) else term
