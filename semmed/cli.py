"""The `semmed` command, which is Django's own with a shorter help."""

import gc
import io
import os
import sys
from argparse import ArgumentParser

from django.core.management import execute_from_command_line, load_command_class

from semmed import outages
from summarizer.errors import SemMedError

# Papers are millions of small objects; at the default, 700, the collector keeps walking them.
GC_THRESHOLD = 100_000
COMMANDS = (
    "setup",
    "serve",
    "ask",
    "search",
    "summarize",
    "extract",
    "label",
    "digest",
    "evaluate",
    "import",
    "vocabulary",
    "worker",
    "adduser",
    "token",
    "check",
    "prune",
    "backup",
    "restore",
)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "semmed.settings")
    # Each process does small sums; a pool of BLAS threads only costs start-up time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(GC_THRESHOLD)
    # Results hold Greek letters, and exports declare UTF-8, whatever the locale is.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if sys.argv[1:2] == ["serve"]:
        _take_host(sys.argv[2:])
    try:
        if sys.argv[1:] in ([], ["-h"], ["--help"]):
            print_help()
        else:
            execute_from_command_line(["semmed", *sys.argv[1:]])
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader left early, as `head` does.
        _discard_output()
    except SemMedError as error:
        sys.exit(f"semmed: {error}")
    except Exception as error:
        if advice := outages.advice(error):
            _discard_output()
            sys.exit(f"semmed: {advice}")
        raise


def _take_host(words: list[str]) -> None:
    """The address decides the security settings, which are read before any command's options."""
    parser = ArgumentParser(add_help=False)
    parser.add_argument("--host", nargs="?")
    if (host := parser.parse_known_args(words)[0].host) is not None:
        os.environ["SEMMED_HOST"] = host.strip() or "0.0.0.0"


def _discard_output() -> None:
    """Python would try again, and fail again, to write what is left of it at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def print_help() -> None:
    import django
    from django.core.management import get_commands

    django.setup()
    print("usage: semmed COMMAND [options]\n")
    for name in COMMANDS:
        print(f"  {name:12}{load_command_class(get_commands()[name], name).help}")
    print("\n`semmed COMMAND --help` lists a command's options; `semmed help` adds Django's own.")
