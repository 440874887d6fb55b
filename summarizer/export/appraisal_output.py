"""A paper's appraisal as `semmed extract --appraise` prints it."""

from collections import defaultdict
from typing import Any

from summarizer.appraisal.designs import DESIGNS
from summarizer.appraisal.harms import is_harm
from summarizer.appraisal.kinds import KINDS
from summarizer.appraisal.verdicts import is_benefit
from summarizer.export.extraction_output import mention_to_dict, predication_to_dict, span_to_dict
from summarizer.files.strings import printable
from summarizer.records import Evidence, Paper, Predication, Result, Stance
from summarizer.summary.voting import evidence_of, strongest_first


def appraisal_to_dict(paper: Paper) -> dict[str, Any]:
    """What `--appraise` adds: all that the page counts and shows of a paper."""
    study = paper.study._asdict() | paper.trial._asdict() | {"kind": paper.kind}
    harms = (p for p in paper.predications if is_harm(p))
    return {
        "retracted": paper.citation.retracted,
        "study": study,
        "verdicts": list(map(_verdict, _verdicts(paper))),
        "harms": [predication_to_dict(p) | {"stance": _stance(paper, p)} for p in harms],
        "results": [r._asdict() | {"sentence": span_to_dict(r.sentence)} for r in paper.results],
    }


def appraisal_to_text(paper: Paper) -> str:
    study = [
        KINDS[paper.kind].label if paper.kind else "",
        DESIGNS[paper.study.design],
        f"{paper.study.size:,} people" if paper.study.size else "",
        *paper.trial.registrations,
    ]
    lines = [f"Study: {', '.join(filter(None, study))}"]
    for _, p, _ in _verdicts(paper):
        stance = ", ".join(filter(None, [_stance(paper, p), p.qualifier]))
        claim = f"{p.subject.concept.name} {p.predicate} {p.object.concept.name}"
        lines.append(f"Verdict: {claim}: {stance} ({p.confidence:.2f}). “{p.sentence.text}”")
    lines += map(_result, paper.results)
    return "\n".join(f"  {printable(line)}" for line in lines)


def _result(r: Result) -> str:
    parts = [
        " v ".join(filter(None, [r.intervention, r.comparator])),
        f"{r.rates[0]:g}% v {r.rates[1]:g}%" if r.rates else "",
        f"{r.measure} {r.estimate:g}" if r.estimate is not None else "",
        f"{r.low:g} to {r.high:g}" if r.low is not None and r.high is not None else "",
        f"favours {r.favours}" if r.favours else "",
    ]
    return f"{'Harm' if r.harm else 'Result'}: {r.outcome}: {', '.join(filter(None, parts))}"


def _verdicts(paper: Paper) -> list[Evidence]:
    """For each treatment and condition, the evidence that decides the paper's stance."""
    by_pair = defaultdict(list)
    for p in paper.predications:
        if is_benefit(p) and not is_harm(p):
            by_pair[p.subject.concept.id, p.object.concept.id].append(evidence_of(paper, p))
    return [strongest_first(evidence)[0] for evidence in by_pair.values()]


def _stance(paper: Paper, p: Predication) -> Stance:
    return "studied" if paper.citation.retracted else evidence_of(paper, p).stance


def _verdict(evidence: Evidence) -> dict[str, Any]:
    paper, p, _ = evidence
    return {
        "intervention": mention_to_dict(p.subject),
        "predicate": p.predicate,
        "condition": mention_to_dict(p.object),
        "stance": _stance(paper, p),
        "confidence": round(p.confidence, 3),
        "qualifier": p.qualifier,
        "sentence": span_to_dict(p.sentence),
    }
