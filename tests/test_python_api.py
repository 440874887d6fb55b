import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.conf import settings

import summarizer
from summarizer.errors import SemMedError
from summarizer.records import Citation

PAGE = Path(__file__).parents[1] / "docs/python.md"
RUN = f"""
import doctest, sys
failed, tried = doctest.testfile({str(PAGE)!r}, module_relative=False, encoding="utf-8")
assert tried > 10 and not failed and "django" not in sys.modules
"""


def test_the_manuals_examples_run_without_django(vocabulary, tmp_path):
    environment = os.environ | {"SEMMED_HOME": str(settings.HOME)}
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    done = subprocess.run(
        [sys.executable, "-c", RUN], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_missing_vocabulary_names_the_remedy(tmp_path):
    with pytest.raises(SemMedError, match="semmed setup"):
        summarizer.open_vocabulary(tmp_path)


@pytest.mark.parametrize(("designs", "included"), [("rct", 1), (["review", "trial"], 0)])
def test_an_option_takes_one_value_or_several(vocabulary, designs, included):
    citation = Citation("1", "Enalapril in hypertension: a randomized trial.")
    papers = summarizer.appraise(summarizer.extract([citation], vocabulary), vocabulary)
    summary = summarizer.summarize(papers, vocabulary, "hypertension", designs=designs)
    assert summary.included == included
