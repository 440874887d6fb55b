"""The API's route to a drug's label."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Field, Router, Schema

from semmed.labels.lookup import drug_named, look_up
from semmed.web.schemas import Concept, Refusal

router = Router()


class Withdrawn(Schema):
    forms: str = Field(description="Empty when every form was withdrawn.")
    source: str


class Label(Schema):
    """One product's label, in its own words. A section is null where the label lacks it."""

    product: str
    route: str
    set_id: str
    date: str | None
    prescription: bool
    maker: str
    url: str
    indications: str | None
    boxed_warning: str | None
    contraindications: str | None
    warnings: str | None
    pregnancy: str | None
    interactions: str | None


class DrugSafety(Schema):
    drug: Concept
    withdrawn: Withdrawn | None
    label: Label | None = Field(description="Null never means that the drug is safe.")
    other_routes: list[str]
    checked: str | None = Field(description="The day on which openFDA last answered for it.")
    problem: str | None = Field(description="Why openFDA could not be asked now.")
    notes: list[str]


@router.get("/label", response={200: DrugSafety, 400: Refusal, 503: DrugSafety})
def get_label(request: HttpRequest, drug: str) -> HttpResponse:
    """A drug's US label, by name or id. With 503, openFDA gave no answer; the rest still holds."""
    safety = look_up(drug_named(drug))
    return JsonResponse(safety.as_json(), status=503 if safety.problem else 200)
