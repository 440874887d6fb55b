"""Tells whether the substance on a label is the drug that was asked for."""

import re
import unicodedata
from pathlib import Path

from summarizer.records import Concept
from summarizer.tables import read_table
from summarizer.vocabulary.spelling import SALTS

_US_NAMES = {
    row["name"]: row["us_names"].split("|")
    for row in read_table(Path(__file__).with_name("us_names.tsv"))
}
# FDA's substance names also give the solvent that a drug was crystallized from.
_FORMS = SALTS | {
    *("anhydrous", "hemihydrate", "sesquihydrate", "pentahydrate", "hemipentahydrate"),
    *("propanediol", "dimethyl", "sulfoxide", "ethanolate", "monosodium", "trisodium"),
}
_MINERALS = ("elii", "inch")


def us_names(drug: Concept) -> list[str]:
    """The names to search by: in ASCII, and without a salt that other makers may not use."""
    if drug.name in _US_NAMES:
        return [" ".join(_words(name)) for name in _US_NAMES[drug.name]]
    words = _words(drug.name)
    base = words
    while base and base[-1] in SALTS and drug.type not in _MINERALS:
        base = base[:-1]
    whole = not base or base[0] in _FORMS
    return [" ".join(words if whole else base)] if words else []


def is_substance_of(drug: Concept, substance: str) -> bool:
    """The drug or a salt of it. Calcium acetate is not calcium, nor insulin glargine insulin."""
    words = _words(substance)
    for name in map(str.split, us_names(drug)):
        rest = words[len(name) :]
        exact = drug.type in _MINERALS or name[-1] in SALTS
        if words[: len(name)] == name and (not rest or (not exact and _FORMS.issuperset(rest))):
            return True
    return False


def _words(name: str) -> list[str]:
    unaccented = "".join(
        c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)
    )
    # Dropping a Greek letter would name another substance, and openFDA refuses one.
    return re.findall(r"[a-z\d]+", unaccented.lower()) if unaccented.isascii() else []
