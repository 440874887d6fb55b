"""Chooses, among every product that holds a drug, the one whose label speaks for it.

A search by name also finds combinations, eye drops and homeopathic remedies. No label is better
than one of theirs.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from semmed.labels.client import Json
from semmed.labels.label import Label
from semmed.labels.names import is_substance_of, us_names
from summarizer.records import Concept

Ask = Callable[..., list[Json]]

# The routes that reach the whole body, or the lungs. The earlier wins a tie.
_SYSTEMIC = (
    "ORAL",
    "SUBCUTANEOUS",
    "INTRAVENOUS",
    "INTRAMUSCULAR",
    "RESPIRATORY (INHALATION)",
    "TRANSDERMAL",
    "SUBLINGUAL",
    "BUCCAL",
    "PARENTERAL",
)
_PRESCRIPTION = 'openfda.product_type.exact:"HUMAN PRESCRIPTION DRUG"'
# Tried in turn. A repackager's copy may still carry a box that has since been lifted.
_PREFERENCES = (
    (_PRESCRIPTION, "_exists_:boxed_warning", "_exists_:openfda.is_original_packager"),
    (_PRESCRIPTION,),
    (),
)
_COMBINATION = re.compile(r"[,/+&;]|\b(AND|WITH)\b")
_SEARCHABLE = re.compile(r"[A-Za-z\d %',.()-]+")
_MOST_NAMES = 20
_MOST_ROUTES = 2
# A prescription label runs to 200 kB.
_LABELS_A_REQUEST = 5


class Choice(NamedTuple):
    """`other_routes` are those of the drug's other products, whose labels may differ."""

    label: Label | None
    other_routes: list[str]


def choose(drug: Concept, ask: Ask) -> Choice:
    if not (names := us_names(drug)):
        return Choice(None, [])
    # Homeopathic and other unapproved products have no application number.
    terms = [_any_of("openfda.substance_name", names), "_exists_:openfda.application_number"]
    generics = [n for n in _counts(ask, terms, "openfda.generic_name") if _is_single(n, names)]
    if not generics:
        return Choice(None, [])
    terms.append(_any_of("openfda.generic_name.exact", generics[:_MOST_NAMES]))
    routes = _counts(ask, terms, "openfda.route")
    systemic = sorted((r for r in _SYSTEMIC if r in routes), key=lambda r: -routes[r])
    for route in systemic[:_MOST_ROUTES]:
        if record := _best(drug, [*terms, _any_of("openfda.route.exact", [route])], ask):
            others = [r for r in routes if r not in record["openfda"]["route"]]
            return Choice(Label.from_openfda(record, route), others)
    return Choice(None, [] if systemic else list(routes))


def _best(drug: Concept, terms: list[str], ask: Ask) -> Json | None:
    for preferred in _PREFERENCES:
        search = " AND ".join([*terms, *preferred])
        found = ask(search=search, sort="effective_time:desc", limit=_LABELS_A_REQUEST)
        if own := [record for record in found if _holds_only(drug, record)]:
            return max(own, key=_authority)
    return None


def _holds_only(drug: Concept, record: Json) -> bool:
    substances = record["openfda"].get("substance_name", [])
    return len(substances) == 1 and is_substance_of(drug, substances[0])


def _authority(record: Json) -> tuple[bool, bool, str]:
    original = "is_original_packager" in record["openfda"]
    return "boxed_warning" in record, original, record.get("effective_time", "")


def _is_single(generic: str, names: list[str]) -> bool:
    """ESTROGENS, CONJUGATED is one substance, for all its comma."""
    inverted = generic.lower().replace(",", "") in names
    return bool(_SEARCHABLE.fullmatch(generic)) and (inverted or not _COMBINATION.search(generic))


def _counts(ask: Ask, terms: list[str], field: str) -> dict[str, int]:
    """The field's values among the matching labels, the commonest first."""
    rows = ask(search=" AND ".join(terms), count=f"{field}.exact")
    return {row["term"]: row["count"] for row in rows}


def _any_of(field: str, values: Iterable[str]) -> str:
    return "(" + " OR ".join(f'{field}:"{value}"' for value in values) + ")"
