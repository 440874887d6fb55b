"""SemRep's output and SemMedDB's tables."""

import pytest

from summarizer.errors import SemMedError
from summarizer.extraction.semrep.alignment import aligned
from summarizer.extraction.semrep.context import in_context
from summarizer.extraction.semrep.joining import Joiner
from summarizer.formats import BadRecord
from summarizer.formats.semrep.semmeddb_document import assemble
from summarizer.records import Citation, Concept, Section
from tests.formats import samples
from tests.formats.samples import Claim, entries, statements, table

CLAIM = Claim("7", "Metformin       lowers hypertension.")
SAID = ("7", "Metformin", "UMLS:C0025598", "TREATS", "hypertension", "dsyn")


def test_offsets_choose_between_repeated_words_despite_wrapped_lines():
    text = "SE|7||ab|1|text|100|140|Gout       begets gout, then gout.\n"
    (document,) = entries(text + "SE|7||ab|1|entity|C0018099|Gout|dsyn|||gout|||0|1000|118|122\n")
    assert document.citation.text == "Gout begets gout, then gout."
    assert [(m.start, m.end) for m in document.mentions] == [(12, 16)]


def test_old_output_counts_from_one_and_repeats_its_keys():
    sentence = (
        "SE|00000000||tx|1|text|{0} | gout, gout.\n"
        "SE|00000000||tx|1|entity|D0000118|Gout|dsyn|||gout||||1000|13|16\n"
    )
    first, second = entries(sentence.format("One") + sentence.format("Two"))
    assert first.citation.text == "One | gout, gout."
    assert first.mentions == [(("SEMREP:D0000118", "Gout", "dsyn"), 12, 16)]
    assert first.citation.pmid != second.citation.pmid


def test_a_gene_only_argument_has_its_gene_id():
    text = samples.semrep_full([CLAIM]).replace(
        "C0025598|Metformin|aapp,phsu|phsu||", "||gngm,aapp|gngm|1756,99|DMD,X"
    )
    assert entries(text)[0].predications[0].subject.concept == ("NCBIGene:1756", "DMD", "gngm")


def test_errors_and_broken_lines_are_placed_and_the_rest_are_kept():
    text = "[12]: *** ERROR *** ERROR ***\nSE|6||ab|1|relation|1|1\n" + samples.semrep_full([CLAIM])
    failed, broken, document = entries(text)
    assert failed == BadRecord(1, "SemRep failed on citation 12 of its batch")
    assert (broken.line, broken.reason[:31]) == (2, "8 fields where 41 were expected")
    assert statements([document]) == [SAID]


def test_plain_output_skips_scales_coreference_and_parses():
    extras = "7.ab.1|relation|scale|toxicity\n7.ab.1|coreference|C1|x\n[parse]\n<<< EOT >>>\n"
    (document,) = entries(samples.semrep_plain([CLAIM]) + extras)
    assert statements([document]) == [SAID]


@pytest.mark.parametrize("write", [samples.semrep_full, samples.semrep_plain])
def test_output_that_stops_in_a_relation_is_cut_off(write):
    with pytest.raises(SemMedError, match="cut off"):
        entries(write([CLAIM])[:-30])


def row(**changes):
    cells = dict(enumerate([1, 2, 7, "TREATS", *CLAIM.subject, 1, *CLAIM.object, 1]))
    return list((cells | {int(key[1:]): value for key, value in changes.items()}).values())


@pytest.mark.parametrize(
    ("ids", "names", "concept"),
    [
        ("C0169658|3716", "Janus kinase 1|JAK1", ("UMLS:C0169658", "Janus kinase 1")),
        ("4914|7170", "NTRK1|TPM3", ("NCBIGene:4914", "NTRK1")),
        ("C0757738||100329167", "m-AAA|None|AAA1", ("UMLS:C0757738", "m-AAA")),
    ],
)
def test_the_first_of_piped_ids_stands(ids, names, concept):
    document = assemble("7", entries(table([row(c4=ids, c5=names)])), ())
    assert document.predications[0].subject.concept[:2] == concept


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"c8": "1|medd"}, "neither a CUI nor a gene id"),
        ({"c6": "phsu."}, "not a semantic type"),
        ({"c2": "00000000"}, "not a PMID"),
        ({"c0": "n/a"}, "not a plain whole number"),
        ({"c0": "1.05926E+07"}, "not a plain whole number"),
    ],
)
def test_a_corrupt_row_is_reported_even_when_it_is_first(changes, cause):
    bad, kept = entries(table([row(**changes), row(c2="7 [2]")]))
    assert (bad.line, kept.pmid) == (1, "7")
    assert cause in bad.reason


HEADER = (
    "PREDICATION_ID,SENTENCE_ID,PMID,PREDICATE,SUBJECT_CUI,SUBJECT_NAME,SUBJECT_SEMTYPE,"
    "SUBJECT_NOVELTY,OBJECT_CUI,OBJECT_NAME,OBJECT_SEMTYPE,OBJECT_NOVELTY\n"
)


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("top", ["", HEADER, "My table,,\n\n" + HEADER])
def test_a_title_header_or_delimiter_changes_nothing(top, delimiter):
    clean = table([row(), row(c0=2)])
    assert entries((top + clean).replace(",", delimiter)) == entries(clean)


def test_columns_in_another_order_are_refused():
    swapped = HEADER.replace("SUBJECT", "X").replace("OBJECT", "SUBJECT").replace("X_", "OBJECT_")
    with pytest.raises(SemMedError, match="not in SemMedDB's order"):
        entries(swapped + table([row()]))


def test_a_stray_byte_does_not_stop_a_table():
    (kept,) = entries(table([row(c5="Sjögren")]).encode("latin-1"))
    assert kept.values[3] == "Sj\ufffdgren"


@pytest.mark.parametrize(
    ("changes", "generic", "novel"),
    [({}, (), True), ({"c11": 0}, (), False), ({}, {"C0025598"}, False)],
)
def test_novelty_comes_from_the_row_or_the_generic_concepts(changes, generic, novel):
    assert assemble("7", entries(table([row(**changes)])), generic).predications[0].novel is novel


def test_citations_give_the_year():
    rows = entries(table([row()])) + entries(table([[7, "0006-291X", "1975 Jun", "null", 1975]]))
    assert assemble("7", rows, ()).citation.year == 1975


@pytest.mark.parametrize(
    ("given", "joined"),
    [
        (("UMLS:C0025598", "Dimethylbiguanide", "orch"), "MESH:D008687"),
        (("UMLS:C0000001", "glibenclamide", "orch"), "MESH:D005905"),
        (("NCBIGene:1756", "BMD", "aapp"), "HGNC:2928"),
        (("UMLS:C0000002", "BRCA1 gene", "gngm"), "HGNC:1100"),
        (("UMLS:C0000003", "cold", "dsyn"), "MESH:D003139"),
        (("UMLS:C0000004", "cold", "qlco"), "UMLS:C0000004"),
        (("UMLS:C0000005", "Depression", "spco"), "UMLS:C0000005"),
    ],
)
def test_concepts_join_by_cross_reference_or_a_name_of_their_kind(vocabulary, given, joined):
    found = Joiner(vocabulary).concept(Concept(*given))
    assert (found.id, found.type) == (joined, given[2])


def test_a_synonym_finds_words_that_plain_output_omits(vocabulary):
    (document,) = entries(samples.semrep_plain([Claim("7", "Glucophage and no more.")]))
    (said,) = statements([Joiner(vocabulary).extraction(document)])
    assert (said[1], said[4]) == ("Glucophage", "")


def test_a_reading_moves_onto_text_that_semrep_saw_in_ascii():
    (document,) = entries(samples.semrep_full([Claim("7", "TNF-alpha, Metformin, hypertension.")]))
    text = "It began. TNF‐α, Metformin, hypertension. It ended."
    moved = aligned(document, Citation("7", "Über.", (Section("RESULTS", text),)))
    assert statements([moved]) == [SAID]
    assert moved.predications[0].sentence == ("TNF‐α, Metformin, hypertension.", 25, "results")


@pytest.mark.parametrize(
    ("sentence", "predicate", "certainty"),
    [
        ("OBJECTIVE: Metformin in hypertension.", "TREATS", "question"),
        ("OBJECTIVE: Metformin in hypertension.", "ISA", "asserted"),
        ("Does Metformin lower hypertension?", "TREATS", "question"),
        ("Metformin may lower hypertension.", "TREATS", "hedged"),
        ("Metformin lowers hypertension and may do more.", "TREATS", "asserted"),
    ],
)
def test_an_aim_or_a_hedge_is_not_asserted(sentence, predicate, certainty):
    (document,) = entries(samples.semrep_full([Claim("7", sentence, predicate=predicate)]))
    assert in_context(document).predications[0].certainty == certainty


def test_an_endless_sentence_is_skipped():
    found = entries(samples.semrep_full([Claim("7", CLAIM.sentence * 1000)]))
    assert "over 10,000 characters" in found[0].reason


def test_a_sentence_that_the_citation_lacks_marks_nothing_in_it():
    citation = Citation("7", "Revised since.")
    (p,) = aligned(entries(samples.semrep_full([CLAIM]))[0], citation).predications
    assert p.sentence.start > len(citation.text)
    assert p.sentence.text[p.object.start - p.sentence.start :] == "hypertension."
