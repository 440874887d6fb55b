"""The papers that a summary does not show: those that yielded nothing, or were of other people."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode

from semmed.corpora import corpus_of, derived
from semmed.models import Search
from semmed.web.replying import options_in, papers_address
from semmed.web.results import Result, result_of, title_of
from semmed.web.wording import familiar
from summarizer.appraisal.designs import DESIGNS, WEIGHTS
from summarizer.errors import SemMedError
from summarizer.records import Concept, Paper, Sentence
from summarizer.summary import Corpus
from summarizer.summary.inquiry import select
from summarizer.summary.missed import Missed, missed
from summarizer.summary.populations import population, standing
from summarizer.summary.seeds import counts_under, resolve
from summarizer.text.sentences import sentences

PAPERS_A_PAGE = 25
MOST_NAMED = 2
# Each list's label, and what a reader must know of its papers.
LISTS = {
    "silent": (
        "Papers that yielded nothing",
        "No claim that answers this question was read in them. That may be a failure to read, and"
        " not an absence of evidence.",
    ),
    "studied": ("Studied {people}", "Only these papers make answers."),
    "excluded": (
        "Excluded {people}",
        "Their findings do not apply to these people, and make no answers.",
    ),
    "unsaid": (
        "Do not say",
        "Their abstracts do not say that they studied {people}, so they make no answers. Some"
        " mention it in passing.",
    ),
}


class Entry(NamedTuple):
    """`sentence` is the one that put the paper on its list."""

    paper: Paper
    design: str
    sentence: Sentence | None


def papers(request: HttpRequest, search: Search, shared: bool) -> HttpResponse:
    """One of LISTS by `list`, or the papers that name every concept in `naming`."""
    try:
        result, corpus = result_of(search, request.GET), corpus_of(search)
        named = [resolve(id, corpus) for id in request.GET.getlist("naming")[:MOST_NAMED]]
    except SemMedError as error:
        return render(request, "web/refused.html", {"problem": str(error)}, status=400)
    counted, passed_over = derived(search, ("missed", result.options), lambda c: _missed(c, result))
    lists = {"silent": passed_over.silent, **result.summary.standings}
    chosen = asked if (asked := request.GET.get("list", "")) in lists else "silent"
    people, options = " and ".join(result.summary.populations), options_in(request.GET)
    heading, about = (words.format(people=people) for words in LISTS[chosen])
    found = [corpus.papers[pmid] for pmid in lists[chosen] if pmid in corpus.papers]
    if named:
        heading, about = f"Papers that name {' and '.join(map(familiar, named))}", ""
        found = [paper for paper in counted if all(_place(paper, c, corpus) >= 0 for c in named)]
    found.sort(key=lambda paper: (-WEIGHTS[paper.study.design], -(paper.citation.year or 0)))
    page = Paginator(found, PAPERS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "title": title_of(search),
        "back": f"./?{urlencode(options)}",
        "heading": heading,
        "about": about,
        "page": page,
        "entries": [_entry(paper, named, result, corpus) for paper in page],
        "lists": [
            (
                LISTS[name][0].format(people=people),
                len(pmids),
                papers_address(options, list=name),
                name == chosen and not named,
            )
            for name, pmids in lists.items()
        ],
        "concepts": [
            (familiar(c), len(pmids), papers_address(options, naming=c.id), [c] == named)
            for c, pmids in passed_over.concepts.items()
        ],
        "has_sample": search.has_sample,
    }
    return render(request, "web/papers.html", context)


def _missed(corpus: Corpus, result: Result) -> tuple[Sequence[Paper], Missed]:
    inquiry = select(corpus, result.options, result.search.topic)
    return inquiry.papers, missed(inquiry, result.summary)


def _place(paper: Paper, concept: Concept, corpus: Corpus) -> int:
    """Where the paper last names the concept, which is nearest its conclusion; or -1."""
    naming = (m for m in paper.mentions if counts_under(m.concept, concept, corpus.vocabulary))
    return max((mention.start for mention in naming), default=-1)


def _entry(paper: Paper, named: Sequence[Concept], result: Result, corpus: Corpus) -> Entry:
    sentence = None
    if named:
        place = _place(paper, named[0], corpus)
        sentence = next((s for s in sentences(paper.citation) if s.start <= place < s.end), None)
    elif people := [population(words, corpus.vocabulary) for words in result.options.populations]:
        sentence = standing(paper, people).sentence
    return Entry(paper, DESIGNS[paper.study.design], sentence)
