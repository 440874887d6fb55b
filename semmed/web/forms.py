"""The question that starts a search, and the options that shape its summary."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict

from semmed import runtime, searches
from semmed.models import Search
from semmed.web import asking
from summarizer.errors import SemMedError
from summarizer.records import Options
from summarizer.summary import DESIGNS, METHODS, VIEWS

VIEW_CHOICES = [(name, view.label) for name, view in VIEWS.items()]
MAX_SEEDS = 20


def _year(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=1000, max_value=3000)


class YearsForm(forms.Form):
    year_from = _year("From year")
    year_to = _year("To year")

    def clean(self) -> None:
        first, last = self.cleaned_data.get("year_from"), self.cleaned_data.get("year_to")
        if first and last and first > last:
            self.add_error("year_from", f"{first} is after {last}; swap the years.")

    def problem(self) -> str:
        return " ".join(
            f"{self[name].label}: {error}"
            for name, errors in self.errors.items()
            for error in errors
        )


class AskForm(YearsForm):
    """`guided` is the query as it was offered, so a `query` that differs was edited by hand."""

    q = forms.CharField(label="Question", required=False)
    view = forms.ChoiceField(label="Point of view", choices=VIEW_CHOICES, required=False)
    query = forms.CharField(required=False)
    guided = forms.CharField(required=False)
    source = forms.ChoiceField(
        choices=[("pubmed", "PubMed"), ("library", "The local library")], required=False
    )
    designs = forms.MultipleChoiceField(
        choices=[(name, row["label"]) for name, row in asking.DESIGN_LIMITS.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    age = forms.ChoiceField(
        label="Age group",
        choices=[("", "Any age"), *((n, row["label"]) for n, row in asking.AGE_LIMITS.items())],
        required=False,
    )
    humans = forms.BooleanField(required=False)
    limit = forms.IntegerField(
        label="Citations", required=False, min_value=1, max_value=settings.MAX_CITATIONS
    )
    sort = forms.ChoiceField(
        label="Order", choices=[("relevance", "Best match"), ("newest", "Newest")], required=False
    )

    def question(self) -> asking.Question:
        data = self.cleaned_data
        return asking.understand(data["q"], data["view"] or "treatment", runtime.vocabulary())

    def guided_query(self) -> str:
        data = self.cleaned_data
        limits = asking.Limits(
            data["year_from"], data["year_to"], data["designs"], data["age"], data["humans"]
        )
        return asking.guided_query(self.question(), limits, data["source"] == "library")

    def search_arguments(self) -> dict[str, Any]:
        data, question = self.cleaned_data, self.question()
        edited = data["query"] and data["query"].split() != data["guided"].split()
        asked = {name: value for name, value in data.items() if value and name != "guided"}
        if not edited:
            asked.pop("query", None)
        # An edited query may no longer be about the concept, and then the seed is suggested anew.
        return {
            "query": data["query"] if edited else self.guided_query(),
            "source": data["source"] or Search.Source.PUBMED,
            "limit": data["limit"] or searches.DEFAULT_LIMIT,
            "sort": data["sort"] or Search.Sort.BEST_MATCH,
            "seed": question.concept.id if question.concept and not edited else "",
            "view": question.view,
            "asked": asked,
        }


class OptionsForm(YearsForm):
    """The part of a results page's address that the summary depends on. The API takes the same."""

    view = forms.ChoiceField(label="Point of view", choices=VIEW_CHOICES, required=False)
    method = forms.ChoiceField(choices=[(name, name) for name in METHODS], required=False)
    design = forms.MultipleChoiceField(choices=list(DESIGNS.items()), required=False)
    humans = forms.BooleanField(required=False)
    min_papers = forms.IntegerField(label="Fewest papers", required=False, min_value=1)
    exact = forms.BooleanField(required=False)
    more_relations = forms.BooleanField(required=False)


def options_from(parameters: QueryDict, search: Search) -> Options:
    form = OptionsForm(parameters)
    if not form.is_valid():
        raise SemMedError(form.problem())
    seeds = tuple(seed for seed in parameters.getlist("seed") or [search.seed] if seed.strip())
    if len(seeds) > MAX_SEEDS or not all(map(str.isprintable, seeds)):
        raise SemMedError(f"Give up to {MAX_SEEDS} seeds, each a concept's name or id.")
    data = form.cleaned_data
    return Options(
        seeds=seeds,
        view=data["view"] or search.view,
        method=data["method"] or "evidence",
        narrower=not data["exact"],
        more_relations=data["more_relations"],
        year_from=data["year_from"],
        year_to=data["year_to"],
        designs=frozenset(data["design"]),
        humans_only=data["humans"],
        min_papers=data["min_papers"] or 1,
    )


class NameForm(forms.Form):
    name = forms.CharField(required=False, max_length=200)
