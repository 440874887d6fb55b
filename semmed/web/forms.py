"""The question that starts a search, and the options that shape its summary."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cached_property

from django import forms
from django.conf import settings
from django.contrib.auth.models import User
from django.http import QueryDict

from semmed import questions, runtime, searches
from semmed.models import Search
from summarizer.errors import SemMedError
from summarizer.queries.names import is_named_in
from summarizer.questions import Limits, Plan, plan_question
from summarizer.questions.chips import KINDS, Chip, revise
from summarizer.questions.limits import AGE_LIMITS, DESIGN_LIMITS
from summarizer.records import Options
from summarizer.summary import DESIGNS, METHODS, VIEWS

VIEW_CHOICES = [(name, view.label) for name, view in VIEWS.items()]
MAX_SEEDS = 20
MAX_PARTS = 12
LONGEST_PART = 200
# As a population, it sets aside the question's own.
ANYONE = "anyone"


class WordsField(forms.Field):
    """A few short texts under one name."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Sequence[str] | None) -> list[str]:
        texts = [text for one in value or () if (text := " ".join(one.split()))]
        if len(texts) > MAX_PARTS or any(len(text) > LONGEST_PART for text in texts):
            raise forms.ValidationError(f"Give up to {MAX_PARTS}, each of a few words.")
        if not all(map(str.isprintable, texts)):
            raise forms.ValidationError("Use letters and digits.")
        return texts


def _year(label: str) -> forms.IntegerField:
    faults = dict.fromkeys(("min_value", "max_value", "invalid"), "Write it in full, as 1995.")
    return forms.IntegerField(
        label=label, required=False, min_value=1000, max_value=3000, error_messages=faults
    )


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
    """`guided` is the query as it was offered, so a `query` that differs was edited by hand.

    `revised` is the question for which the reader chose the view or changed the chips. Each `chip`
    is a kind, a colon and its text. They count only while the question is still that one.
    """

    q = forms.CharField(label="Question", required=False)
    view = forms.ChoiceField(label="Point of view", choices=VIEW_CHOICES, required=False)
    revised = forms.CharField(required=False)
    chip = WordsField(label="The question's parts", required=False)
    query = forms.CharField(required=False)
    guided = forms.CharField(required=False)
    source = forms.ChoiceField(
        choices=[("pubmed", "PubMed"), ("library", "The local library")], required=False
    )
    designs = forms.MultipleChoiceField(
        choices=[(name, row["label"]) for name, row in DESIGN_LIMITS.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    age = forms.ChoiceField(
        label="Age group",
        choices=[("", "Any age"), *((n, row["label"]) for n, row in AGE_LIMITS.items())],
        required=False,
    )
    humans = forms.BooleanField(required=False)
    limit = forms.IntegerField(
        label="Citations", required=False, min_value=1, max_value=settings.MAX_CITATIONS
    )
    sort = forms.ChoiceField(
        label="Order", choices=[("relevance", "Best match"), ("newest", "Newest")], required=False
    )

    def clean_chip(self) -> list[Chip]:
        chips = [Chip(*value.partition(":")[::2]) for value in self.cleaned_data["chip"] or ()]
        return [chip for chip in chips if chip.kind in KINDS and chip.text.strip()]

    @cached_property
    def plan(self) -> Plan:
        data, vocabulary = self.cleaned_data, runtime.vocabulary()
        is_revised = data["revised"].split() == data["q"].split()
        view = data["view"] or "treatment"
        plan = plan_question(data["q"], vocabulary, view, insist=is_revised and bool(data["view"]))
        return revise(plan, data["chip"], vocabulary) if is_revised and data["chip"] else plan

    @property
    def limits(self) -> Limits:
        return Limits(*(self.cleaned_data[field.name] for field in fields(Limits)))

    def guided_query(self) -> str:
        return questions.query_for(self.plan, self.limits, self.cleaned_data["source"])

    def start(self, owner: User | None) -> Search:
        data, plan = self.cleaned_data, self.plan
        query = data["query"] if data["query"].split() != data["guided"].split() else ""
        asked = data | {"query": query, "guided": "", "chip": list(map(":".join, data["chip"]))}
        # An edited query may no longer be about the question, and then the seed is suggested anew.
        if query and not (plan.seed and is_named_in(plan.seed, query)):
            view = plan.view if plan.view in VIEWS else "treatment"
            plan = Plan(query, view, verbatim=True)
        return questions.start(
            plan,
            Limits() if query else self.limits,
            query=query,
            source=data["source"] or Search.Source.PUBMED,
            limit=data["limit"] or searches.DEFAULT_LIMIT,
            sort=data["sort"] or Search.Sort.BEST_MATCH,
            owner=owner,
            asked={name: value for name, value in asked.items() if value},
        )


class OptionsForm(YearsForm):
    """The part of a results page's address that the summary depends on. The API takes the same."""

    view = forms.ChoiceField(label="Point of view", choices=VIEW_CHOICES, required=False)
    method = forms.ChoiceField(choices=[(name, name) for name in METHODS], required=False)
    design = forms.MultipleChoiceField(choices=list(DESIGNS.items()), required=False)
    humans = forms.BooleanField(required=False)
    min_papers = forms.IntegerField(label="Fewest papers", required=False, min_value=1)
    exact = forms.BooleanField(required=False)
    more_relations = forms.BooleanField(required=False)
    population = WordsField(label="Population", required=False)


def options_from(parameters: QueryDict, search: Search) -> Options:
    form = OptionsForm(parameters)
    if not form.is_valid():
        raise SemMedError(form.problem())
    seeds = tuple(seed for seed in parameters.getlist("seed") or [search.seed] if seed.strip())
    if len(seeds) > MAX_SEEDS or not all(map(str.isprintable, seeds)):
        raise SemMedError(f"Give up to {MAX_SEEDS} seeds, each a concept's name or id.")
    data = form.cleaned_data
    anyone = ANYONE in map(str.lower, data["population"])
    chosen = Options(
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
        populations=() if anyone else tuple(data["population"]),
    )
    return questions.as_asked(search, chosen, anyone)


class NameForm(forms.Form):
    name = forms.CharField(required=False, max_length=200)
