import gzip
import io
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.management import call_command

from semmed import runtime
from summarizer.errors import SemMedError
from summarizer.vocabulary import build, wheels
from tests.vocabulary import samples


@pytest.fixture(autouse=True)
def home(built_directory, wheel, tmp_path, settings, monkeypatch):
    settings.HOME = tmp_path
    settings.VOCABULARY_DIR = shutil.copytree(built_directory, tmp_path / "vocabulary")
    monkeypatch.setattr(wheels, "fetch_wheel", lambda *_: wheel)


def run(*arguments):
    output = io.StringIO()
    call_command("vocabulary", *map(str, arguments), stdout=output, stderr=io.StringIO())
    return output.getvalue()


def meaning(name):
    return [concept.id for concept in runtime.vocabulary().lookup(name)]


@pytest.fixture
def mesh_files(tmp_path):
    (tmp_path / "nlm").mkdir()
    paths = tmp_path / "nlm/desc2031.gz", tmp_path / "nlm/supp2031.gz"
    for path, content in zip(paths, (samples.DESCRIPTORS, samples.SUPPLEMENTS), strict=True):
        path.write_bytes(gzip.compress(content.encode()))
    return paths


@pytest.fixture
def nlm(mesh_files):
    handler = partial(SimpleHTTPRequestHandler, directory=mesh_files[0].parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "ours.csv"
    path.write_text(
        "name,type,synonyms\nzorbitis,,the grumbles\nWard tonic,phsu,WT-9\nnothing,,x\n"
    )
    return path


def test_show_lists_the_sources():
    assert "UMLS: none added" in run()


def test_lookup_prints_the_type_and_class():
    assert run("lookup", "quorapril").endswith("phsu (Pharmacologic Substance)\tACE inhibitors\n")
    with pytest.raises(SemMedError, match="try 'Quorapril'"):
        run("lookup", "quoraprill")


def test_mesh_brings_terms_actions_and_see_also(mesh_files):
    assert run("mesh", *mesh_files).splitlines() == [
        "desc2031.gz: 2 added, 1 updated",
        "supp2031.gz: 1 added, 0 updated",
        "1 skipped: no MeSH id or no name (line 6)",
    ]
    vocabulary = runtime.vocabulary()
    assert meaning("creeping zorb") == meaning("zorbitis") == ["MESH:D900002"]
    assert meaning("zorb inflammation") == ["MESH:D900002"]
    assert meaning("Brenzex") == ["MESH:C900030"]
    assert vocabulary.drug_class("MESH:D900021").id == "MESH:D000806"
    assert "MESH:D900011" in vocabulary.related("MESH:D900002")
    # A supplementary record that became a descriptor stays one concept.
    assert meaning("mirosartan") == ["MESH:D900020"]
    assert vocabulary.by_xref("MESH:C900001").id == "MESH:D900020"


def test_mesh_downloads(nlm):
    run("mesh", "--url", nlm, "--year", 2031)
    assert "MeSH descriptors: desc2031.gz, 3 records" in run("show")


def test_a_web_page_is_not_taken_for_mesh(nlm, mesh_files):
    mesh_files[0].write_text("<html>Not found</html>")
    with pytest.raises(SemMedError, match="no desc and supp files for 2031"):
        run("mesh", "--url", nlm, "--year", 2031)


def test_a_cut_off_file_changes_nothing(mesh_files, settings):
    version = runtime.vocabulary().version
    mesh_files[1].write_text(samples.SUPPLEMENTS[:-20])
    with pytest.raises(SemMedError, match="cut off"):
        run("mesh", *mesh_files)
    assert runtime.vocabulary().version == version
    assert not list(settings.VOCABULARY_DIR.glob("added/*"))


def test_umls_brings_synonyms_types_concepts_and_relations(tmp_path):
    assert "1 added, 2 updated" in run("umls", samples.write_release(tmp_path / "META").parent)
    vocabulary = runtime.vocabulary()
    assert vocabulary.lookup("Quillex") == (("MESH:D900008", "Quillazine", "antb"),)
    assert vocabulary.by_xref("UMLS:C9000010").id == "MESH:D900008"
    assert vocabulary.parents("UMLS:C9000011") == ("MESH:D900002",)
    assert vocabulary.related("UMLS:C9000011") == ("MESH:D900008",)
    assert meaning("Quillazina") == meaning("Oldquill") == meaning("somewhat") == []


def test_synonyms_are_added_and_bad_rows_reported(table):
    summary, skipped = run("synonyms", table).splitlines()
    assert summary == "ours.csv: 1 added, 1 updated"
    assert skipped.endswith("a new concept needs a name and a type (line 4)")
    assert meaning("the grumbles") == ["MESH:D900002"]
    assert meaning("WT9") == ["SEMMED:ward-tonic"]


def test_repeating_an_import_changes_nothing(table):
    original = runtime.vocabulary().version
    run("synonyms", table)
    version = runtime.vocabulary().version
    assert "nothing changed" in run("synonyms", table)
    assert original != version == runtime.vocabulary().version


def test_an_addition_survives_a_rebuild_until_it_is_removed(table, wheel, settings):
    run("synonyms", table)
    build.build(settings.VOCABULARY_DIR, wheel, lambda message: None)
    assert meaning("the grumbles")
    run("remove", "synonyms")
    assert not meaning("the grumbles")
    with pytest.raises(SemMedError, match="no synonyms"):
        run("remove", "synonyms")
