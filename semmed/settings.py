"""Settings, all from the environment. docs/configuration.md describes each."""

from pathlib import Path

import environ
import platformdirs

env = environ.Env()
HOME = Path(env.str("SEMMED_HOME", "") or platformdirs.user_data_dir("semmed")).expanduser()
VOCABULARY_DIR = HOME / "vocabulary"
SEMREP_COMMAND = env.str("SEMMED_SEMREP_COMMAND", "")
SEMREP_TIMEOUT = env.float("SEMMED_SEMREP_TIMEOUT", 600)
SECRET_KEY = "x"
INSTALLED_APPS = ["semmed"]
