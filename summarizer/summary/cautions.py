"""The warnings that go with a summary."""

from collections.abc import Iterator, Mapping, Sequence

from summarizer.records import Answer, Background
from summarizer.summary.inquiry import Inquiry
from summarizer.summary.populations import STANDINGS
from summarizer.summary.seeds import suggest_seeds
from summarizer.summary.stages import Filtered
from summarizer.summary.withdrawals import withdrawn_seeds

# Below this, a predicate is as common in the background as in the search.
_NO_DIVERGENCE = 1e-9


def cautions(
    inquiry: Inquiry, filtered: Filtered, background: Background, answers: Sequence[Answer]
) -> Iterator[str]:
    yield from withdrawn_seeds(inquiry.seeds)
    yield from _left_out(inquiry)
    if inquiry.method.rests_on_combo and filtered.relevant:
        yield from _combo_traps(filtered, background)
    if not answers:
        yield _why_empty(inquiry, filtered)


def population_note(populations: Sequence[str], standings: Mapping[str, Sequence[str]]) -> str:
    studied, excluded, unsaid = (len(standings[name]) for name in STANDINGS)
    return (
        f"Only the papers that studied {' and '.join(populations)} count: {studied:,} here."
        f" Left out: {excluded:,} that excluded it, and {unsaid:,} that do not say."
    )


def _left_out(inquiry: Inquiry) -> Iterator[str]:
    if inquiry.standings:
        yield population_note(inquiry.options.populations, inquiry.standings)
    if retracted := sum(paper.citation.retracted for paper in inquiry.papers):
        yield f"Retracted papers count for nothing: {retracted:,} here."
    by_year = inquiry.options.year_from is not None or inquiry.options.year_to is not None
    if by_year and (undated := sum(not p.citation.year for p in inquiry.corpus.papers.values())):
        yield f"The year filter left out the citations that give no year: {undated:,}."


def _combo_traps(filtered: Filtered, background: Background) -> Iterator[str]:
    remedy = "use the evidence method, or another background."
    divergence = {p.predicate: p.kld for p in filtered.patterns}
    if divergence and all(abs(kld) < _NO_DIVERGENCE for kld in divergence.values()):
        yield f"The background is the same as the search, so every Combo score is 0; {remedy}"
        return
    labels = {s.label for s in filtered.relevant}
    if unshared := sorted(label for label in labels if not background.counts.get(label)):
        yield f"Combo cannot score what the background lacks ({', '.join(unshared)}); {remedy}"
    for predicate in sorted(filtered.view.names):
        if divergence.get(predicate, 0) < 0:
            yield (
                f"{predicate} is rarer in this search than in the background, so Combo scores it"
                f" below zero and may drop it; {remedy}"
            )


def _why_empty(inquiry: Inquiry, filtered: Filtered) -> str:
    if not inquiry.corpus:
        return "There are no citations to summarize; broaden the search."
    people = " and ".join(inquiry.options.populations)
    if not inquiry.papers and any(inquiry.standings.values()):
        return f"None of the papers found studied {people}, so they hold no answer to this."
    if not inquiry.papers:
        return "No citation passes the filters; loosen the years or the study designs."
    if all(paper.citation.retracted for paper in inquiry.papers):
        return "Every paper here was retracted or withdrawn; broaden the search."
    if not inquiry.seeds:
        return "No predications were found in these citations; try a search with more abstracts."
    names = " or ".join(seed.name for seed in inquiry.seeds)
    if people and inquiry.method.weighs_evidence:
        return (
            f"The papers found that studied {people} hold no supported answer for {names};"
            " read them, or search for more."
        )
    if not filtered.counts["relevance"]:
        others = suggest_seeds(inquiry.corpus, "", inquiry.options.view, 3)
        instead = "; ".join(c.name for c in others if c not in inquiry.seeds)
        remedy = f"choose another seed, such as {instead}" if instead else "broaden the search"
        return f"These citations have no predications about {names}; {remedy}."
    remedy = "try another point of view, fewer filters or more citations"
    if not inquiry.method.weighs_evidence:
        remedy = "try the evidence method, or another point of view"
    view = filtered.view.label.lower()
    return f"Nothing has net support for {names} in the {view} view; {remedy}."
