from dataclasses import replace

from tests.summary.papers import names


def flags(summary):
    return {a.concept.name: a.flags for a in (*summary.answers, *summary.unsupported)}


def test_one_paper_is_enough_in_a_small_search_but_not_in_a_large_one(papers):
    papers.add("Digoxin TREATS Hypertension", design="review")
    assert names(papers.summary("Hypertension").answers) == ["Digoxin"]
    papers.add("Enalapril TREATS Hypertension", times=200)
    assert flags(papers.summary("Hypertension"))["Digoxin"] == ("weak", "limited")


def test_a_well_supported_class_vouches_for_its_other_members(papers):
    papers.add("Enalapril TREATS Hypertension", times=200)
    papers.add("Captopril TREATS Hypertension", "Atenolol TREATS Hypertension", design="review")
    assert names(papers.summary("Hypertension").answers) == ["Enalapril", "Captopril"]


def test_an_uncertain_reading_needs_a_second_paper(papers):
    papers.add("Digoxin TREATS Asthma", times=2)
    papers.all = [
        replace(paper, predications=[p._replace(confidence=0.6) for p in paper.predications])
        for paper in papers.all
    ]
    assert names(papers.summary("Asthma").answers) == ["Digoxin"]
    papers.all.pop()
    assert flags(papers.summary("Asthma")) == {"Digoxin": ("weak", "limited")}


def test_a_drug_that_the_patients_take_for_something_else_is_incidental(papers):
    papers.add("Enalapril TREATS Type 2 diabetes", "Enalapril TREATS Hypertension", times=6)
    papers.add("Metformin TREATS Type 2 diabetes", "Metformin TREATS Diabetes", times=2)
    found = flags(papers.summary("Type 2 diabetes"))
    assert found == {"Metformin": (), "Enalapril": ("incidental",)}


def test_a_substance_that_is_mostly_measured_is_incidental(papers):
    papers.add("Calcium TREATS Hypertension", times=2)
    papers.add("Kidney LOCATION_OF Calcium", times=10)
    assert flags(papers.summary("Hypertension")) == {"Calcium": ("incidental",)}


def test_what_a_drug_mostly_prevents_is_not_its_harm(papers):
    papers.add("Warfarin PREVENTS Stroke", times=5)
    papers.add("Warfarin CAUSES Stroke", "Warfarin CAUSES Bleeding")
    assert names(papers.summary("Warfarin", view="adverse-effects").answers) == ["Hemorrhage"]
    [warfarin] = papers.summary("Stroke").answers
    assert [harm.object.name for harm in warfarin.harms] == ["Hemorrhage"]


def test_a_class_named_after_the_condition_answers_only_other_questions(papers):
    papers.add(
        "Antihypertensives TREATS Hypertension", "Antihypertensives PREVENTS Stroke", times=3
    )
    assert not papers.summary("Hypertension").edges
    assert names(papers.summary("Stroke", view="prevention").answers) == ["Antihypertensive Agents"]


def test_what_is_cut_is_not_drawn(papers):
    papers.add("Enalapril TREATS Hypertension", times=200)
    papers.add("Digoxin TREATS Hypertension", design="review")
    summary = papers.summary("Hypertension")
    assert [edge.subject.name for edge in summary.edges] == ["Enalapril"]
    assert summary.unsupported[0].edges[0].evidence
