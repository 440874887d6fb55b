import os
import subprocess
import sys

import pytest

from semmed import environment
from summarizer.errors import SemMedError


@pytest.mark.parametrize("value", ["inf", "nan", "9999999", "0", "-1", "a month"])
def test_an_unusable_number_is_named(monkeypatch, value):
    monkeypatch.setenv("SEMMED_CITATION_DAYS", value)
    with pytest.raises(SemMedError, match="SEMMED_CITATION_DAYS"):
        environment.number("SEMMED_CITATION_DAYS", 30.0)


@pytest.mark.parametrize("rest", ["@127.0.0.1:9", "@127.0.0.1:port/db"])
def test_an_unusable_database_address_is_named_without_its_password(monkeypatch, tmp_path, rest):
    monkeypatch.setenv("SEMMED_DATABASE_URL", f"postgresql://user:sesame42{rest}")
    with pytest.raises(SemMedError, match="SEMMED_DATABASE_URL") as refusal:
        environment.database(tmp_path)
    assert "sesame42" not in str(refusal.value)


def test_host_names_may_be_pasted_as_addresses(monkeypatch):
    monkeypatch.setenv("HOSTS", "https://SemMed.example/, library:8000 .ward.example [::1] *")
    expected = ["semmed.example", "library", ".ward.example", "[::1]", "*"]
    assert environment.host_names("HOSTS") == expected
    monkeypatch.setenv("HOSTS", "https://")
    with pytest.raises(SemMedError, match="HOSTS"):
        environment.host_names("HOSTS")


def test_the_suite_keeps_its_own_home_whatever_settings_the_shell_names(tmp_path):
    variables = {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "semmed.settings",
        "SEMMED_HOME": str(tmp_path),
    }
    command = [sys.executable, "-m", "pytest", "--collect-only", "-p", "no:cacheprovider", __file__]
    output = subprocess.check_output(command, env=variables, text=True)
    assert "settings: tests.settings" in output
    assert not list(tmp_path.iterdir())
