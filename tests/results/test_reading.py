import pytest

from tests.results.conftest import METHODS

ACTIVE = {
    "title": "Losartan versus atenolol in hypertension: a randomized trial.",
    "methods": "Patients were randomly assigned to losartan or atenolol.",
}


def test_a_result_in_full(read):
    [result] = read(
        "Stroke occurred in 31 of 500 patients (6.2%) in the enalapril group and in 52 of 500 "
        "(10.4%) in the placebo group (hazard ratio, 0.58; 97.5% CI, 0.35 to 0.96; P=0.01)."
    )
    assert result[1:4] == ("enalapril", "placebo", "stroke")
    assert result[4:9] == ("HR", 0.58, 0.35, 0.96, (6.2, 10.4))
    assert (result.favours, result.lower_is_better, result.level) == ("intervention", True, 97.5)


@pytest.mark.parametrize(
    ("sentence", "favours"),
    [
        ("The risk ratio for death was 0.7 (95% CI 0.5-0.9).", "intervention"),
        ("The risk ratio for remission was 0.7 (95% CI 0.5-0.9).", "comparator"),
        ("The odds ratio for pain relief was 1.9 (95% CI 1.2-3.0).", "intervention"),
        ("The odds ratio for loss of response was 1.9 (95% CI 1.2-3.0).", "comparator"),
        ("The hazard ratio for overall survival was 0.7 (95% CI 0.5-0.9).", "intervention"),
        ("The hazard ratio for time to recovery was 1.4 (95% CI 1.1-1.8).", "intervention"),
        ("The risk ratio for a blood pressure below 140 was 1.4 (95% CI 1.1-1.8).", "intervention"),
        ("The risk ratio for death was 0.8 (95% CI 0.6-1.1).", "neither"),
        ("The risk ratio for death was 0.8 (95% CI 0.6-1.0).", "neither"),
        ("The risk ratio for death was 0.8 (95% CI 0.6-1.0; P=0.04).", "intervention"),
        ("Enalapril reduced the risk of stroke by 24% (95% CI 8 to 37).", "intervention"),
        ("Pain fell more with enalapril than with placebo (MD 2, 95% CI 1 to 3).", "intervention"),
        ("The risk ratio for zorbling was 0.7 (95% CI 0.5-0.9).", None),
        ("The mean difference in pain was 2.0 (95% CI 1.0 to 3.0).", None),
        ("Mortality was lower with enalapril than with placebo (RR 1.5, 95% CI 1.1-2.0).", None),
    ],
)
def test_who_did_better(read, sentence, favours):
    assert [result.favours for result in read(sentence)] == [favours]


@pytest.mark.parametrize(
    "sentence",
    [
        "Death occurred in 20% with placebo and 10% with enalapril (RR 0.5, 95% CI 0.3-0.8).",
        "Compared with placebo, enalapril reduced death (10% vs 20%; RR 0.5, 95% CI 0.3-0.8).",
        "Mortality was 20% and 10% in the placebo and enalapril groups (RR 0.5, 95% CI 0.3-0.8).",
    ],
)
def test_rates_are_the_interventions_first_however_they_are_printed(read, sentence):
    [result] = read(sentence)
    assert (result.intervention, result.rates) == ("enalapril", (10, 20))


def test_rates_that_could_not_give_the_estimate_are_left_out(read):
    [result] = read("With adherence of 91% vs 90%, mortality fell (RR 0.5, 95% CI 0.4-0.6).")
    assert result.rates is None


def test_rates_in_an_order_that_nothing_explains_are_left_out(read):
    [result] = read("Mortality differed (20% vs 10%; RR 0.5, 95% CI 0.3-0.8).")
    assert (result.rates, result.favours) == (None, "intervention")


def test_rates_of_survival_are_not_shown_as_deaths(read):
    [result] = read(
        "At a year 90% with enalapril and 80% with placebo were alive (hazard ratio for death, "
        "0.48; 95% CI, 0.3 to 0.7)."
    )
    assert (result.outcome, result.rates, result.favours) == ("death", None, "intervention")


def test_the_rates_show_which_treatment_a_ratio_puts_first(read):
    [result] = read(
        "Stroke occurred in 5% with losartan and 10% with atenolol (RR 2.0, 95% CI 1.3-3.1).",
        **ACTIVE,
    )
    assert result[1:3] == ("atenolol", "losartan")
    assert (result.rates, result.favours) == ((10, 5), "comparator")


def test_a_ratio_that_puts_the_control_first(read):
    [result] = read(
        "Stroke occurred in 12% of the placebo group and 3% of the enalapril group (RR 4.0, 95% CI "
        "1.6-9.9)."
    )
    assert result[1:3] == ("placebo", "enalapril")
    assert (result.rates, result.favours) == ((12, 3), "comparator")


def test_an_arm_named_with_the_ratio_is_its_intervention(read):
    [result] = read(
        "There were 90 strokes with losartan and 70 with atenolol (hazard ratio with atenolol, "
        "0.7; 95% CI, 0.5 to 0.9).",
        **ACTIVE,
    )
    assert result[1:3] == ("atenolol", "losartan")


def test_the_primary_outcome_is_what_it_was_defined_as(read):
    first, part, subgroup = read(
        "The primary outcome was less frequent with enalapril (HR 0.8, 95% CI 0.7-0.9).",
        "Stroke was less frequent too (HR 0.7, 95% CI 0.5-0.9).",
        "In patients with diabetes, the primary outcome was rarer (HR 0.6, 95% CI 0.4-0.9).",
        methods=f"{METHODS} The primary outcome was a composite of stroke, angina, or death.",
    )
    assert (first.outcome, first.primary) == ("stroke, angina, or death", True)
    assert (part.outcome, part.primary) == ("stroke", False)
    assert (subgroup.subgroup, subgroup.primary) == ("patients with diabetes", False)


@pytest.mark.parametrize(
    "sentence",
    [
        "Enalapril reduced stroke (HR 0.70, 95% CI 0.55-0.89) and death (0.80, 0.66-0.97).",
        "Hazard ratios for stroke and death were 0.70 (0.55-0.89) and 0.80 (0.66-0.97), "
        "respectively.",
        "The hazard ratio was 0.70 (0.55-0.89) for stroke and 0.80 (0.66-0.97) for death.",
    ],
)
def test_several_in_one_sentence(read, sentence):
    found = [(r.outcome, r.measure, r.estimate) for r in read(sentence)]
    assert found == [("stroke", "HR", 0.7), ("death", "HR", 0.8)]


@pytest.mark.parametrize(
    "sentence",
    [
        "Survival was 9 months (95% CI 7-11) with enalapril and 6 months (4-8) with placebo.",
        "Pain decreased by 40% (95% CI 30 to 50) from baseline in the enalapril group.",
        "Diabetes raised mortality with enalapril (RR 1.3, 95% CI 1.1-1.5) compared with placebo "
        "(RR 1.9, 95% CI 1.5-2.4).",
        "Older age was a predictor of death (HR 1.8, 95% CI 1.2-2.7).",
        "Mortality fell with enalapril (HR 0.38, 95% CI 0.71-0.97).",
        "There was no significant difference in mean adherence over the year, at 71% (95% CI "
        "66 to 76) for the placebo group and 73% (95% CI 68 to 78) for the enalapril group.",
        "Adverse events were nausea (12%), headache (9%) and cough (4%).",
    ],
)
def test_what_compares_no_arms(read, sentence):
    assert read(sentence) == []


def test_a_marker_in_a_trials_substudy_is_no_arm(read):
    assert not read(
        "Digoxin at 48 hours was independently associated with death (HR 4.1, 95% CI 1.3-12.9).",
        title="Digoxin and outcomes in hypertension: a substudy of a randomized trial.",
    )


def test_a_heart_rate_is_no_hazard_ratio(read):
    methods = f"{METHODS} We recorded heart rate (HR)."
    assert read("Mean HR was 71 (95% CI 68-74).", methods=methods) == []


@pytest.mark.parametrize(
    ("sentence", "harms"),
    [
        (
            "Adverse events were cough (9% with enalapril vs 2% with placebo) and rash (3% vs 4%).",
            [("cough", (9, 2)), ("rash", (3, 4))],
        ),
        (
            "Dizziness occurred in 2% of the placebo group and 7% of the enalapril group.",
            [("dizziness", (7, 2))],
        ),
        ("Cough was more common with enalapril than with placebo (2% vs 9%).", [("cough", (9, 2))]),
        (
            "Enalapril caused raised creatinine levels and a doubling of the rate of hyperkalemia "
            "(12.5%, vs. 6.1% in the placebo group).",
            [("hyperkalemia", (12.5, 6.1))],
        ),
        ("Headache relief was 70% with enalapril vs 30% with placebo.", []),
    ],
)
def test_harms_as_two_rates(read, sentence, harms):
    assert [(r.outcome, r.rates) for r in read(sentence) if r.harm] == harms


def test_a_lettered_arm_stands_for_its_treatment(read):
    methods = "Patients were randomly assigned to placebo (arm A) or enalapril (arm B)."
    [result] = read("Cough occurred in 2% in arm A vs 9% in arm B.", methods=methods)
    assert (result.intervention, result.rates) == ("enalapril", (9, 2))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Losartan reduced albuminuria more than atenolol (P<0.01).", ["intervention"]),
        ("Losartan reduced albuminuria less than atenolol (P<0.01).", ["comparator"]),
        ("Blood pressure was similar with losartan and atenolol.", ["neither"]),
        ("Losartan reduced albuminuria more than atenolol (P=0.2).", []),
        ("Losartan gave better control and greater weight loss than atenolol (P<0.01).", []),
    ],
)
def test_two_treatments_compared_in_words(read, sentence, expected):
    aim = f"We compared losartan with atenolol. {ACTIVE['methods']}"
    assert [r.favours for r in read(sentence, title=ACTIVE["title"], methods=aim)] == expected


@pytest.mark.parametrize(
    ("sentence", "outcomes"),
    [
        ("Enalapril had uncertain effects on sleep (MD -1.2, 95% CI -2.1 to 0.4).", ["sleep"]),
        ("Enalapril probably reduces falls (RR 0.7, 95% CI 0.5-0.9).", ["falls"]),
        ("Death due to bleeding was less (RR 0.7, 95% CI 0.5-0.9).", ["death due to bleeding"]),
        ("There was a 28% reduction in risk of gout (HR 0.72, 95% CI 0.56-0.94).", ["gout"]),
        ("Pain, as measured on a zorb scale, fell (MD -2, 95% CI -3 to -1).", ["pain"]),
        ("Enalapril improved well-being (MD 2, 95% CI 1 to 3).", ["well-being"]),
        ("Zorbling was lower at the northern sites (RR 0.7, 95% CI 0.5-0.9).", ["zorbling"]),
        (
            "Response (70% v 50%) and zorb time (9 v 7 months; HR 0.5, 95% CI 0.4-0.7) rose.",
            ["zorb time"],
        ),
        (
            "Enalapril reduced strokes (HR 0.6, 95% CI 0.4-0.9). In the analysis of death from "
            "any cause, the hazard ratio was 1.0 (95% CI 0.9 to 1.2).",
            ["strokes", "death from any cause"],
        ),
    ],
)
def test_an_outcome_is_named_without_the_words_around_it(read, sentence, outcomes):
    assert [result.outcome for result in read(sentence)] == outcomes


@pytest.mark.parametrize(
    ("sentence", "favours"),
    [
        ("There was a 28% reduction in risk of anemia (HR 0.7, 95% CI 0.6-0.9).", "intervention"),
        ("Enalapril reduced low birthweight (RR 0.7, 95% CI 0.5-0.9).", "intervention"),
        ("More patients achieved zorbling (OR 2.0, 95% CI 1.3-3.1).", "intervention"),
        (
            "Enalapril gave a slight improvement in zorbling (MD -2, 95% CI -3 to -1).",
            "intervention",
        ),
        ("Zorb scores (MD -2, 95% CI -3 to -1) were better with enalapril.", "intervention"),
        ("The odds ratio for timely care for illness was 2.0 (95% CI 1.3-3.1).", None),
        ("Enalapril gave more days with no pain (MD 4, 95% CI 1 to 7).", None),
        ("The hazard ratio for response was 0.5 (95% CI 0.4-0.7).", None),
    ],
)
def test_a_benefit_is_not_turned_into_a_harm(read, sentence, favours):
    assert [result.favours for result in read(sentence)] == [favours]


@pytest.mark.parametrize(
    ("conclusion", "favours"),
    [
        ("Enalapril improved zorbling.", "intervention"),
        ("Enalapril improved sleep but not zorbling.", None),
        ("Enalapril improved sleep.", None),
    ],
)
def test_the_conclusion_decides_an_outcome_that_nothing_else_does(read, conclusion, favours):
    [result] = read("The difference in zorbling was 4 (95% CI 1 to 7).", conclusion=conclusion)
    assert result.favours == favours


def test_a_list_of_results_keeps_its_arms(read):
    results = read(
        "There was no difference between the losartan and atenolol groups in death (RR 0.9, "
        "95% CI 0.6-1.3) or in stroke (RR 0.8, 95% CI 0.5-1.2).",
        title="Fluids in hypertension: a randomized trial.",
        methods="Patients were assigned to losartan, atenolol or placebo. All had usual care.",
    )
    assert [result[1:3] for result in results] == [("losartan", "atenolol")] * 2


def test_what_the_title_gives_as_the_setting_is_no_arm(read):
    [result] = read(
        "Death was less frequent after aspirin (RR 0.7, 95% CI 0.5-0.9).",
        title="Enalapril in patients taking aspirin: a randomized trial.",
    )
    assert result[1:3] == ("enalapril", "placebo")


def test_two_controls_are_not_set_against_each_other(read):
    [result] = read(
        "Enalapril compared with placebo or no treatment reduced death (RR 0.7, 95% CI 0.5-0.9)."
    )
    assert result.intervention == "enalapril"


def test_only_the_treatment_is_taken_from_a_list_of_factors(read):
    results = read(
        "Enalapril (HR 0.5, 95% CI 0.3-0.8) and infection (HR 3.0, 95% CI 1.5-6.0) were "
        "determinants of death."
    )
    assert [result.estimate for result in results] == [0.5]


def test_medians_before_a_ratio_do_not_take_its_name(read):
    results = read(
        "Death was as frequent (HR 1.0, 95% CI 0.8-1.2). Median survival was 2.0 (95% CI 1.8 to "
        "2.2) and 3.8 (95% CI 3.5 to 4.1) months (HR 1.5, 95% CI 1.2-1.9)."
    )
    assert [result.estimate for result in results] == [1.0, 1.5]


def test_an_unnamed_ratio_after_the_arms_values_is_read(read):
    results = read(
        "Stroke (7% vs 8%; HR 0.90, 95% CI 0.60-1.35), falls (18% [11-30] vs 19% [11-31]; 0.86 "
        "[0.36-2.06]), and death (7% [3-17] vs 10% [5-20]; 0.65 [0.17-2.49]) were similar."
    )
    assert [result.estimate for result in results] == [0.9, 0.86, 0.65]


def test_rates_of_an_earlier_outcome_are_left_out(read):
    [result] = read(
        "Response was 91% with enalapril and 77% with placebo, with a longer duration of response "
        "(HR 0.3, 95% CI 0.15-0.6)."
    )
    assert result.rates is None


def test_two_events_of_one_arm_are_no_pair(read):
    assert not read(
        "Adverse events were rash (9%) and cough (4%) with enalapril, and nausea (6%) with placebo."
    )


def test_harms_that_are_named_after_their_rates(read):
    results = read(
        "Toxicities with enalapril versus placebo were 13 (48%) versus 7 (30%) for neutropenia, "
        "15 (55%) versus 2 (9%) for rash, and 14 (52%) versus 8 (35%) for anemia."
    )
    assert [(result.outcome, result.rates) for result in results] == [
        ("neutropenia", (48, 30)),
        ("rash", (55, 9)),
        ("anemia", (52, 35)),
    ]


@pytest.mark.parametrize(
    "definition",
    [
        "The primary end point, stroke, was judged blindly.",
        "As primary endpoint we analyzed stroke.",
        "The primary outcome (stroke or its sequelae) was judged blindly.",
    ],
)
def test_a_primary_outcome_defined_in_passing(read, definition):
    [result] = read(
        "The primary outcome was rarer (RR 0.7, 95% CI 0.5-0.9).", methods=f"{METHODS} {definition}"
    )
    assert result.outcome.startswith("stroke")


@pytest.mark.parametrize(
    "sentence",
    [
        "Enalapril lowered pain; the mean difference from placebo was -2 (95% CI -3 to -1).",
        "The decrease in pain was 2 points (95% CI 1 to 3) greater with enalapril than placebo.",
        "Enalapril attenuated the increase in pain (difference 2, 95% CI 1 to 3).",
        "More were free of pain after the first attack (OR 2.0, 95% CI 1.3-3.1).",
    ],
)
def test_wordings_that_once_read_backwards(read, sentence):
    [result] = read(sentence)
    assert (result.intervention, result.favours) == ("enalapril", "intervention")


def test_the_odds_of_survival_may_be_those_of_death(read):
    [result] = read("The survival gain lasted (12% vs 16%; OR 0.72, 95% CI 0.6-0.9).")
    assert result.favours is None


def test_a_list_of_subgroups_keeps_its_outcome(read):
    results = read(
        "Enalapril reduced stroke in patients with gout (RR 0.7, 95% CI 0.5-0.9) and without gout "
        "(RR 0.6, 95% CI 0.4-0.9)."
    )
    assert [(r.outcome, r.subgroup, r.favours) for r in results] == [
        ("stroke", "patients with gout", "intervention"),
        ("stroke", "without gout", "intervention"),
    ]


def test_what_is_associated_within_an_arm_compares_no_arms(read):
    assert not read(
        "Withdrawal was associated with more deaths in the enalapril group (HR 2, 95% CI 1.4-3)."
    )


def test_one_part_of_a_composite_is_not_the_primary_outcome(read):
    results = read(
        "There were fewer primary events (RR 0.8, 95% CI 0.7-0.9).",
        "Cardiac death was as common (HR 0.9, 95% CI 0.7-1.2).",
        methods=f"{METHODS} The primary outcome was hospital admissions and cardiac death.",
    )
    assert [result.primary for result in results] == [True, False]


def test_a_drug_is_not_short_for_a_combination_that_holds_it(read):
    [result] = read(
        "Death occurred in 8% of the zorvex-losartan group and 9% of the losartan group (HR 0.9, "
        "95% CI 0.7-1.2).",
        title="Zorvex in hypertension: a randomized trial.",
        methods="Patients were randomly assigned to receive zorvex-losartan or losartan.",
    )
    assert result.comparator == "losartan"


@pytest.mark.parametrize(
    ("definition", "outcome"),
    [
        ("The primary outcomes were pain, sleep quality, and fatigue.", "pain"),
        ("The primary end point of pain was tested in three steps.", "pain"),
        ("The primary outcome was the 6-month change from baseline in pain.", "the pain score"),
        ("The primary end point was recurrence-free survival.", "recurrence or death"),
    ],
)
def test_a_primary_outcome_is_known_in_other_words(read, definition, outcome):
    [result] = read(
        f"Enalapril reduced {outcome} (HR 0.7, 95% CI 0.5-0.9).", methods=f"{METHODS} {definition}"
    )
    assert result.primary


@pytest.mark.parametrize(("aim", "favours"), [("reduce", "intervention"), ("study", None)])
def test_the_aim_says_which_way_is_good(read, aim, favours):
    [result] = read(
        "The risk ratio for zorbling was 0.7 (95% CI 0.5-0.9).",
        title=f"Enalapril to {aim} zorbling: a randomized trial.",
    )
    assert result.favours == favours


@pytest.mark.parametrize(("link", "favours"), [("and", "intervention"), ("but also", None)])
def test_an_outcome_listed_with_a_benefit_is_one(read, link, favours):
    results = read(
        f"Enalapril increased remission (RR 1.5, 95% CI 1.1-2.0) {link} zorbling (RR 1.4, 95% CI "
        "1.1-1.8)."
    )
    assert [result.favours for result in results] == ["intervention", favours]


@pytest.mark.parametrize(
    ("sentence", "rates"),
    [
        (
            "Response was 74% (complete in 53%) with enalapril and 66% (complete in 40%) with "
            "placebo (OR 1.45, 95% CI 0.96-2.20).",
            (74, 66),
        ),
        (
            "Mortality was 7% with enalapril and 11% with placebo by day 15 and 11% with enalapril "
            "and 15% with placebo by day 29 (HR 0.7, 95% CI 0.5-1.0).",
            None,
        ),
        (
            "Survival was 93% (95% CI 89-98), 86% (95% CI 80-93), and 80% (95% CI 71-89) with "
            "enalapril (HR 0.64, 95% CI 0.36-1.14).",
            None,
        ),
        ("Death was more common with enalapril (3% vs 9%; difference 6%, 95% CI 1 to 11).", None),
        (
            "Survival rose from 38% with placebo to 51% with enalapril (relative risk of "
            "progression 0.6, 95% CI 0.3-0.9).",
            None,
        ),
    ],
)
def test_only_the_estimates_own_rates_are_shown(read, sentence, rates):
    assert [result.rates for result in read(sentence)] == [rates]


def test_an_infection_that_was_eradicated_is_no_harm_done(read):
    [result] = read(
        "Infection was eradicated in 92% with enalapril and 46% with placebo (RR 2.0, 95% CI "
        "1.5-2.7)."
    )
    assert result.favours == "intervention"


def test_a_ratio_within_each_arm_compares_no_arms(read):
    assert not read(
        "Gout brought more risk in the enalapril group (RR 1.9, 95% CI 1.7-2.1) than in the "
        "placebo group (RR 1.4, 95% CI 1.1-1.7)."
    )


def test_the_last_doses_rates_are_not_given_to_every_dose(read):
    results = read(
        "Response was 90% with enalapril 5 mg, 95% with enalapril 10 mg and 87% with enalapril 20 "
        "mg, compared with 87% with placebo (difference 3%, 95% CI -14 to 20; 8%, -9 to 25)."
    )
    assert [result.rates for result in results] == [None, None]
