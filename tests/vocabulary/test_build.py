import errno
import json
import shutil

import pytest

from summarizer.errors import SemMedError
from summarizer.linking.linker import Linker
from summarizer.vocabulary import Vocabulary, build, compiler, installed_version


def linked(vocabulary, text):
    return [mention.concept.id for mention in Linker(vocabulary).link(text)]


@pytest.mark.parametrize(
    ("text", "id"),
    [
        ("zorb inflammation", "MESH:D900002"),
        ("type II zorbitis", "MESH:D900003"),
        ("Plimm sickness", "MESH:D900002"),
        ("acute zorbitis", "MESH:D900002"),
        ("zorb cancer", "MESH:D900004"),
        ("carcinoma of the zorb", "MESH:D900004"),
        ("zorbic dysfunction", "MESH:D900001"),
        ("hyperzorbaemic", "MESH:D900005"),
        ("vellatine", "MESH:D900006"),
        ("quorapril hydrochloride", "MESH:D900007"),
        ("quillazine", "MESH:D900008"),
        ("quillazines", "MESH:D900009"),
        ("Harl syndrome", "MONDO:9000004"),
        ("ZRB1", "HGNC:90001"),
        ("ZAP mutations", "HGNC:90001"),
        ("the ZRB1 gene", "HGNC:90001"),
        ("harlotinib", "DRUGBANK:DB11"),
    ],
)
def test_a_name_reaches_its_concept(built, text, id):
    assert linked(built, text) == [id]


@pytest.mark.parametrize(
    "text", ["it was", "the syndrome", "ZAP", "inflammation zorb", "harlberry"]
)
def test_junk_names_are_not_linked(built, text):
    assert linked(built, text) == []


def test_a_regimen_does_not_swallow_its_drugs(built):
    assert linked(built, "vellatine-quorapril") == ["MESH:D900006", "MESH:D900007"]


@pytest.mark.parametrize(
    ("name", "type"),
    [
        ("zorbitis", "dsyn"),
        ("zorb neoplasms", "neop"),
        ("zorbectomy", "topp"),
        ("vellatine", "phsu"),
        ("quorapril", "phsu"),
        ("zorbose", "bacs"),
        ("VQ protocol", "topp"),
    ],
)
def test_semantic_types(built, name, type):
    assert built.lookup(name)[0].type == type


def test_a_drug_is_named_by_its_generic_name_and_not_its_formula(built):
    assert built.concept("MESH:C900005").name == "Plimgliflozin"


def test_a_stem_gives_the_class(built):
    assert built.label(built.drug_class("MESH:D900007").id) == "ACE inhibitors"
    assert built.drug_class("MESH:D900010") is None


def test_a_family_is_a_class_and_its_member_is_not(built):
    assert built.is_class("MESH:D900009")
    assert not built.is_class("MESH:D900008")


def test_hierarchy_joins_the_sources(built):
    assert built.ancestors("MONDO:9000004")[:2] == ("MESH:D900002", "MESH:D900001")
    assert built.depth("MONDO:9000004") == 3
    assert built.related("MESH:C900001") == ("MESH:D900009",)


def test_mondo_can_deny_what_mesh_says(built):
    assert built.parents("MESH:D900003") == ("MESH:D900002",)
    assert built.mondo_agrees("MESH:D900003", "MESH:D900002") is False
    assert built.mondo_agrees("MONDO:9000004", "MESH:D900002") is True
    assert built.mondo_agrees("MESH:D900005", "MESH:D900002") is None


def test_cross_references_and_retractions(built):
    assert built.by_xref("UMLS:C9000002").id == "MESH:D900003"
    assert built.by_xref("NCBIGene:990001").name == "ZRB1"
    assert built.is_retracted("99000007")
    assert not built.is_retracted("9900000")


@pytest.fixture
def directory(built_directory, tmp_path):
    return shutil.copytree(built_directory, tmp_path / "vocabulary")


def test_a_failed_build_leaves_the_old_store(directory, wheel, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = sorted(directory.iterdir()), installed_version(directory)
    monkeypatch.setattr(compiler, "walks", full)
    with pytest.raises(SemMedError, match="No space left"):
        build.build(directory, wheel, lambda message: None)
    assert (sorted(directory.iterdir()), installed_version(directory)) == before
    assert Vocabulary.open(directory).lookup("zorbitis")


def test_an_open_vocabulary_outlives_rebuilds(directory, wheel):
    opened = Vocabulary.open(directory)
    for _ in range(2):
        build.build(directory, wheel, lambda message: None)
    assert len(list(directory.glob("store-*"))) == 2
    assert opened.lookup("zorbitis")


def rewrite_pointer(directory, **changes):
    pointer = directory / "current.json"
    pointer.write_text(json.dumps(json.loads(pointer.read_text()) | changes))


def test_other_tables_make_a_store_out_of_date(directory):
    assert build.is_current(directory)
    rewrite_pointer(directory, recipe="earlier")
    assert not build.is_current(directory)


def test_another_format_asks_for_setup(directory):
    rewrite_pointer(directory, format=0)
    assert installed_version(directory) == ""
    with pytest.raises(SemMedError, match="semmed setup"):
        Vocabulary.open(directory)


@pytest.mark.parametrize("name", ["terms.keys", "concepts.values"])
def test_a_damaged_store_is_reported_and_built_again(directory, name):
    path = next(directory.glob(f"store-*/{name}"))
    path.write_bytes(path.read_bytes()[:-40])
    assert not build.is_current(directory)
    with pytest.raises(SemMedError, match="semmed setup"):
        Vocabulary.open(directory)
