"""From a clinician's words to a plan, and from the plan to a query and a reply."""

from summarizer.questions.limits import Limits
from summarizer.questions.plan import PROGNOSIS, Plan
from summarizer.questions.planning import is_plain, plan_question
from summarizer.questions.query import pubmed_address, write_query

__all__ = [
    "PROGNOSIS",
    "Limits",
    "Plan",
    "is_plain",
    "plan_question",
    "pubmed_address",
    "write_query",
]
