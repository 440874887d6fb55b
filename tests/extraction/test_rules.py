import pytest

from summarizer.extraction import proposals, rules
from summarizer.extraction.grammar.lexicon import TABLES
from summarizer.records import Citation, Section
from summarizer.tables import read_table


@pytest.mark.parametrize("row", read_table(TABLES / "rules.tsv"), ids=lambda row: row["name"])
def test_a_rule_is_the_first_to_fit_its_example(extractor, monkeypatch, row):
    fitted = []

    def first_rule(*arguments):
        fitted.append(rules.first_rule(*arguments))
        return fitted[-1]

    monkeypatch.setattr(proposals, "first_rule", first_rule)
    list(extractor.extract([Citation("1", abstract=(Section("", row["example"]),))]))
    assert row["name"] in {rule.name for rule in fitted if rule}


def test_no_weight_names_a_concept():
    features = [row["feature"] for row in read_table(TABLES / "weights.tsv")]
    assert features
    assert not [name for name in features if "MESH:" in name or name.startswith("concept ")]
