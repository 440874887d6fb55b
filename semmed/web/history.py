"""What tells one search from another on the same topic."""

from semmed.models import Search
from semmed.searches import DEFAULT_LIMIT
from summarizer.questions.limits import AGE_LIMITS, DESIGN_LIMITS

QUERY_SHOWN = 120


def limits_of(search: Search) -> list[str]:
    """In words, leaving out what is usual."""
    limits = _asked(search) if "query" not in search.asked else [_edited(search.query)]
    if search.source != Search.Source.COLLECTION:
        if search.sort == Search.Sort.NEWEST:
            limits.append(f"{search.limit:,} newest")
        elif search.limit != DEFAULT_LIMIT:
            limits.append(f"{search.limit:,} best matches")
    if search.previous_id:
        limits.append("Check for new papers")
    return limits


def _asked(search: Search) -> list[str]:
    asked = search.asked
    first, last = asked.get("year_from"), asked.get("year_to")
    years = f"{first}–{last}" if first and last else f"From {first}" if first else f"To {last}"
    chips = ", ".join(chip.partition(":")[2] for chip in asked.get("chip", ()))
    return [
        *([f"Asked as: {chips}"] if chips and asked.get("revised") else []),
        *([years] if first or last else []),
        *(row["label"] for name, row in DESIGN_LIMITS.items() if name in asked.get("designs", ())),
        *(row["label"] for name, row in AGE_LIMITS.items() if name == asked.get("age")),
        *(["Humans only"] if asked.get("humans") else []),
    ]


def _edited(query: str) -> str:
    """Its end, since that is where a guided query is usually changed."""
    return f"Edited query: {'…' * (len(query) > QUERY_SHOWN)}{query[-QUERY_SHOWN:]}"
