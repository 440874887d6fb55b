"""Whether a paper is of animals. A veterinary trial is randomized, and so is not preclinical."""

import re

from summarizer.records import Paper

_SPECIES = (
    r"(?:dogs|cats|horses|foals|cows|calves|cattle|sheep|lambs|goats|pigs|piglets|swine|rabbits|rats"
    r"|mice|hamsters|monkeys|macaques|chickens|broilers|zebrafish|animals)"
)
_IN_TITLE = re.compile(
    rf"\b(?:in|of|among) (?:[\w-]+,? ){{0,3}}{_SPECIES}\b|\b(?:canine|feline|equine|murine) "
    r"(?!t(?:oo|ee)th|estrogen|oestrogen|antitoxin|antithymocyte|monoclonal|typhus)"
)
_AS_SUBJECTS = re.compile(
    rf"client-owned|\b{_SPECIES}(?: \([^)]*\))? were (?:\w+ ){{0,3}}"
    r"(?:random|enrol|assigned|divided)"
)
_PEOPLE = re.compile(r"\b(?:patients|volunteers|children|women|adults|humans|people|allerg\w+)\b")


def is_of_animals(paper: Paper) -> bool:
    citation = paper.citation
    if paper.study.design == "preclinical":
        return True
    if any(heading.name == "Humans" for heading in citation.headings):
        return False
    if any("Veterinary" in kind for kind in citation.publication_types):
        return True
    title, text = citation.title.lower(), citation.text.lower()
    if _IN_TITLE.search(title):
        return not _PEOPLE.search(title)
    return bool(_AS_SUBJECTS.search(text)) and not _PEOPLE.search(text)
