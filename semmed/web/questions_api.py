"""The API's routes for questions in plain words."""

from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query, Router, Schema, Status
from pydantic import BaseModel, Field

from semmed import access, questions, runtime, searches
from semmed.models import Search
from semmed.web import schemas
from semmed.web.descriptions import described
from summarizer.errors import SemMedError
from summarizer.questions import Limits, Plan, plan_question

router = Router()


class Planned(BaseModel):
    view: str = Field(description="A point of view, or `prognosis`, which is not answered.")
    seed: schemas.Concept | None
    subtype: str
    focus: list[schemas.Concept] = Field(description="The other treatments, tests or harms named.")
    population: str
    words: list[str] = Field(description="Searched for as they were typed.")
    unused: list[str]
    query: str
    notes: list[str]


class Asked(schemas.Search):
    plan: Planned


class Question(Schema):
    question: schemas.Text = Field(description="In plain words, or in PubMed's syntax.")
    view: schemas.ViewName | None = Field(None, description="Outranks the question's own.")
    source: Literal["pubmed", "library"] = "pubmed"
    year_from: int | None = Field(None, ge=1000, le=3000)
    year_to: int | None = Field(None, ge=1000, le=3000)
    humans: bool = False


class NewQuestion(schemas.Request, Question):
    limit: int = searches.DEFAULT_LIMIT
    sort: Literal["relevance", "newest"] = "relevance"
    name: schemas.Name = ""


@router.get("/plan", response={200: Planned, 400: schemas.Refusal})
def get_plan(request: HttpRequest, asked: Query[Question]) -> Any:
    """How a question would be understood, and its query. It searches nothing."""
    plan, limits = _planned(asked)
    return plan.to_dict() | {"query": questions.query_for(plan, limits, asked.source)}


@router.post("/questions", response={201: Asked, 400: schemas.Refusal})
def ask_question(request: HttpRequest, body: NewQuestion) -> Status[Any]:
    """Plans the question and starts its search, whose summary then answers that question."""
    plan, limits = _planned(body)
    settings = body.model_dump(include={"source", "limit", "sort"})
    search = questions.start(plan, limits, owner=access.owner_of(request), **settings)
    Search.objects.filter(pk=search.pk).update(name=body.name)
    return Status(201, described(search) | {"plan": plan.to_dict() | {"query": search.query}})


def _planned(asked: Question) -> tuple[Plan, Limits]:
    first, last = asked.year_from, asked.year_to
    if first and last and first > last:
        raise SemMedError(f"year_from: {first} is after {last}; swap the years.")
    view = asked.view or "treatment"
    plan = plan_question(asked.question, runtime.vocabulary(), view, insist=bool(asked.view))
    return plan, Limits(first, last, humans=asked.humans)
