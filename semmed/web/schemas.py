"""The shapes of the API's requests and replies."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from ninja import Field, Schema
from pydantic import BaseModel, ConfigDict, StringConstraints

from semmed.progress import Phase
from semmed.searches import DEFAULT_LIMIT
from semmed.web.findings_schemas import Findings
from summarizer.records import Certainty, Design, Role, Source, Stance
from summarizer.summary import METHODS, VIEWS

# PostgreSQL stores no null character.
_TEXT = r"^[^\x00]*$"
Text = Annotated[str, StringConstraints(pattern=_TEXT)]
Name = Annotated[str, StringConstraints(pattern=_TEXT, max_length=200, strip_whitespace=True)]
ViewName = Annotated[str, StringConstraints(pattern=f"^({'|'.join(VIEWS)})$")]
Side = Literal["for", "against", "studied", "retracted", "first", "second", "same", "compared"]
MethodName = Annotated[str, StringConstraints(pattern=f"^({'|'.join(METHODS)})$")]


class Request(BaseModel):
    """A misspelt field is refused rather than passed over."""

    model_config = ConfigDict(extra="forbid")


class Concept(BaseModel):
    id: str
    name: str
    type: str


class Suggestion(BaseModel):
    id: str
    name: str
    kind: str


class Refusal(BaseModel):
    detail: str
    suggestions: list[Suggestion] = []


class NewSearch(Request):
    query: Text = Field(description="Sent as it is.")
    source: Literal["pubmed", "library"] = "pubmed"
    limit: int = DEFAULT_LIMIT
    sort: Literal["relevance", "newest"] = "relevance"
    seed: Name = ""
    view: ViewName = "treatment"
    name: Name = ""


class Renaming(Request):
    name: Name


class Progress(BaseModel):
    phase: Phase
    running: bool
    resumable: bool
    total: int = Field(description="Citations that match the query.")
    wanted: int
    read: int
    missing: list[str] = Field(description="PMIDs that did not arrive.")
    skipped: list[str] = Field(description="PMIDs that could not be read.")
    message: str


class Search(BaseModel):
    id: UUID
    created: datetime
    name: str
    query: str
    translation: str
    source: str
    sort: str
    limit: int
    seed: str
    view: str
    warnings: list[str]
    previous: UUID | None
    page: str
    progress: Progress


class Searches(BaseModel):
    count: int
    items: list[Search]


class Options(Schema):
    seed: list[str] = Field([], description="An id or a name. Repeat it for several seeds.")
    view: ViewName | None = None
    method: MethodName = "evidence"
    year_from: int | None = None
    year_to: int | None = None
    design: list[Design] = []
    humans: bool = False
    min_papers: int = 1
    exact: bool = Field(False, description="Leave out the seed's narrower concepts.")
    more_relations: bool = False
    population: list[str] = Field(
        [], description="Count only papers that studied them. `anyone` lifts the question's own."
    )


class Tallied(BaseModel):
    """PMIDs, by each paper's overall stance."""

    supporting: list[str] = Field(alias="for")
    against: list[str]
    studied: list[str]
    retracted: list[str]


class Edge(Tallied):
    subject: Concept
    predicate: str
    object: Concept
    contested: bool
    warnings: list[str]


class SafetyWarning(BaseModel):
    flag: str
    label: str
    description: str
    pmids: list[str]


class Detail(BaseModel):
    text: str
    pmid: str
    sentence: str


class Answer(Concept, Tallied, Findings):
    score: float
    parts: dict[str, float]
    group: str
    best_design: Design
    limited: bool
    flags: list[str]
    papers_by_year: dict[str, int]
    harms: list[Edge]
    warnings: list[SafetyWarning]
    details: list[Detail]


class Comparison(BaseModel):
    first: Concept
    second: Concept
    first_better: list[str]
    second_better: list[str]
    no_difference: list[str]
    compared: list[str]
    outcomes: dict[str, str] = Field(description="By PMID, the outcome that decided the paper.")


class Pattern(BaseModel):
    tier: str
    subject_type: str
    predicate: str
    object_type: str
    kld: float
    rlogf: float
    predscal: float
    combo: float
    kept: bool


class Summary(BaseModel):
    """The same as `semmed search --format json`."""

    seed: Concept | None
    seeds: list[Concept]
    narrower: list[Concept] = Field(description="The concepts that were counted under a seed.")
    view: str
    found_view: str = Field(description="The view in force, which differs from `view` for `auto`.")
    method: str
    citations: int
    included: int = Field(description="The citations that passed the filters.")
    years: list[int] | None
    background: str
    warnings: list[str]
    provenance: list[str]
    notice: str
    credit: str
    stages: dict[str, int]
    patterns: list[Pattern]
    answers: list[Answer]
    unsupported: list[Answer] = Field(
        description="Tested with no benefit if flagged `mostly-failed`, contraindicated if"
        " `advised-against`; otherwise not established."
    )
    edges: list[Edge]
    comparisons: list[Comparison]


class Mention(Concept):
    """`start` equals `end` where the sentence does not name the concept."""

    start: int
    end: int


class Sentence(BaseModel):
    key: str = Field(description="Names this reading, for a correction.")
    text: str
    start: int = Field(description="Offsets index the paper's text.")
    role: Role
    stance: Stance
    subject: Mention
    predicate: str
    object: Mention
    negated: bool
    certainty: Certainty
    confidence: float
    qualifier: str = Field(description="`unclear`, `presumed`, a refinement of a denial, or empty.")


class Paper(BaseModel):
    pmid: str
    stance: str
    title: str
    text: str
    year: int | None
    journal: str
    doi: str
    retracted: bool
    design: Design
    size: int | None
    population: str
    comparator: str
    source: Source
    kind: str = Field(description="`preprint`, a kind that counts for nothing, or empty.")
    sentences: list[Sentence]


class Evidence(BaseModel):
    title: str
    counts: dict[str, int] = Field(description="Papers by stance, before `stance` is applied.")
    count: int
    items: list[Paper]


class Link(BaseModel):
    url: str


class NewCorrection(Request):
    search: UUID
    key: Text


class Correction(Schema):
    id: int
    created: datetime
    key: str
    pmid: str
    sentence: str
    reading: str
