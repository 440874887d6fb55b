"""A program written against a release keeps working. Never edit a release's lists."""

import inspect
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

from summarizer.moved import MOVED
from summarizer.summary import METHODS, votes
from summarizer.summary.voting import evidence_of
from tests.releases import surface
from tests.summary.papers import Papers


def released(suffix):
    files = sorted(Path(__file__).parent.glob(f"*-{suffix}.txt"))
    return [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("line", released("python"))
def test_a_name_keeps_its_path_and_its_leading_parameters(line):
    name, _, listed = line.removesuffix(")").partition("(")
    found = resolve_name(name)
    if listed:
        old = listed.split(", ")
        now = list(inspect.signature(found).parameters.values())
        assert [parameter.name for parameter in now[: len(old)]] == old
        assert all(added.default is not added.empty for added in now[len(old) :])
        if hasattr(found, "_fields"):
            assert list(found._fields) == old, "a longer tuple would break unpacking"


def test_every_command_flag_and_route_is_still_there():
    wanted = set(released("commands-and-routes"))
    assert len(wanted) > 200
    assert wanted - {*surface.flags(), *surface.routes()} == set()


@pytest.mark.parametrize("row", MOVED.values(), ids=lambda row: row["old"])
def test_a_moved_module_is_the_same_one_under_its_old_path(row):
    module = import_module(row["old"])
    assert module is import_module(row["new"])
    for old, new in (pair.split("=") for pair in row["renamed"].split()):
        assert getattr(module, old) is getattr(module, new)


def test_an_old_path_works_as_a_programs_first_import():
    program = (
        "from summarizer.formats import summary_json\n"
        "import summarizer.summary.appraisal.designs as designs\n"
        "from summarizer.extraction.linking import Linker\n"
        "print(summary_json.__name__, designs.__name__, Linker.__module__)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert [name.split(".")[1] for name in printed] == ["export", "appraisal", "linking"]


def test_votes_and_methods_still_unpack_as_pairs(vocabulary):
    papers = Papers(vocabulary)
    papers.add("Enalapril TREATS Hypertension")
    (paper,) = papers.all
    assert votes([evidence_of(paper, paper.predications[0])]) == [(paper, "for")]
    assert {len(method) for method in METHODS.values()} == {2}
