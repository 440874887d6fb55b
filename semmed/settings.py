"""Settings, all from the environment. docs/configuration.md describes each."""

import os
import socket
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from semmed import environment as env

HOME = Path(env.text("SEMMED_HOME", platformdirs.user_data_dir("semmed"))).expanduser().absolute()
VOCABULARY_DIR = HOME / "vocabulary"
DOWNLOADS_DIR = HOME / "downloads"
_own_key = env.secret_key(HOME)
SECRET_KEY = env.text("SEMMED_SECRET_KEY", _own_key)

DATABASES = {"default": env.database(HOME)}
REDIS_URL = env.url("SEMMED_REDIS_URL", "redis://host:6379/0", "redis", "rediss")
QUEUE_FILE = HOME / "queue.sqlite3"
WORKERS = env.number("SEMMED_WORKERS", min(os.cpu_count() or 1, 4), int)
BATCHES_IN_FLIGHT = env.number("SEMMED_BATCHES_IN_FLIGHT", 6, int)
STALE_SECONDS = env.number("SEMMED_STALE_SECONDS", 20.0)
JOB_SECONDS = env.number("SEMMED_JOB_SECONDS", 60.0)

EUTILS_URL = env.url("SEMMED_EUTILS_URL", "https://host/path/", "http", "https")
NCBI_EMAIL = env.text("SEMMED_NCBI_EMAIL")
NCBI_API_KEY = env.text("SEMMED_NCBI_API_KEY")
PUBMED_TIMEOUT = env.number("SEMMED_PUBMED_TIMEOUT", 30.0)
PUBMED_PATIENCE = env.number("SEMMED_PUBMED_PATIENCE", 45.0)
CITATION_DAYS = env.number("SEMMED_CITATION_DAYS", 30.0)

OPENFDA_URL = (
    "off"
    if env.text("SEMMED_OPENFDA_URL").lower() == "off"
    else env.url("SEMMED_OPENFDA_URL", "https://host/, or off", "http", "https")
)
OPENFDA_API_KEY = env.text("SEMMED_OPENFDA_API_KEY")

SEMREP_COMMAND = env.text("SEMMED_SEMREP_COMMAND")
SEMREP_TIMEOUT = env.number("SEMMED_SEMREP_TIMEOUT", 600.0)

MAX_QUERY_LENGTH = 10_000
MAX_CITATIONS = 50_000
MAX_RUNNING_SEARCHES = env.number("SEMMED_MAX_RUNNING_SEARCHES", 10, int)
MAX_UPLOAD_BYTES = env.number("SEMMED_MAX_UPLOAD_MB", 200, int) * 2**20

HOST = env.text("SEMMED_HOST", "127.0.0.1")
_names = env.host_names("SEMMED_ALLOWED_HOSTS")
# A public name in front of a loopback address means a proxy, and so other people.
ACCOUNTS = bool(_names) or not env.is_loopback(HOST)
HTTPS = ACCOUNTS and env.switch("SEMMED_HTTPS", True)
ALLOWED_HOSTS = [*_names, "localhost", "127.0.0.1", "[::1]", HOST]
if ACCOUNTS and not _names:
    ALLOWED_HOSTS.append(socket.gethostname())

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_REDIRECT_EXEMPT = [r"^health$"]
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if HTTPS else None
# These four ask for HTTPS, which a server that only answers its own machine has no use for.
SILENCED_SYSTEM_CHECKS = [] if ACCOUNTS else [f"security.W{n:03}" for n in (4, 8, 12, 16)]

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
LOCKOUT_MINUTES = env.number("SEMMED_LOCKOUT_MINUTES", 15, int)
AXES_ENABLED = ACCOUNTS
AXES_FAILURE_LIMIT = env.number("SEMMED_SIGN_IN_ATTEMPTS", 5, int)
AXES_COOLOFF_TIME = timedelta(minutes=LOCKOUT_MINUTES)
# By the pair: a hospital's staff share one address, and a name alone lets anyone lock anyone out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_CLIENT_IP_CALLABLE = "semmed.accounts.passwords.client_address"
AXES_CLIENT_STR_CALLABLE = "semmed.accounts.passwords.client_in_log"
AXES_LOCKOUT_CALLABLE = "semmed.accounts.passwords.locked_out"

INSTALLED_APPS = [
    "semmed",
    "semmed.web",
    "semmed.imports",
    "semmed.digests",
    "semmed.labels",
    "axes",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "semmed.web.csp.content_security_policy",
    "django.middleware.common.CommonMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "semmed.access.never_stored",
    "semmed.web.once.forms_act_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "axes.middleware.AxesMiddleware",
    "semmed.access.AccessMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "semmed.web.deleted.DeletedSearchMiddleware",
]
ROOT_URLCONF = "semmed.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

# A checkout keeps templates/ and static/ beside the package; the wheel has them inside it.
_package = Path(__file__).parent
ASSETS_DIR = _package if (_package / "templates").is_dir() else _package.parent
_pyvis = find_spec("pyvis")
VIS_NETWORK_DIR = Path(str(_pyvis and _pyvis.origin)).parent / "templates/lib/vis-9.1.2"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static", ("vis", VIS_NETWORK_DIR)]
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "semmed": {"()": "semmed.logs.Formatter", "secrets": [NCBI_API_KEY, OPENFDA_API_KEY]}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "semmed"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "semmed": {"level": "INFO"},
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
