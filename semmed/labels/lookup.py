"""What is known of a drug's safety apart from any search: its label, and its withdrawal."""

import re
import threading
import time
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from django.utils import timezone

from semmed import runtime
from semmed.labels import client
from semmed.labels.choosing import Choice, choose
from semmed.labels.client import Json, LabelsUnavailableError, NotAskedError
from semmed.labels.label import Label
from semmed.labels.models import Lookup
from summarizer.appraisal.verdicts.unlisted import PREFIX as UNLISTED
from summarizer.errors import SemMedError
from summarizer.records import Concept
from summarizer.summary.withdrawals import SOURCE, Withdrawal, withdrawal_of
from summarizer.vocabulary.type_groups import MEDICINE

# openFDA is brought up to date weekly.
FRESH_FOR = timedelta(days=7)
# After a failure, marks wait this long before they ask again.
REST_SECONDS = 60.0
CAVEAT = (
    "From openFDA, as the maker filed it. FDA has not checked this text, and it may differ from"
    " the label in the box; do not base care on it alone."
)
_OVER_THE_COUNTER = (
    "Over-the-counter labels have no boxed warning; a prescription form may have one."
)

# The server has few threads, and summaries must not queue behind a slow openFDA.
_turns = threading.BoundedSemaphore(3)
_failure: list[tuple[float, str]] = []


@dataclass(frozen=True)
class DrugSafety:
    """`problem` says why openFDA could not be asked; any `label` is then an earlier one."""

    drug: Concept
    label: Label | None = None
    other_routes: tuple[str, ...] = ()
    checked: datetime | None = None
    problem: str = ""

    @property
    def withdrawal(self) -> Withdrawal | None:
        return withdrawal_of(self.drug)

    @property
    def is_fresh(self) -> bool:
        return self.checked is not None and timezone.now() - self.checked < FRESH_FOR

    @property
    def remark(self) -> str:
        """What the reader must know about a missing label, or about this one's reach."""
        routes = ", ".join(self.other_routes).lower()
        if self.label:
            others = f"Products for other routes ({routes}) have labels of their own."
            remarks = [_OVER_THE_COUNTER] * (not self.label.prescription) + [others] * bool(routes)
            return " ".join(remarks)
        if not self.checked:
            return "Its label has not been checked, so warnings may be missing."
        found = (
            f"Only labels for local use were found ({routes}), which speak for no other form."
            if routes
            else "No label was found for an approved US product that holds this drug alone."
        )
        return f"{found} That does not mean that it is safe."

    def as_json(self) -> Json:
        label, listed = self.label, self.withdrawal
        return {
            "drug": self.drug._asdict(),
            "withdrawn": {"forms": listed.forms, "source": SOURCE} if listed else None,
            "label": asdict(label) | {"url": label.url} if label else None,
            "other_routes": list(self.other_routes),
            "checked": self.checked.date().isoformat() if self.checked else None,
            "problem": self.problem or None,
            "notes": list(filter(None, [listed and listed.note, self.remark, label and CAVEAT])),
        }


def is_drug(concept: Concept) -> bool:
    """Whether it is one substance, which a label could be for."""
    vocabulary = runtime.vocabulary()
    general = vocabulary.is_class(concept.id) or vocabulary.is_vague(concept.id)
    # What only a paper names may be a new drug, if it is one word, or else a whole regimen.
    phrase = concept.id.startswith(UNLISTED) and not re.fullmatch(r"\w{1,60}", concept.name)
    return concept.type in MEDICINE and not (general or phrase)


def drug_named(name: str) -> Concept:
    """From an id, or a generic or brand name."""
    vocabulary, name = runtime.vocabulary(), " ".join(name.split())
    if not name.isprintable() or not 0 < len(name) <= 200:
        raise SemMedError("That is no drug's name; give one, such as warfarin.")
    meant = [*filter(None, [vocabulary.by_xref(name)]), *vocabulary.lookup(name)]
    if drug := next(filter(is_drug, meant), None):
        return drug
    if meant:
        kind = "a class of drugs" if meant[0].type in MEDICINE else "not a drug"
        raise SemMedError(f"{meant[0].name} is {kind}; name one drug.")
    near = ", ".join(c.name for c in vocabulary.similar(name) if is_drug(c))
    advice = f"did you mean {near}?" if near else "try its generic name."
    raise SemMedError(f"No drug is called “{name}”; {advice}")


def known(drug: Concept) -> DrugSafety:
    """What is stored, however old. Asks nothing."""
    row = None if client.is_off() else Lookup.objects.filter(drug=drug.id).first()
    if row is None:
        return DrugSafety(drug)
    label = Label(**row.label) if row.label else None
    return DrugSafety(drug, label, tuple(row.other_routes), row.checked)


def look_up(drug: Concept, unasked: bool = False) -> DrugSafety:
    """Asks openFDA unless what is stored is fresh. `unasked` is for a mark in a list."""
    stored = known(drug)
    if stored.is_fresh:
        return stored
    try:
        label, routes = _fetch(drug, unasked)
    except LabelsUnavailableError as error:
        return replace(stored, problem=str(error))
    fields = {
        "checked": timezone.now(),
        "label": asdict(label) if label else None,
        "other_routes": routes,
        "boxed": bool(label and label.boxed_warning),
        "warns_of_pregnancy": bool(label and label.warns_of_pregnancy),
    }
    Lookup.objects.update_or_create(drug=drug.id, defaults=fields)
    return known(drug)


def _fetch(drug: Concept, unasked: bool) -> Choice:
    for failed_at, reason in _failure if unasked else ():
        if time.monotonic() - failed_at < REST_SECONDS:
            raise NotAskedError(reason)
    if not _turns.acquire(timeout=0.5):
        raise NotAskedError("it is still busy with other drugs; try again")
    try:
        return choose(drug, partial(client.ask, unasked=unasked))
    except (LookupError, TypeError, AttributeError):
        raise LabelsUnavailableError("its reply lacks what a label needs") from None
    except LabelsUnavailableError as error:
        if not isinstance(error, NotAskedError):
            _failure[:] = [(time.monotonic(), error.reason)]
        raise
    finally:
        _turns.release()
