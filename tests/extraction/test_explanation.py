from summarizer.records import Citation, Section

CITATION = Citation(
    "1",
    "Enalapril in heart failure.",
    (Section("", "Aspirin did not prevent stroke. Verapamil aside, atenolol caused bradycardia."),),
)


def test_every_predication_is_explained(extractor):
    (extraction,) = extractor.extract([CITATION])
    assert list(extractor.explain(CITATION)) == list(extraction.predications) != []


def test_it_names_the_rule_and_the_negation(extractor):
    by_predicate = {p.predicate: why for p, why in extractor.explain(CITATION).items()}
    denied, plain = by_predicate["PREVENTS"], by_predicate["CAUSES"]
    assert denied[:4] == ("prevents", "not PREVENT", "not-between", 0.9)
    assert (plain.rule, plain.negation) == ("causes", "")
    sizes = [abs(weight) for _, weight in denied.weights]
    assert sizes == sorted(sizes, reverse=True) != []
