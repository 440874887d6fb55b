"""What a program can rely on: `python -m tests.releases.surface` lists the flags and routes."""

import os
from collections.abc import Iterator

import django
from django.core.management import get_commands, load_command_class
from django.urls import get_resolver


def flags() -> Iterator[str]:
    for name, app in sorted(get_commands().items()):
        if app.startswith("semmed"):
            command = load_command_class(app, name)
            yield from _flags(f"semmed {name}", command.create_parser("semmed", name))


def _flags(words, parser) -> Iterator[str]:
    yield words
    for action in parser._actions:
        if isinstance(action.choices, dict):
            for name, inner in action.choices.items():
                yield from _flags(f"{words} {name}", inner)
        elif action.dest not in _DJANGOS:
            for flag in action.option_strings:
                yield from (f"{words} {flag} {value}".strip() for value in action.choices or [""])


_DJANGOS = {"help", "version", "verbosity", "settings", "pythonpath", "traceback", "no_color"}
_DJANGOS |= {"force_color", "skip_checks"}


def routes() -> Iterator[str]:
    from semmed.web.api import api

    yield from (f"/{path}" for path in _paths(get_resolver()) if not path.startswith("api/"))
    for path, operations in api.get_openapi_schema()["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            asked = (p["name"] for p in operation.get("parameters", ()) if p["in"] == "query")
            yield from (route, *(f"{route}?{name}" for name in asked))


def _paths(resolver) -> Iterator[str]:
    for pattern in resolver.url_patterns:
        inner = _paths(pattern) if hasattr(pattern, "url_patterns") else [""]
        yield from (f"{pattern.pattern}{rest}" for rest in inner)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "semmed.settings")
    django.setup()
    print(*flags(), *routes(), sep="\n")
