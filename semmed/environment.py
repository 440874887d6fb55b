"""Reads settings from the environment, naming the variable when a value is unusable."""

import ipaddress
import os
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import environ

from summarizer.errors import SemMedError

T = TypeVar("T")
# As days, this is nearly as far back as a date goes.
MAX_NUMBER = 500_000


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: T, kind: Callable[[str], Any] = float) -> T:
    if not text(name):
        return default
    with suppress(ValueError):
        if 0 < (value := kind(text(name))) <= MAX_NUMBER:
            return value  # type: ignore[no-any-return]
    raise SemMedError(
        f"{name} is {text(name)!r}; set it to a number above 0 and up to {MAX_NUMBER}, "
        f"such as {default}."
    )


def switch(name: str, default: bool) -> bool:
    value = text(name, str(default)).lower()
    if value not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise SemMedError(f"{name} is {value!r}; set it to true or false.")
    return value in ("true", "yes", "on", "1")


def url(name: str, example: str, *schemes: str) -> str:
    """The value is not repeated in the message, since it may hold a password."""
    value = text(name)
    if value and value.partition("://")[0] not in schemes:
        raise _unusable(name, example)
    return value


def _unusable(name: str, example: str) -> SemMedError:
    return SemMedError(f"{name} is not a usable address; write it as {example}.")


def host_names(name: str) -> list[str]:
    """People paste the whole address, and Django would then refuse every request."""
    given = text(name).replace(",", " ").split()
    with suppress(ValueError):
        hosts = [urlsplit(host if "//" in host else f"//{host}").hostname or "" for host in given]
        if all(hosts):
            return [f"[{host}]" if ":" in host else host for host in hosts]
    raise _unusable(name, "semmed.hospital.example")


def database(home: Path) -> dict[str, Any]:
    example = "postgresql://user:password@host/name"
    if address := url("SEMMED_DATABASE_URL", example, "postgresql", "postgres"):
        config: dict[str, Any] = {}
        with suppress(ValueError):
            config = environ.Env.db_url_config(address)
        if not (config.get("NAME") or "service" in config.get("OPTIONS", ())):
            raise _unusable("SEMMED_DATABASE_URL", f"{example}, the password percent-encoded")
        defaults = {"connect_timeout": 5, "application_name": "semmed"}
        config["OPTIONS"] = defaults | config.get("OPTIONS", {})
        return {**config, "CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": home / "semmed.sqlite3",
        # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        },
    }


def secret_key(home: Path) -> str:
    """This installation's own key, made on first use together with its home."""
    path = home / "secret-key"
    try:
        home.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not path.exists():
            _write_key(path)
        return path.read_text(encoding="ascii").strip()
    except OSError as error:
        raise SemMedError(
            f"Cannot keep data in {home} ({error.strerror}); set SEMMED_HOME to a writable folder."
        ) from error


def _write_key(path: Path) -> None:
    """Processes that start together must agree on one whole key."""
    from filelock import FileLock  # Slow to import, and needed once.

    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            descriptor, draft = tempfile.mkstemp(dir=path.parent)
            with os.fdopen(descriptor, "w", encoding="ascii") as file:
                file.write(secrets.token_urlsafe(50))
            Path(draft).replace(path)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
