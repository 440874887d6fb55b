import pytest

from summarizer.appraisal.identity import registry_link, trial_of
from summarizer.appraisal.sizes import sample_size
from summarizer.records import Citation, Section


def trial(title="A trial.", text="", listed=()):
    return trial_of(Citation("1", title, (Section("", text),), registrations=listed))


def test_numbers_from_the_record_and_the_text_are_spelled_one_way():
    found = trial(text="Registered as NCT 01234567 and ISRCTN: 12345678.", listed=("NCT01234567",))
    assert found.registrations == ("NCT01234567", "ISRCTN12345678")


def test_only_a_recognised_number_is_linked():
    assert registry_link("NCT01234567") == "https://clinicaltrials.gov/study/NCT01234567"
    assert registry_link("NCT01234567/../x") == ""


@pytest.mark.parametrize(
    ("title", "text", "acronym"),
    [
        ("Zorvex in gout (ZING-2): a randomised trial.", "", "ZING-2"),
        ("Zorvex in gout: the ZING Randomized Clinical Trial.", "", "ZING"),
        ("Zorvex and the kidney: insights from ZING-HF.", "", "ZING-HF"),
        (
            "Zorvex in gout.",
            "(Funded by Wren; ZING ClinicalTrials.gov number, NCT01234567.)",
            "ZING",
        ),
        ("Zorvex in tophaceous gout (TGO): a trial.", "We saw patients with TGO.", ""),
        ("Zorvex in gout: an MRI study.", "", ""),
    ],
)
def test_acronym(title, text, acronym):
    assert trial(title, text).acronym == acronym


def test_a_post_hoc_report_is_secondary():
    assert trial("Zorvex in women: a post hoc analysis of the ZING trial.").secondary
    assert not trial("Zorvex for secondary prevention: the ZING trial.").secondary


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("Of 900 adults enrolled, 412 were randomized.", 412),
        ("In all, 210 patients were assigned to zorvex and 205 to placebo.", 415),
        ("Patients were randomly assigned to zorvex (n = 61) or placebo (n = 60).", 121),
        ("Gout recurred in 7 of 80 patients (9%) on zorvex and 20 of 82 (24%) on placebo.", 162),
        ("Twelve randomized trials with 2,016 participants were included.", 2016),
        ("Of 185 adults enrolled, 174 of whom were randomized, most had gout.", 174),
        ("In all, 9,000 adults, including 1,200 older adults, underwent randomization.", 9000),
        ("504 (328 women, 176 men) inactive adults were randomly allocated.", 504),
        ("In a randomized trial (n = 533), gout was rarer with zorvex.", 533),
        ("Patients with genotype 2 were randomly assigned to zorvex.", None),
        ("We assigned 210 patients with gout to zorvex and 205 to placebo.", 415),
        (
            "We enrolled 415 patients. 210 patients were randomly assigned zorvex 1 mg or 2 mg "
            "and 205 were assigned placebo.",
            415,
        ),
        ("Gout occurred less with A (n = 17) than B (n = 25) (RR 0.7, CI 0.5-0.9).", None),
        ("In all, 68 women and 44 men with gout were enrolled.", 112),
        ("We randomly assigned 410 and 420 patients to zorvex or placebo.", 830),
        ("In trial A, 120 patients were randomized. In trial B, 125 were randomized.", 245),
        ("Of 2,000 adults with gout, 536 were enrolled.", 536),
        ("In all, 410 of 519 patients assessed for eligibility were enrolled.", 410),
        ("We included 90 patients treated with zorvex and 88 treated with placebo.", 178),
        ("Women with a score of at least 120 were randomized to zorvex.", None),
        ("Cure was alike with zorvex and placebo (177/195 vs 187/205).", 400),
        ("Twenty-nine studies (N = 2,934) were found.", 2934),
        ("In a crossover, 43 participants were given zorvex.", 43),
        ("The programme yielded 5120 screened patients.", None),
    ],
)
def test_sample_size(text, size):
    assert sample_size(text) == size
