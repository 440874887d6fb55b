"""Study designs: their weights, and how a citation's indexing or its text reveals one."""

import re
from collections.abc import Mapping
from typing import cast

from summarizer.appraisal import TABLES
from summarizer.records import Citation, Design
from summarizer.tables import read_table

_ROWS = {cast(Design, row["name"]): row for row in read_table(TABLES / "designs.tsv")}

DESIGNS: Mapping[Design, str] = {name: row["label"] for name, row in _ROWS.items()}
WEIGHTS: Mapping[Design, float] = {name: float(row["weight"]) for name, row in _ROWS.items()}

_TYPES = {name: set(row["types"].lower().split("|")) for name, row in _ROWS.items()}
_HEADINGS = {name: set(row["headings"].split("|")) for name, row in _ROWS.items()}
_CUES = [
    (cast(Design, row["design"]), row["where"], row["keys"].split("|"), re.compile(row["pattern"]))
    for row in read_table(TABLES / "design_cues.tsv")
]


_OBSERVED = re.compile(
    r"\b(?:observational|cohort|case.control|cross.sectional|real.world) "
    r"(?:\w+ ){0,3}(?:stud|data|evid)|\bcohorts\b"
)
_RANDOMIZED = re.compile(r"(?<!non-)(?<!non)(?<!no )randomi[sz]ed|\brcts?\b|placebo")
_CALL_FOR_TRIALS = re.compile(r"(?:needed|warranted|required|lacking|future|further)\b")


def design(citation: Citation) -> Design:
    found = _design(citation)
    if found == "meta-analysis" and _pools_observations(citation):
        return "observational-meta-analysis"
    return found


def _pools_observations(citation: Citation) -> bool:
    """Whether its title says so, or it names such studies and trials only as what is lacking."""
    title, text = citation.title.lower(), citation.text.lower()
    if _OBSERVED.search(title):
        return not _RANDOMIZED.search(title)
    said = (s for s in text.split(". ") if not _CALL_FOR_TRIALS.search(s))
    return bool(_OBSERVED.search(text)) and not any(map(_RANDOMIZED.search, said))


def _design(citation: Citation) -> Design:
    """By publication type; else by the text; else by MeSH, whose headings fit many designs."""
    headings = {heading.name for heading in citation.headings}
    if "Animals" in headings and "Humans" not in headings:
        return "preclinical"
    types = {name.lower() for name in citation.publication_types}
    typed = next((name for name in DESIGNS if _TYPES[name] & types), None)
    # `Review` and `Clinical Trial` are also given to their more rigorous kinds.
    if typed and typed not in ("review", "trial"):
        return typed
    read = design_from_text(citation)
    if typed:
        return read if (typed, read) in (("review", "meta-analysis"), ("trial", "rct")) else typed
    if read != "unknown":
        return read
    return next((name for name in DESIGNS if _HEADINGS[name] & headings), "unknown")


def design_from_text(citation: Citation) -> Design:
    parts = {"title": citation.title.lower(), "text": citation.text.lower()}
    for name, where, keys, pattern in _CUES:
        text = parts[where]
        if any(key in text for key in keys) and pattern.search(text):
            return name
    return "unknown"
