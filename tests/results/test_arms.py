"""Whose numbers they are."""

import pytest

COHORT = {"title": "Enalapril in hypertension: a cohort study.", "methods": "We followed a cohort."}
THREE = {
    "title": "Losartan, atenolol or enalapril in hypertension: a randomized trial.",
    "methods": "Patients were randomly assigned to losartan, atenolol or enalapril.",
}


def arms(results):
    return [result[1:3] for result in results]


def test_a_with_b_is_one_arm_beside_a_alone(read):
    [result] = read(
        "Nausea occurred in 5% of the atenolol with enalapril group and 15% of those receiving "
        "atenolol alone.",
        title="Atenolol and atenolol with enalapril in hypertension: a randomized trial.",
        methods="We compared atenolol with enalapril to atenolol alone.",
    )
    assert (*result[1:3], result.rates) == ("atenolol plus enalapril", "atenolol", (5, 15))


def test_a_minus_placebo_is_no_combination(read):
    results = read("Pain improved (mean difference [enalapril-placebo], -2.5; 95% CI -4 to -1).")
    assert arms(results) == [("enalapril", "placebo")]


@pytest.mark.parametrize("rivals", ["atenolol or enalapril", "atenolol with enalapril"])
def test_all_that_follows_than_is_the_comparator(read, rivals):
    sentence = f"Stroke was rarer with losartan than with {rivals} (HR 0.7, 95% CI 0.5-0.9)."
    assert arms(read(sentence, **THREE)) == [("losartan", "atenolol")]


def test_a_treatment_that_names_a_subgroup_is_no_arm(read):
    [result] = read(
        "Death was rarer with enalapril than with placebo among patients receiving atenolol "
        "(29% vs 41%; RR 0.7, 95% CI 0.5-0.9)."
    )
    assert (*result[1:3], result.subgroup) == (
        "enalapril",
        "placebo",
        "patients receiving atenolol",
    )


def test_a_treatment_that_was_not_allocated_is_an_outcome(read):
    results = read(
        "The enalapril group was less likely to receive atenolol (RR 0.7, 95% CI 0.5-0.9).",
        "Few were treated with atenolol.",
    )
    assert arms(results) == [("enalapril", "placebo")]


def test_those_who_did_not_receive_it_are_the_comparator(read):
    results = read(
        "Those given enalapril had fewer strokes than those who did not receive the drug (HR 0.4, "
        "95% CI 0.2-0.8).",
        **THREE,
    )
    assert arms(results) == [("enalapril", "no enalapril")]


@pytest.mark.parametrize(
    "sentence",
    [
        "Response rose with enalapril 5 mg (OR 2.8, 95% CI 1.5-5.1) and with 10 mg (OR 1.9, 95% CI "
        "1.1-3.4).",
        "The odds ratio for response was 2.8 (95% CI 1.5-5.1) for the 5-mg dose and 1.9 (95% CI "
        "1.1-3.4) for the 10-mg dose.",
        "Response rose (OR 2.8, 95% CI 1.5 to 5.1, for the enalapril 5 mg group; OR 1.9, 95% CI "
        "1.1 to 3.4, for the enalapril 10 mg group).",
    ],
)
def test_each_dose_has_its_own_estimate(read, sentence):
    doses = [result.intervention for result in read(sentence)]
    assert doses == ["enalapril 5 mg", "enalapril 10 mg"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Stroke was commoner in those followed by telephone (18%) than by mail (9%) (RR 2.0, 95% "
        "CI 1.4-2.7).",
        "Stroke occurred in 9% and 18%, respectively (difference [placebo - enalapril], 9%; 95% CI "
        "2 to 16).",
    ],
)
def test_rates_of_uncertain_owners_are_left_out(read, sentence):
    assert [result.rates for result in read(sentence)] == [None]


@pytest.mark.parametrize(
    "sentence",
    [
        "Mortality was higher in diabetic compared to non-diabetic patients (24% vs 15%; RR 1.6, "
        "95% CI 1.1-2.3).",
        "The effect varied with age (interaction hazard ratio 0.7, 95% CI 0.5-0.9).",
    ],
)
def test_traits_are_not_arms(read, sentence):
    assert not read(sentence)


def test_who_gets_a_treatment_is_no_result_of_it(read):
    assert not read(
        "City dwellers were more likely to receive enalapril (OR 1.4, 95% CI 1.2-1.6).",
        "Few were treated with enalapril.",
        **COHORT,
    )


def test_a_cohort_that_compares_a_treatment_is_read(read):
    [result] = read(
        "Patients treated with enalapril had fewer strokes than non-users (4% vs 8%; HR 0.5, 95% "
        "CI 0.3-0.8).",
        **COHORT,
    )
    assert (*result[1:3], result.rates) == ("enalapril", "no enalapril", (4, 8))


def test_groups_that_differ_in_a_disease_give_no_results(read):
    assert not read(
        "Stroke was commoner in the zorvitis group than in the control group (HR 1.7, 95% CI "
        "1.3-2.3).",
        title="Zorvitis and stroke: a cohort study.",
        methods="We followed a cohort.",
    )
