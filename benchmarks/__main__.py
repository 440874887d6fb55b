"""Runs every benchmark, or those named, each in a process of its own: `make bench BENCH=scale`."""

import subprocess
import sys

from benchmarks.common import DATA

AREAS = (
    "linking",
    "extraction",
    "verdicts",
    "results",
    "summary",
    "digest",
    "formats",
    "joining",
    "questions",
    "page",
    "scale",
)

if not DATA.is_dir():
    sys.exit(f"The measured data is not in {DATA}; set SEMMED_BENCH_SHARED to its folder.")
failed = []
for area in sys.argv[1:] or AREAS:
    print(f"\n== {area}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{area}"], check=False).returncode:
        failed.append(area)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
