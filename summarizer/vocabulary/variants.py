"""Forms of a name that no source lists: adjectives, "carcinoma of the ...", and drugs' salts."""

import re

from summarizer.vocabulary import spelling
from summarizer.vocabulary.draft import Draft, Entry, Rank
from summarizer.vocabulary.semantic_types import group

_ADJECTIVES = {"ia": "ic", "osis": "otic", "lysis": "lytic", "stasis": "static", "lepsy": "leptic"}
_ADJECTIVES |= {"pathy": "pathic", "trophy": "trophic", "megaly": "megalic"}
_NOUN = re.compile(rf"(.{{4,}}?)({'|'.join(_ADJECTIVES)})")
_HARMS = "dysfunction injury toxicity lesion abnormality complication disturbance problem deficit"
_LOSSES = "impaired|decreased|reduced|abnormal|impairment of|deterioration of|decline in|loss of"
_SITE_FORMS = {
    spelling.key("neoplasm"): [
        form.replace("cancer", head)
        for form in ("{} cancer", "cancer of {}", "cancer of the {}")
        for head in ("cancer", "carcinoma", "adenocarcinoma", "malignancy")
    ],
    spelling.key("disease"): [
        *(f"{{}} {harm}" for harm in _HARMS.split()),
        *("disease of the {}", "{} side effect", "{} adverse effect", "{} adverse event"),
        *(f"{loss} {{}} function" for loss in _LOSSES.split("|")),
    ],
    spelling.key("infection"): [
        "{} disease",
        "{}-infected",
        "infection with {}",
        "infection by {}",
    ],
}
_PLURALS = ("Neoplasms", "Diseases", "Disorders", "Infections")
_NO_SITE = ("rare", "genetic", "infectious", "animal", "drug", "iatrogenic", "occupational")
_SALTED = re.compile(rf"([a-z]{{5,}})(?: (?:{'|'.join(sorted(spelling.SALTS))}))+", re.IGNORECASE)


def add_disorder_forms(draft: Draft) -> None:
    disorders = {id for id, e in draft.entries.items() if e.trees and group(e.type) == "DISO"}
    every = (name for names in draft.names.values() for name in names)
    for name in [name for name in every if name.id in disorders and name.use == "text"]:
        entry = draft.entries[name.id]
        *site, head = name.term.split()
        # "Kawasaki disease" names no site; a heading in the plural does.
        if 0 < len(site) < 4 and entry.name.endswith(_PLURALS) and site[0].lower() not in _NO_SITE:
            for form in _SITE_FORMS.get(spelling.key(head), ()):
                draft.add_name(entry.id, form.format(" ".join(site)), Rank.DERIVED)
        if name.rank == Rank.HEADING and (noun := _NOUN.fullmatch(name.term)):
            draft.add_name(entry.id, noun[1] + _ADJECTIVES[noun[2]], Rank.DERIVED)


def add_bases(draft: Draft) -> None:
    """Quetiapine Fumarate is quetiapine; ferrous sulfate and ethyl acetate are not their bases."""
    for entry in draft.entries.values():
        base = _base(entry)
        if base and not base.lower().endswith(("yl", "ous", "ic", "ylene", "ate")):
            draft.add_name(entry.id, base, Rank.DERIVED)


def join_salts(draft: Draft) -> None:
    """Where MeSH has both a drug and its salt or ester, a supplementary record gives way."""
    heirs: dict[str, str] = {}
    for salt in draft.entries.values():
        base = draft.find(_base(salt), Rank.SUPPLEMENT)
        if not base or base is salt or base.is_class or base.type not in ("phsu", "antb"):
            continue
        kept, joined = (salt, base) if salt.trees else (base, salt)
        if not joined.trees:
            heirs.setdefault(joined.id, kept.id)
    heirs = {id: heirs.get(heir, heir) for id, heir in heirs.items()}
    for names in draft.names.values():
        for at, name in enumerate(names):
            if name.id in heirs:
                names[at] = name._replace(id=heirs[name.id])
    draft.xrefs |= {xref: heirs[id] for xref, id in draft.xrefs.items() if id in heirs} | heirs


def expose_causes(draft: Draft) -> None:
    """Outside MeSH's headings, "methotrexate toxicity" is left as a drug and what it causes."""
    drugs = {spelling.key(entry.name) for entry in draft.entries.values() if entry.drug_class}
    for key, names in draft.names.items():
        first, _, rest = key.partition(" ")
        if rest and f"{first} " in drugs:
            for at, name in enumerate(names):
                entry = draft.entries[name.id]
                if not entry.trees and name.rank > Rank.PROJECT and group(entry.type) == "DISO":
                    names[at] = name._replace(use="lookup")


def _base(entry: Entry) -> str:
    salted = _SALTED.fullmatch(entry.name)
    return salted[1] if salted else ""
