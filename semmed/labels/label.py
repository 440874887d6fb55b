"""A label's sections, in the label's own words."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self
from urllib.parse import quote

from summarizer.text.sentences import split_sentences

HEADINGS = {
    "boxed_warning": "Boxed warning",
    "contraindications": "Contraindications",
    "warnings": "Warnings",
    "pregnancy": "Pregnancy",
    "interactions": "Interactions",
    "indications": "Approved uses",
}
# Where each is found: in the newer prescription format, the older, or over the counter.
_FIELDS = {
    "boxed_warning": ("boxed_warning",),
    "contraindications": ("contraindications", "do_not_use"),
    "warnings": ("warnings_and_cautions", "warnings"),
    "pregnancy": ("pregnancy", "teratogenic_effects", "pregnancy_or_breast_feeding"),
    "interactions": ("drug_interactions", "ask_doctor_or_pharmacist"),
    "indications": ("indications_and_usage", "purpose"),
}
# openFDA runs a section's heading into its text.
_HEADING = re.compile(
    r"(?:\d{1,2}(?:\.\d)?\.? +)?(?:CONTRAINDICATIONS?|WARNINGS(?: AND PRECAUTIONS)?|Warnings"
    r"|DRUG INTERACTIONS|Drug Interactions|INDICATIONS (?:AND|&) USAGE|Uses|Pregnancy|PREGNANCY)"
    r":? +(?=[^a-z])"
)
_PREGNANCY_PART = re.compile(r"\b8\.1 Pregnancy.*?(?= 8\.[2-9] [A-Z]|$)", re.DOTALL)
_UNBORN = re.compile(r"pregnan|\bfetal|\bfetus|teratogen|birth defect", re.IGNORECASE)
_PREAMBLE = re.compile(r"registry|background risk|see full prescribing", re.IGNORECASE)
_BOX_TITLE = re.compile(r"(?:BOXED )?(?:WARNINGS?:? )*((?:[A-Z(][A-Z\d,;/()'’-]+ |and |[&–-] )+)")
# What is left of the breaks in a flattened list: bullets, numbers of sections and headings.
_BREAK = re.compile(
    r"[•▪●·] |\( ?\d+(?:\.\d+)?(?: ?, ?\d+(?:\.\d+)?)* ?\)(?![ \]]*[\]a-z])|Risk Summary"
    r"|(?=If pregnant)|^WARNING:[^a-z]* (?=[A-Z][a-z])"
)


@dataclass(frozen=True)
class Label:
    """A section is None where the label lacks it. `date` is None where openFDA gives none."""

    product: str
    route: str
    set_id: str
    date: str | None
    prescription: bool
    maker: str
    indications: str | None
    boxed_warning: str | None
    contraindications: str | None
    warnings: str | None
    pregnancy: str | None
    interactions: str | None

    @classmethod
    def from_openfda(cls, record: Mapping[str, Any], route: str) -> Self:
        about = record["openfda"]
        brands, generic = about.get("brand_name", []), about["generic_name"][0]
        product = ", ".join(brands) or generic
        if generic.casefold() not in product.casefold():
            product += f" ({generic.lower()})"
        day = re.fullmatch(r"(\d{4})(\d\d)(\d\d)", record.get("effective_time", ""))
        sections = {name: _section(record, fields) for name, fields in _FIELDS.items()}
        if not sections["pregnancy"]:
            part = _PREGNANCY_PART.search(" ".join(record.get("use_in_specific_populations", [])))
            sections["pregnancy"] = part[0] if part else None
        return cls(
            product=product,
            route=route,
            set_id=record["set_id"],
            date="-".join(day.groups()) if day else None,
            prescription="HUMAN PRESCRIPTION DRUG" in about.get("product_type", []),
            maker=", ".join(about.get("manufacturer_name", [])),
            **sections,
        )

    @property
    def url(self) -> str:
        return f"https://dailymed.nlm.nih.gov/dailymed/drugInfo.cfm?setid={quote(self.set_id)}"

    @property
    def sections(self) -> list[tuple[str, str, str]]:
        """Name, heading and text, which is empty where the label has no such section."""
        return [(name, heading, _body(getattr(self, name))) for name, heading in HEADINGS.items()]

    @property
    def boxed_title(self) -> str:
        """What the box warns of, from the capitals that it opens with."""
        title = _BOX_TITLE.match(f"{self.boxed_warning or ''} ")
        # The text that follows may open with the brand, in capitals too.
        brand = f" {self.product.split()[0].upper()} "
        words = title[1].removesuffix(brand).strip(" ,;–-") if title else ""
        # A title in lettered parts is followed by the first part's own heading.
        words = words.split(" (A) ")[0]
        return "" if words.rstrip("S") in ("WARNING", "BOXED WARNING") else words

    @property
    def warns_of_pregnancy(self) -> bool:
        return bool(_UNBORN.search(f"{self.boxed_warning} {self.contraindications}"))

    @property
    def on_pregnancy(self) -> tuple[str, str] | None:
        """The heading of the gravest section that speaks of pregnancy, and its sentence on it."""
        for name in "boxed_warning", "contraindications", "pregnancy", "warnings":
            if said := next(filter(_is_on_pregnancy, _statements(getattr(self, name))), ""):
                return HEADINGS[name], said
        return (HEADINGS["pregnancy"], _body(self.pregnancy)) if self.pregnancy else None


def _section(record: Mapping[str, Any], fields: tuple[str, ...]) -> str | None:
    texts = ("\n".join(record.get(field, [])).strip() for field in fields)
    # PostgreSQL cannot store a NUL.
    return next((text.replace("\0", "") for text in texts if text), None)


def _body(section: str | None) -> str:
    heading = _HEADING.match(section or "")
    return (section or "")[heading.end() if heading else 0 :]


def _statements(section: str | None) -> Iterator[str]:
    for item in _BREAK.split(_body(section)):
        yield from (item[start:end] for start, end in split_sentences(item))


def _is_on_pregnancy(statement: str) -> bool:
    """Not a bare heading, nor the words on registries that open every such section."""
    bare = len(re.findall("[a-z]{4,}", statement)) < 2 or statement.endswith("feeding")
    return bool(_UNBORN.search(statement)) and not (bare or _PREAMBLE.search(statement))
