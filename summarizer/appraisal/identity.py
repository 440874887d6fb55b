"""What names the trial that a paper reports: its registry numbers and its acronym."""

import re
from pathlib import Path

from summarizer.records import Citation, Trial
from summarizer.tables import read_table
from summarizer.text.statistics import plain

_TABLES = Path(__file__).parent / "results/tables"
_REGISTRIES = [
    (re.compile(row["pattern"]), row["number"], row["link"])
    for row in read_table(_TABLES / "registries.tsv")
]
_MAY_BE_REGISTERED = re.compile(r"\d{5}|NTR ?\d|/\d\d/")
_NOT_TRIALS = frozenset(
    word for row in read_table(_TABLES / "not_trials.tsv") for word in row["words"].split()
)

_NAME = (
    r"(?P<name>[A-Z][A-Za-z]{0,4}[A-Z][A-Za-z\d]*"
    r"(?:[- ](?:[A-Z][A-Z\d]*|\d{1,5}[A-Z]?)\b|-[A-Za-z]+){0,3})"
)
_KIND = r"(?:(?i:randomi[sz]ed|clinical|controlled|phase \w+|multicent\w+|pilot|prospective),? )*"
_IN_TITLE = [
    re.compile(rf"\({_NAME}\)(?:: (?i:an?|final|results|primary|\d)| (?i:trial|study)\b)"),
    re.compile(rf"(?i:trial|study) \({_NAME}\)"),
    re.compile(rf"(?:\b[Tt]he|from|of|in|:) {_KIND}{_NAME} {_KIND}(?i:trial|study)\b"),
    re.compile(rf"(?i:results|insights|findings|analysis|data) from (?:the )?{_NAME}\.?$"),
    re.compile(
        rf"(?:\. |\b[Tt]he |\(){_NAME}\)? (?:\w+ )?(?:Investigators|(?:Study|Research) Group)"
    ),
]
_IN_ABSTRACT = [
    re.compile(rf"(?:Funded by [^;]{{3,200}}; |\(){_NAME} (?:ClinicalTrials\.gov|Current Contr)"),
    re.compile(
        rf"\b{_NAME} (?:\([^()]{{9,150}}\) )?(?:trial |study )?"
        r"(?:was|is) an? [^.]{0,80}?(?:trial|study)"
    ),
]
_SECONDARY = re.compile(
    r"post[ -]?hoc|sub-?(?:group|set|stud|analys)|ancillary|insights from|extension"
    r"|(?:secondary|exploratory|pre-?specified|pooled|retrospective|economic) (?:\w+ )?analys"
    r"|according to|by baseline|(?:an )?analysis (?:of|from) the",
    re.IGNORECASE,
)
_SECONDARY_IN_ABSTRACT = re.compile(
    r"\b[Tt]his (?:[\w-]+,? ){0,3}(?:post[ -]?hoc|sub-?(?:group|stud|analys)|secondary analys"
    r"|ancillary|exploratory analys|pre-?specified (?:\w+ )?analys)"
    r"|[Ww]e (?:did|performed|conducted) an? (?:post[ -]?hoc|secondary analys)"
)


def trial_of(citation: Citation) -> Trial:
    text, title = plain(citation.text), plain(citation.title)
    listed = (registrations(number) or (number,) for number in citation.registrations)
    numbers = dict.fromkeys([*(n for found in listed for n in found), *registrations(text)])
    secondary = _SECONDARY.search(title) or _SECONDARY_IN_ABSTRACT.search(text)
    return Trial(tuple(numbers), _acronym(title, text), bool(secondary))


def registrations(text: str) -> tuple[str, ...]:
    """The trial registry numbers in a text, each in its registry's own spelling."""
    if not _MAY_BE_REGISTERED.search(text):
        return ()
    found = sorted(
        (match.start(), match.expand(spelling))
        for pattern, spelling, _ in _REGISTRIES
        for match in pattern.finditer(text)
    )
    return tuple(dict.fromkeys(number for _, number in found))


def registry_link(number: str) -> str:
    """The registry's page for a trial, or nothing for a number that is not recognised."""
    links = (link for pattern, _, link in _REGISTRIES if pattern.fullmatch(number))
    return next(links, "").replace("{}", number)


def _acronym(title: str, text: str) -> str:
    places = [(title, _IN_TITLE)]
    if "trial" in text or "Trial" in text or "study" in text:
        places.append((text, _IN_ABSTRACT))
    for place, patterns in places:
        for pattern in patterns:
            for match in pattern.finditer(place):
                if _is_trial_name(match["name"], text):
                    return match["name"]
    return ""


def _is_trial_name(name: str, text: str) -> bool:
    """Not a disease's or a treatment's abbreviation, which the text uses as a common noun."""
    if len(name) < 3 or name.upper() in _NOT_TRIALS or registrations(name):
        return False
    return not re.search(
        rf"(?:with|receiv\w+) {re.escape(name)}\b|{re.escape(name)} (?:group|arm)\b", text
    )
