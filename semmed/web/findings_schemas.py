"""The API's description of an answer's trials and results."""

from typing import Literal

from pydantic import BaseModel, Field

from summarizer.records import Favours, Measure


class Trial(BaseModel):
    name: str
    registrations: list[str]
    size: int | None
    pmids: list[str] = Field(description="Its reports, the main one first.")


class Result(BaseModel):
    """Numbers are as printed, for the intervention against the comparator."""

    key: str = Field(description="Names it to `POST /corrections`.")
    pmid: str
    study: str
    sentence: str
    answer_arm: Literal["intervention", "comparator"]
    intervention: str
    comparator: str
    outcome: str
    subgroup: str
    measure: Measure | None
    estimate: float | None
    low: float | None
    high: float | None
    level: float | None
    rates: list[float] | None = Field(description="The two arms' percentages.")
    per_1000: int | None
    favours: Favours | None = Field(description="Null where it is not certain.")
    lower_is_better: bool | None
    primary: bool
    harm: bool
    secondary_report: bool


class Findings(BaseModel):
    trials: list[Trial]
    people: int = Field(description="In the trials whose size could be read, each counted once.")
    best_result: str | None = Field(description="The key of one of `results`.")
    results: list[Result]
