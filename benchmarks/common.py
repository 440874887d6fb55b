"""What the benchmarks share: where the measured data is, the scorer, and how a figure prints."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

SHARED = Path(os.environ.get("SEMMED_BENCH_SHARED", Path(__file__).parents[2] / "shared"))
DATA = SHARED / "data"
SEMMED = [sys.executable, "-m", "semmed"]


def score(check: str, *options: str) -> Any:
    """The figures that the scorer gives the command line on one check."""
    command = [sys.executable, str(SHARED / "tools/score.py"), "--command", " ".join(SEMMED)]
    done = subprocess.run([*command, check, *options], capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout.splitlines()[-1])


def report(measure: str, figure: object, target: str = "") -> None:
    print(f"{measure:62} {figure}" + (f"   (target: {target})" if target else ""), flush=True)
