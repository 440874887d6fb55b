"""A MathML formula as plain text."""

from summarizer.files.safe_xml import Element
from summarizer.files.strings import lowered, raised

_SHIFTS = {"msup": raised, "msub": lowered}


def formula_text(element: Element) -> str:
    """White space between a formula's parts is layout; an annotation repeats it in TeX."""
    name = str(element.tag).rpartition("}")[2]
    if name.startswith("annotation"):
        return ""
    parts = [formula_text(child) for child in element]
    if name in _SHIFTS and len(parts) == 2:
        return parts[0] + _SHIFTS[name](*parts)
    return (element.text or "").strip() + ("/" if name == "mfrac" else "").join(parts)
