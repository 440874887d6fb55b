import pytest

from summarizer.appraisal.designs import design
from summarizer.appraisal.participants import participants
from summarizer.records import Citation, Extraction, Heading, Section
from summarizer.summary import to_paper
from summarizer.text.significance import significance


def citation(title="A report.", abstract="", types=(), headings=(), pmid="1"):
    return Citation(
        pmid,
        title,
        (Section("", abstract),),
        publication_types=types,
        headings=tuple(map(Heading, headings)),
    )


@pytest.mark.parametrize(
    ("title", "abstract", "expected"),
    [
        ("Zorvex in gout: a randomised trial.", "", "rct"),
        ("Zorvex in gout.", "Forty patients were randomly assigned to zorvex or placebo.", "rct"),
        ("Zorvex in gout.", "We ran a non-randomized, open-label study.", "trial"),
        ("Zorvex in gout.", "Randomized trials are needed.", "unknown"),
        ("Zorvex in gout: study protocol for a randomized trial.", "", "unknown"),
        ("Zorvex: a meta-analysis of randomized trials.", "", "meta-analysis"),
        ("Zorvex in gout.", "We searched MEDLINE and Embase for trials.", "meta-analysis"),
        ("Zorvex in gout.", "This article reviews a randomized trial of zorvex.", "review"),
        ("Guidelines for the care of gout.", "", "guideline"),
        ("Adherence to guidelines for gout.", "We did a retrospective audit.", "observational"),
        ("Zorvex in gout.", "A 61-year-old woman had a rash.", "case-report"),
        ("Zorvex in gout.", "Thirty rats were randomly divided into groups.", "preclinical"),
        ("Zorvex in gout.", "Nine trials involving 900 randomized patients were pooled.", "review"),
        (
            "Zorvex in gout.",
            "A MEDLINE search found one in which patients were randomized.",
            "review",
        ),
        (
            "Zorvex in gout.",
            "A randomized trial showed a benefit. We did a retrospective cohort study.",
            "observational",
        ),
        ("Zorvex in gout.", "Men from a cohort study were randomized to zorvex.", "rct"),
        ("Zorvex: a meta-analysis of cohort studies.", "", "observational-meta-analysis"),
        (
            "Zorvex: a meta-analysis.",
            "We pooled nine observational studies. Randomized trials are needed.",
            "observational-meta-analysis",
        ),
        (
            "Zorvex: a meta-analysis.",
            "We pooled randomized trials and cohort studies.",
            "meta-analysis",
        ),
        ("Urate and gout.", "We used Mendelian randomization in a cohort study.", "observational"),
    ],
)
def test_design_from_text(title, abstract, expected):
    assert design(citation(title, abstract)) == expected


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (citation(types=("Clinical Trial", "Randomized Controlled Trial")), "rct"),
        (citation(types=("Review", "Practice Guideline")), "guideline"),
        (citation("A randomized trial.", types=("Case Reports",)), "case-report"),
        (citation("A systematic review.", types=("Review",)), "meta-analysis"),
        (citation("A randomized trial.", headings=("Animals", "Rats")), "preclinical"),
        (citation(headings=("Animals", "Humans", "Cohort Studies")), "observational"),
    ],
)
def test_indexing_outranks_the_text(record, expected):
    assert design(record) == expected


@pytest.mark.parametrize(
    ("text", "size", "population"),
    [
        ("We enrolled 1,204 adults with gout, and gave zorvex.", 1204, "adults with gout"),
        ("Two hundred and forty-one obese women were studied.", 241, "obese women"),
        ("We studied 12 345 patients.", 12345, ""),
        ("Of 900 patients screened, 80 patients were randomized.", 80, ""),
        ("Earlier, 9 patients did well. We randomized 60 patients.", 60, ""),
        ("We treated 18 type 2 diabetic patients.", 18, "type 2 diabetic patients"),
        ("We treated type 2 diabetic patients.", None, ""),
        ("In 2019 patients came less often.", None, ""),
        ("After 12 weeks patients were seen, and 40% of patients did well.", None, ""),
        ("Patients with gout (n = 77) took part.", 77, ""),
        ("It was tried in children with eczema.", None, "children with eczema"),
    ],
)
def test_size_and_population(text, size, population):
    assert participants(text) == (size, population)


@pytest.mark.parametrize(
    ("statement", "about", "expected"),
    [
        ("Pain did not differ between the groups.", "", "no-difference"),
        ("Pain was lower with zorvex (P = 0.31).", "", "no-difference"),
        ("Pain was 3 versus 5 (p = .004).", "", "difference"),
        ("Pain fell, but the difference was not significant.", "", "no-difference"),
        ("Deaths were fewer (hazard ratio 0.9; 95% CI 0.7 to 1.2).", "", "no-difference"),
        ("The mean difference was −2 (95% CI −3.1 to −0.9).", "", "difference"),
        ("Zorvex, but not placebo, significantly eased pain.", "pain", "difference"),
        ("Pain was lower with zorvex, whereas sleep was similar.", "sleep", "no-difference"),
        ("Pain was lower with zorvex, whereas sleep was similar.", "pain", "difference"),
        ("Pain was recorded daily.", "", None),
    ],
)
def test_findings(statement, about, expected):
    assert significance(statement, about) == expected


def test_a_paper_has_its_study_and_the_vocabularys_retractions(vocabulary):
    abstract = "After a placebo run-in, 90 men with gout were randomized to zorvex or usual care."
    paper = to_paper(Extraction(citation(abstract=abstract, pmid="99000001")), vocabulary)
    assert paper.study == ("rct", 90, "men with gout", "usual care")
    assert paper.citation.retracted
