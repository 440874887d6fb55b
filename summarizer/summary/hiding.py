"""The evidence that a reader has marked as misread, which stays hidden after a new reading."""

from collections.abc import Set

from summarizer.predicates import BENEFITS
from summarizer.records import PRESUMED, UNCLEAR, Evidence, Predication


def is_hidden(item: Evidence, hidden: Set[str]) -> bool:
    """A verdict may since have moved to another sentence, or from TREATS to PREVENTS.

    So a marked benefit that is no longer a verdict hides the paper's verdict on that pair.
    """
    if item.key in hidden:
        return True
    if not _is_verdict(item.predication):
        return False
    verdicts = filter(_is_verdict, item.paper.predications)
    strayed = hidden - {item._replace(predication=verdict).key for verdict in verdicts}
    pmid, _, subject, _, target = item.key.rsplit("|", 4)
    endings = tuple(f"|{subject}|{predicate}|{target}" for predicate in BENEFITS)
    return any(key.startswith(f"{pmid}|") and key.endswith(endings) for key in strayed)


def _is_verdict(said: Predication) -> bool:
    is_decided = said.certainty == "asserted" or said.qualifier == UNCLEAR
    return said.predicate in BENEFITS and is_decided and said.qualifier != PRESUMED
