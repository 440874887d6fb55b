import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer.errors import SemMedError
from summarizer.vocabulary.imports import mesh_xml
from summarizer.vocabulary.imports.skipped import Skipped
from summarizer.vocabulary.imports.synonym_table import read_synonyms
from summarizer.vocabulary.imports.umls_rrf import Release
from tests.vocabulary import samples

seeded = settings(max_examples=40)
NAMES = st.from_regex(r"[A-Za-zéβ][a-z&<\"',;-]{1,8}( [a-z0-9]{1,5})?", fullmatch=True)
TABLE = "name,synonyms\nMetformin,sugar pill|métformine\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("imports")


def synonyms(vocabulary, folder, content, skipped=None):
    (folder / "table").write_bytes(content if isinstance(content, bytes) else content.encode())
    rows = read_synonyms(folder / "table", vocabulary, skipped or Skipped())
    return [(row["id"] or row["name"], row["synonyms"]) for row in rows]


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.encode("utf-8-sig"),
        TABLE.encode("cp1252"),
        TABLE.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        TABLE.replace(",", ";"),
        TABLE.replace("\n", "\n\n,\n"),
        TABLE.rstrip(),
        "# ours\n Name , Synonym ,Notes\n Metformin ,sugar pill|métformine,checked\n",
        "name,synonym,synonym\nMetformin,sugar pill,métformine\n",
        'name,synonyms\nMetformin,"sugar pill\nmétformine"\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(vocabulary, folder, saved):
    assert synonyms(vocabulary, folder, saved) == [("Metformin", "sugar pill|métformine")]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (f"Our synonyms\n{TABLE}", "title row"),
        ("Metformin,sugar pill\n", "must name the columns"),
        ("", "must name the columns"),
        ('name,synonyms\nMetformin,"sugar', "line 2"),
    ],
)
def test_an_unreadable_table_names_the_cause(vocabulary, folder, saved, cause):
    with pytest.raises(SemMedError, match=cause):
        synonyms(vocabulary, folder, saved)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (",Metformin,,one,two", "more cells"),
        (",Metformin,drug,one", "not a semantic type"),
        ("12,Tonic,phsu,one", "not like MESH"),
        (",,,one", "neither"),
    ],
)
def test_a_bad_row_is_skipped_and_the_rest_kept(vocabulary, folder, row, cause):
    skipped = Skipped()
    content = f"id,name,type,synonyms\n\n{row}\nD008687,,,kept\n"
    assert synonyms(vocabulary, folder, content, skipped) == [("MESH:D008687", "kept")]
    (line,) = skipped.describe()
    assert cause in line
    assert line.endswith("(line 3)")


@seeded
@given(names=st.lists(NAMES, min_size=1, max_size=4), delimiter=st.sampled_from(",;\t"))
def test_synonyms_survive_a_spreadsheet(vocabulary, folder, names, delimiter):
    saved = io.StringIO()
    rows = [("Aspirin", name) for name in names]
    csv.writer(saved, delimiter=delimiter).writerows([("name", "synonyms"), *rows])
    assert synonyms(vocabulary, folder, saved.getvalue()) == rows


def mesh(folder, content):
    (folder / "desc").write_text(content, encoding="utf-8")
    return list(mesh_xml.read_mesh(folder / "desc", mesh_xml.kind_of(folder / "desc"), Skipped()))


@seeded
@given(names=st.lists(NAMES, min_size=1, max_size=4, unique=True))
def test_mesh_terms_survive_xml(folder, names):
    content = samples.descriptors(samples.descriptor("D900001", names[0], "C06", names[1:]))
    assert [[record.name, *record.terms] for record in mesh(folder, content)] == [names]


@seeded
@given(length=st.integers(0, len(samples.DESCRIPTORS) - 1))
def test_no_part_of_a_mesh_file_passes_for_the_whole(folder, length):
    with pytest.raises(SemMedError):
        mesh(folder, samples.DESCRIPTORS[:length])


def umls(folder, skipped=None, **changes):
    release = samples.write_release(folder, **{"MRFILES": ""} | changes)
    return list(Release(release, skipped or Skipped(), lambda message: None).concepts(folder))


@seeded
@given(rows=st.permutations(samples.RELEASE["MRCONSO.RRF"].splitlines()))
def test_umls_rows_may_come_in_any_order(folder, rows):
    concepts = umls(folder, MRCONSO="\r\n\r\n".join(rows))
    assert [(concept.cui, concept.mesh, sorted(concept.names)) for concept in concepts] == [
        ("C9000010", "D900008", ["Quillazine", "Quillex"]),
        ("C9000011", "", ["Harl ague"]),
        ("C9000012", "D900002", ["Zorbitis"]),
    ]


@pytest.mark.parametrize("cut", [1, 2, 12])
def test_umls_cut_in_mid_row_is_refused(folder, cut):
    with pytest.raises(SemMedError, match="cut off"):
        umls(folder, MRCONSO=samples.RELEASE["MRCONSO.RRF"].rstrip()[:-cut])


def test_umls_cut_between_rows_is_refused(folder):
    with pytest.raises(SemMedError, match="5 of the 9 rows"):
        umls(folder, MRFILES="MRSTY.RRF|Types|CUI,TUI,STN,STY,ATUI,CVF|6|9|100|\n")


def test_umls_columns_are_those_that_the_release_declares(folder):
    declared = "MRSTY.RRF|Types|TUI,CUI|2|1|14|\n"
    (concept,) = umls(folder, MRFILES=declared, MRSTY="T047|C9000011|\n")
    assert concept.types == ["dsyn"]


def test_a_bad_umls_row_is_reported(folder):
    skipped = Skipped()
    assert len(umls(folder, skipped, MRSTY="CUI,TUI\n" + samples.RELEASE["MRSTY.RRF"])) == 3
    assert "1 skipped: a row of MRSTY.RRF without 6 columns (line 1)" in skipped.describe()


def test_a_folder_without_umls_is_named(tmp_path):
    with pytest.raises(SemMedError, match=r"has no MRCONSO\.RRF"):
        Release(tmp_path, Skipped(), print)
