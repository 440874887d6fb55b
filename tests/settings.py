"""The product's settings, in a scratch home so that no test touches the user's data."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

import platformdirs

INSTALLED_HOME = Path(os.environ.get("SEMMED_HOME") or platformdirs.user_data_dir("semmed"))

# Set by tests/on_servers.py, to run the suite as a department would run the product.
TEST_DATABASE_URL = os.environ.get("SEMMED_TEST_DATABASE_URL", "")
TEST_REDIS_URL = os.environ.get("SEMMED_TEST_REDIS_URL", "")
# For the tests that `pytest --online` adds, which reach the services that the user's shell names.
ONLINE_VARIABLES = {
    name: os.environ.get(f"SEMMED_{name}", "")
    for name in ("EUTILS_URL", "NCBI_EMAIL", "NCBI_API_KEY", "OPENFDA_URL", "OPENFDA_API_KEY")
}
for _name in [name for name in os.environ if name.startswith("SEMMED_")]:
    del os.environ[_name]
os.environ["SEMMED_HOME"] = tempfile.mkdtemp(prefix="semmed-tests-")
os.environ["SEMMED_DATABASE_URL"] = TEST_DATABASE_URL
os.environ["SEMMED_EUTILS_URL"] = "http://127.0.0.1:9/"
os.environ["SEMMED_OPENFDA_URL"] = "off"
atexit.register(shutil.rmtree, os.environ["SEMMED_HOME"], ignore_errors=True)

from semmed.settings import *  # noqa: E402, F403

if not TEST_DATABASE_URL:
    # A file, because threads cannot share SQLite's in-memory database.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
