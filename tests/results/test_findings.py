import csv
import io
from dataclasses import replace
from math import log

import pytest

from semmed.web import cards, forest
from summarizer.export.results_output import for_meta_analysis, results_to_csv
from summarizer.records import Result, Sentence, Study, Trial
from summarizer.summary.answers.comparisons import findings_between
from summarizer.summary.findings.landmarks import landmarks
from summarizer.summary.findings.table import findings_of
from summarizer.summary.findings.trials import studies_of
from tests.summary.papers import Papers

ZING = Trial(("NCT01234567",), "ZING")
WORKS = "Enalapril TREATS Hypertension @conclusions"
BOTH = WORKS, "Atenolol TREATS Hypertension @conclusions"


def result(outcome="death", numbers=(0.8, 0.7, 0.9), start=0, **fields):
    usual = {"intervention": "enalapril", "comparator": "placebo", "measure": "HR"}
    usual |= {"favours": "intervention", "lower_is_better": True}
    usual |= dict(zip(("estimate", "low", "high"), numbers, strict=False))
    return Result(
        Sentence(f"On {outcome}.".ljust(200), start, "results"), outcome=outcome, **usual | fields
    )


class Reports(Papers):
    def report(self, *results, claims=(WORKS,), size=100, design="rct", trial=None, **citation):
        [pmid] = self.add(*claims, design=design, **citation)
        study, trial = Study(design, size), trial or Trial()
        self.all[-1] = replace(self.all[-1], study=study, results=results, trial=trial)
        return pmid

    def answer(self, name="Enalapril", **options):
        summary = self.summary("Hypertension", **options)
        return next(a for a in (*summary.answers, *summary.unsupported) if a.concept.name == name)

    def findings(self, name="Enalapril", **options):
        return findings_of(self.answer(name, **options).edges)


@pytest.fixture
def papers(vocabulary):
    return Reports(vocabulary)


def test_reports_of_one_trial_count_once(papers):
    main = papers.report(size=4000, trial=ZING, year=2019)
    alone = papers.answer().parts["support"]
    later = papers.report(size=900, trial=Trial((), "ZING", secondary=True), year=2018)
    papers.report(size=700, trial=Trial(ZING.registrations), year=2021)
    assert papers.answer().parts["support"] == alone
    papers.report(size=None)
    findings = papers.findings()
    assert str(findings.count) == "2 trials, at least 4,000 people"
    assert [paper.citation.pmid for paper in findings.trials[0].papers][::2] == [main, later]


def test_neither_a_reused_acronym_nor_a_pooled_report_makes_two_trials_one(papers):
    papers.report(trial=ZING)
    papers.report(trial=Trial(("NCT07654321",), "ZING"))
    papers.report(trial=Trial(("NCT01234567", "NCT07654321")))
    papers.report(trial=ZING, design="meta-analysis")
    assert sorted(len(study.papers) for study in studies_of(papers.all)) == [1, 1, 2]


def test_outcomes_are_grouped_and_ranked_with_placebo_apart(papers):
    papers.report(result("blood pressure", (0.5, 0.4, 0.6)), result("all-cause mortality"))
    papers.report(result("stroke", (0.6, 0.5, 0.7)), result("death from any cause"))
    papers.report(result("stroke", comparator="atenolol"), claims=BOTH)
    findings = papers.findings()
    grouped = [(name, len(found)) for name, found in findings.benefits(controlled=True)]
    assert grouped == [("Death from any cause", 2), ("Stroke", 1), ("Blood pressure", 1)]
    assert [outcome.name for outcome in findings.benefits(controlled=False)] == ["Stroke"]


def test_the_best_result_is_the_largest_trials_primary_though_it_is_null(papers):
    null = result("stroke", (0.9, 0.8, 1.1), favours="neither", primary=True)
    papers.report(result(), null, size=3000)
    papers.report(result(primary=True), size=50)
    assert papers.findings().best.result == null


def test_a_result_belongs_only_to_an_arm_that_the_other_lacks(papers):
    added = result(intervention="atenolol plus enalapril", comparator="enalapril")
    papers.report(added, result(intervention="atenolol"), claims=BOTH)
    papers.report(result(comparator="no enalapril"), retracted=True)
    assert papers.findings().all == []


@pytest.mark.parametrize(
    "fields", [{"comparator": "moderate"}, {"comparator": "atenolol", "start": 900}]
)
def test_arms_that_the_paper_does_not_bear_out_are_not_shown(papers, fields):
    papers.report(result(**fields), claims=BOTH)
    assert papers.findings().all == []


def test_a_trial_in_the_condition_leads_a_larger_one_in_another(papers):
    papers.report(result("stroke", primary=True), size=17_000)
    papers.report(result(primary=True), size=4_000, title=WORKS)
    assert papers.findings().best.result.outcome == "death"


def test_the_comparators_result_is_not_shown_backwards(papers):
    papers.report(result(comparator="atenolol", rates=(8, 10)), claims=BOTH)
    [ours], [theirs] = papers.findings().all, papers.findings("Atenolol").all
    assert (ours.verdict, ours.good_side) == ("better", -1)
    assert (theirs.verdict, theirs.good_side) == ("worse", 1)
    assert (theirs.arms, theirs.numbers) == ("enalapril v atenolol", "8% v 10%, HR 0.8 (0.7–0.9)")


@pytest.mark.parametrize(("favours", "expected"), [("intervention", -23), ("neither", None)])
def test_per_thousand_needs_an_interval_that_excludes_no_effect(papers, favours, expected):
    papers.report(result(rates=(11.6, 13.9), favours=favours))
    assert papers.findings().best.per_thousand == expected


def test_a_hidden_result_goes_and_its_paper_stays(papers):
    papers.report(result(primary=True), result("stroke", (0.6, 0.5, 0.7)))
    hidden = frozenset({papers.findings().best.key})
    assert [f.result.outcome for f in papers.findings(hidden=hidden).all] == ["stroke"]


def test_the_plot_is_logarithmic_and_keeps_differences_apart(papers):
    papers.report(result(numbers=(0.8, 0.5, 2), favours="neither"), size=900)
    papers.report(result(numbers=(-2, -3, -1), measure="RD"), size=800)
    papers.report(result(numbers=(0.7, 0.01, 0.9)), design="meta-analysis")
    [block] = forest.blocks(papers.findings().benefits(controlled=True))
    ratio, pooled, difference = block.rows
    assert (ratio.axis.is_log, pooled.axis, difference.axis.is_log) == (True, None, False)
    assert ratio.mark.line == "M6.0 10H114.0"
    assert pooled.mark.shape.count("L") == 3
    assert "l-3 3" in pooled.mark.line


def test_the_csv_has_what_meta_analysis_needs(papers):
    papers.report(result("=cmd()", (0.5, 0.25, 1.0)))
    [row] = csv.DictReader(io.StringIO(results_to_csv(papers.summary("Hypertension"), [])))
    assert row["outcome"] == "'=cmd()"
    assert float(row["log_estimate"]) == pytest.approx(log(0.5), abs=1e-5)
    assert float(row["standard_error"]) == pytest.approx(log(4) / 3.92, abs=1e-4)


def test_the_standard_error_follows_the_level_and_the_measure():
    at_90 = result(numbers=(-2, -3.645, -0.355), measure="MD", level=90)
    assert for_meta_analysis(at_90) == (None, pytest.approx(1, abs=1e-3))
    reduction = for_meta_analysis(result(numbers=(50, 0, 75), measure="RRR"))
    assert reduction == for_meta_analysis(result(numbers=(0.5, 0.25, 1.0)))


def test_what_to_read_first(papers):
    papers.report(design="meta-analysis", year=2001)
    newest = papers.report(design="meta-analysis", year=2011)
    papers.report(design="meta-analysis", year=2021, retracted=True)
    papers.report(size=20)
    papers.report(size=2000)
    found = landmarks(papers.summary("Hypertension"))
    assert (found.guideline, found.review.citation.pmid) == (None, newest)
    assert [trial.size for trial in found.trials] == [2000, 20]


def test_head_to_head_is_decided_by_the_primary_result_and_quotes_it(papers):
    lost = result(
        "stroke", (1.3, 1.1, 1.5), 1, comparator="atenolol", favours="comparator", primary=True
    )
    claims = *BOTH, "Enalapril HIGHER_THAN Atenolol @conclusions"
    pmid = papers.report(result("pain", comparator="atenolol"), lost, claims=claims)
    [pair] = papers.summary("Hypertension").comparisons
    winners = dict(
        zip(
            (pair.first.name, pair.second.name),
            (pair.first_better, pair.second_better),
            strict=True,
        )
    )
    assert winners == {"Atenolol": (pmid,), "Enalapril": ()}
    assert pair.outcomes == {pmid: "stroke"}
    [group] = cards.grouped([({"first": [pmid]}, pair.evidence)], {"first": ""})
    assert group.cards[0].evidence[0].predication.sentence == lost.sentence


@pytest.mark.parametrize(
    "results",
    [
        [result("cough", comparator="atenolol", harm=True)],
        [result(comparator="atenolol", subgroup="women")],
        [
            result(comparator="atenolol"),
            result("pain", start=0, comparator="atenolol", favours="comparator"),
        ],
    ],
)
def test_harms_subgroups_and_split_results_pick_no_winner(papers, results):
    pmid = papers.report(*results, claims=BOTH)
    [pair] = papers.summary("Hypertension").comparisons
    assert pair.compared == (pmid,)


def test_a_reduction_is_plotted_on_the_same_side_as_a_ratio(papers):
    papers.report(result(numbers=(30, 10, 45), measure="RRR", lower_is_better=False))
    [block] = forest.blocks(papers.findings().benefits(controlled=True))
    [row] = block.rows
    assert (row.axis.ticks, row.axis.good_side) == (("50", "0", "−50"), -1)
    assert row.mark.line == "M11.4 10H49.2"


def test_an_exercise_test_beats_no_drug(papers):
    papers.report(claims=(*BOTH, "Exercise TREATS Hypertension", "Exercise HIGHER_THAN Atenolol"))
    [pair] = papers.summary("Hypertension").comparisons
    assert pair.first_better == pair.second_better == ()


def test_an_exercise_test_is_no_rival_of_a_drug(papers):
    papers.report(claims=(*BOTH, "Exercise HIGHER_THAN Atenolol"))
    papers.report(claims=("Exercise TREATS Hypertension @conclusions",))
    assert not papers.summary("Hypertension").comparisons


@pytest.mark.parametrize(
    ("sentence", "outcomes"),
    [
        ("Enalapril gave a greater reduction in albuminuria than atenolol.", ["albuminuria"]),
        ("Enalapril reduced blood pressure more than atenolol.", ["blood pressure"]),
        ("Enalapril was superior to atenolol.", ["efficacy"]),
        ("Enalapril was noninferior, and better tolerated than atenolol.", []),
    ],
)
def test_a_bare_statement_says_on_what_it_was_won(papers, sentence, outcomes):
    papers.report(claims=(*BOTH, "Enalapril HIGHER_THAN Atenolol @conclusions"))
    *others, said = papers.all[-1].predications
    said = said._replace(sentence=said.sentence._replace(text=sentence))
    papers.all[-1] = replace(papers.all[-1], predications=(*others, said))
    [pair] = papers.summary("Hypertension").comparisons
    assert list(pair.outcomes.values()) == outcomes


def test_two_rates_keep_the_same_decimals(papers):
    papers.report(result(rates=(12.0, 14.2)))
    assert papers.findings().best.rates == "12.0% v 14.2%"


def test_a_protocol_adds_no_trial_to_a_head_to_head(papers):
    for _ in range(2):
        papers.report(claims=(*BOTH, "Enalapril COMPARED_WITH Atenolol"))
    papers.all[-1] = replace(papers.all[-1], kind="protocol")
    [pair] = papers.summary("Hypertension").comparisons
    assert findings_between(pair).count.trials == 1
