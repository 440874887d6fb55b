"""Stands in for SemRep: prints the recorded lines of the PMIDs that it is given.

A title with CRASH, HANG or STOP in it makes it do that.
"""

import re
import sys
import time
from pathlib import Path

recorded = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
for record in sys.stdin.buffer.read().decode("ascii").split("\n\n")[:-1]:
    pmid = re.fullmatch(r"PMID- (\d+)(\n(TI|AB)  - .+)+", record)[1]
    if "CRASH" in record:
        sys.exit("Segmentation fault")
    if "STOP" in record:
        break
    if "HANG" in record:
        time.sleep(600)
    lines = [line for line in recorded if line.startswith(f"SE|{pmid}|")]
    print(*lines or ["[1]: *** ERROR *** ERROR *** ERROR ***"], sep="\n", flush=True)
