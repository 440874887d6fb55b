"""Forms of a name that no source lists: adjectives, "carcinoma of the ...", and drugs' salts."""

import re

from summarizer.vocabulary.draft import Draft, Entry, Rank
from summarizer.vocabulary.semantic_types import group
from summarizer.vocabulary.sources.mesh import in_reading_order
from summarizer.vocabulary.spelling import SALTS

_ADJECTIVES = {"ia": "ic", "osis": "otic", "lysis": "lytic", "stasis": "static", "lepsy": "leptic"}
_ADJECTIVES |= {"pathy": "pathic", "trophy": "trophic", "megaly": "megalic"}
_NOUN = re.compile(rf"(.{{4,}}?)({'|'.join(_ADJECTIVES)})")
_SITE_FORMS = ("{} carcinoma", "carcinoma of {}", "carcinoma of the {}", "cancer of the {}")
_SALTED = re.compile(rf"([a-z]{{5,}})(?: (?:{'|'.join(sorted(SALTS))}))+", re.IGNORECASE)


def add_disorder_forms(draft: Draft) -> None:
    for entry in draft.entries.values():
        if not entry.trees or group(entry.type) != "DISO":
            continue
        name = in_reading_order(entry.name)
        if noun := _NOUN.fullmatch(name):
            draft.add_name(entry.id, noun[1] + _ADJECTIVES[noun[2]], Rank.DERIVED)
        if name.endswith(" Neoplasms"):
            for form in _SITE_FORMS:
                draft.add_name(entry.id, form.format(name.removesuffix(" Neoplasms")), Rank.DERIVED)


def add_bases(draft: Draft) -> None:
    """Quetiapine Fumarate is quetiapine; ferrous sulfate and ethyl acetate are not their bases."""
    for entry in draft.entries.values():
        base = _base(entry)
        if base and not base.lower().endswith(("yl", "ous", "ic", "ylene", "ate")):
            draft.add_name(entry.id, base, Rank.DERIVED)


def join_salts(draft: Draft) -> None:
    """Where MeSH has both a drug and its salt or ester, a supplementary record gives way."""
    for salt in draft.entries.values():
        base = draft.find(_base(salt), Rank.SUPPLEMENT)
        if not base or base is salt or base.is_class or base.type not in ("phsu", "antb"):
            continue
        kept, joined = (salt, base) if salt.trees else (base, salt)
        if not joined.trees:
            draft.add_name(kept.id, joined.name, Rank.HEADING)
            draft.xrefs[joined.id] = kept.id


def _base(entry: Entry) -> str:
    salted = _SALTED.fullmatch(entry.name)
    return salted[1] if salted else ""
