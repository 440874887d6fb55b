import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer.extraction import ratios
from summarizer.text.significance import significance
from summarizer.text.statistics import estimates, p_values, plain

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def read(text):
    return [(e.kind, e.value, e.low, e.high) for e in estimates(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "(hazard ratio for gout, 0.81; 95% confidence interval [CI], 0.7 to 0.93)",
            ("HR", 0.81, 0.7, 0.93),
        ),
        ("(aOR 2·10, 95% CI 1·20–3·70)", ("OR", 2.1, 1.2, 3.7)),
        ("RRR 24% (95% CI 8% to 37%)", ("RRR", 24, 8, 37)),
        ("mean difference −2.5 kg (97.5% CI −4.0 kg to −1.0 kg)", ("MD", -2.5, -4, -1)),
        ("(WMD -0.3, 95% CI-0.5--0.1)", ("MD", -0.3, -0.5, -0.1)),
        ("(difference - 1.2%; 95% CI - 4.1 to 2.0)", ("difference", -1.2, -4.1, 2)),
        ("odds ratio 1.4 (95% credible interval, 1.1, 1.9)", ("OR", 1.4, 1.1, 1.9)),
        ("The rate ratio was 1,62 (95%CI = 0,91–2,88).", ("RR", 1.62, 0.91, 2.88)),
        ("HR (95% CI): 0.62, 0.41-0.94; more text", ("HR", 0.62, 0.41, 0.94)),
        ("(HR 0.62 at 2 years; P = 0.5; 95% CI 0.41-0.94)", ("HR", 0.62, 0.41, 0.94)),
        ("(difference, 1,250 steps; 95% CI, 400 to 2,100)", ("difference", 1250, 400, 2100)),
        ("(HR, 0.91; 1-sided 90% CI, 0.00-1.20)", ("HR", 0.91, 0, 1.2)),
        ("Δ-1.4% (95% CI -6.1% to 3.3%)", ("difference", -1.4, -6.1, 3.3)),
        ("(OR 2.5, 95% CI 0.7--9.3)", ("OR", 2.5, 0.7, 9.3)),
        ("(SMD = .41 [.12, .70])", ("SMD", 0.41, 0.12, 0.7)),
        ("(34 vs 12; RH, 2.9; 95% CI, 1.5-5.6)", ("HR", 2.9, 1.5, 5.6)),
        ("a mortality ratio 0.95, 95% CI 0.89 to 1.02", ("ratio", 0.95, 0.89, 1.02)),
        ("a large effect size (relative risk: 1.5; 95% CI 1.2 to 1.9)", ("RR", 1.5, 1.2, 1.9)),
        ("(MD 0.9 mL/min/1.73 m2, 95% CI 0.1 to 1.8)", ("MD", 0.9, 0.1, 1.8)),
        ("The difference was 14.5% at 12 months (95% CI 2, 27)", ("difference", 14.5, 2, 27)),
        ("MD = -1.65, 95% CI (-1.98-1.32)", ("MD", -1.65, -1.98, -1.32)),
        ("MD = -0.33, 95% CI (-1.98-1.32)", ("MD", -0.33, -1.98, 1.32)),
        ("(MD 2, 95% CI 1 to 3; I2 = 68%; 3 studies, 173 adults; low)", ("MD", 2, 1, 3)),
        ("Survival was 9.1 months (95% CI 7.2-11.0).", ("", 9.1, 7.2, 11)),
    ],
)
def test_an_estimate_as_journals_print_it(text, expected):
    assert read(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Doses were 5, 10, 20 and 40 mg.",
        "It ran from 2001-2004.",
        "HR 0.7; P = 0.01",
        "12 (3/40)x",
        "(RR = 0.92, 0.83, 0.97, 0.90)",
    ],
)
def test_other_numbers_are_no_estimate(text):
    assert not [found for found in estimates(text) if found.kind or found.declared]


def test_a_value_outside_its_interval_is_unsound():
    (found,) = estimates("Of 0.8 million, fewer died (HR 0.38; 95% CI 0.71-0.97).")
    assert (found.value, found.is_sound) == (0.38, False)


def test_p_values():
    found = p_values("P=0·03, p > 0.05, P value < .001 and p = 0.31")
    assert [p.significant for p in found] == [True, False, True, False]


@pytest.mark.parametrize("name", ["HR", "aHR", "IRR", "aOR", "adjusted rate ratio", "RR"])
def test_extraction_and_appraisal_agree_that_an_interval_spans_one(name):
    text = f"Zorvex reduced relapse ({name} 0.85, 95% CI 0.66-1.09)."
    assert (ratios.direction(text), significance(text)) == ("either", "no-difference")


NAMES = {"HR": "HR", "hazard ratio": "HR", "aOR": "OR", "relative risk": "RR", "SMD": "SMD"}
LAYOUTS = [
    "({name}, {value}; {level}% confidence interval [CI], {low} to {high}; P=0.2)",
    "({name} {value} [{level}% CI {low}–{high}])",
    "{name} = {value} ({level}%CI: {low}, {high})",
    "the {name} was {value} ({level}% credible interval {low} to {high}).",
]


@st.composite
def printed(draw):
    name = draw(st.sampled_from(sorted(NAMES)))
    hundredths = st.integers(-900 if name == "SMD" else 1, 900)
    low, value, high = (n / 100 for n in sorted(draw(st.sets(hundredths, min_size=3, max_size=3))))
    point, minus = draw(st.sampled_from(".·")), draw(st.sampled_from("-−–"))
    shown = {
        key: f"{n:.2f}".replace(".", point).replace("-", minus)
        for key, n in {"low": low, "value": value, "high": high}.items()
    }
    level = draw(st.sampled_from([90, 95, 97.5, 99]))
    text = draw(st.sampled_from(LAYOUTS)).format(name=name, level=level, **shown)
    return text, (NAMES[name], value, low, high, level)


@seeded
@given(st.lists(printed(), min_size=1, max_size=4))
def test_what_is_printed_is_read_back_in_order(cases):
    text = " and also pain ".join(text for text, _ in cases)
    assert [found[:5] for found in estimates(text)] == [expected for _, expected in cases]


PIECES = [
    "HR",
    "95% CI",
    " ",
    ",",
    ";",
    "(",
    ")",
    "[",
    "-",
    "−",
    "·",
    ".",
    "to",
    "0",
    "1",
    "85",
    "%",
]


@seeded
@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=40).map("".join)))
def test_any_text_gives_ordered_spans_and_keeps_its_offsets(text):
    assert len(plain(text)) == len(text)
    done = 0
    for found in estimates(text):
        assert done <= found.start < found.end <= len(text)
        assert found.low <= found.high
        done = found.end
