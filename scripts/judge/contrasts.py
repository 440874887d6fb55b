"""Short invented records, from `contrasts.tsv`, that teach the words on which a verdict turns.

Real abstracts say a thing several times, so from them alone the judge learns their tone: it took
"similar to placebo" and "does it work?" for support.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random

from summarizer.tables import read_table

EACH = 60

_CONDITIONS = (
    "<asthma|migraine|stroke|pain|heart failure|depression|psoriasis|epilepsy|hypertension|gout"
    "|breast cancer|pneumonia|insomnia|nausea|osteoporosis|sepsis|delirium|ulcerative colitis>"
)
_TITLE = "<NAMES in X|A study of NAMES for X|X and NAMES|NAMES in patients with X><.|: a trial.>"
_METHODS = (
    "<We randomly assigned 240 patients.|Sixty adults were followed for a year."
    "|This was a double-blind trial.|We reviewed the published studies.|>"
)
# Papers that name a treatment and do not test it: a title, methods, results and conclusions.
_OTHER_STUDIES = (
    (
        "<What patients pay at the pharmacy|Costs of care in X|Prices in rural areas>.",
        "We <surveyed 90 pharmacies|analysed insurance claims>.",
        "<Prices varied threefold|A quarter of patients delayed a refill>.",
        "<Costs are a barrier to care|Prices should be published>.",
    ),
    (
        "<Prescribing in general practice|Who is treated for X|An audit of clinic records>.",
        "We <audited 500 charts|interviewed 40 physicians>.",
        "<Half of the records lacked a dose|Older people were seen less often>.",
        "<Documentation needs to improve|Practice varies widely>.",
    ),
    (
        "<What people know about their medicines|Leaflets on X|Missed appointments: a survey>.",
        "<A questionnaire was posted to 800 households|We held six focus groups>.",
        "<Most had never read the leaflet|Forgetting was the commonest reason>.",
        "<Clearer information is needed|Patients want reminders>.",
    ),
    (
        "<A new blood assay|Measuring drug levels in X|Stability of tablets in hot climates>.",
        "<Samples were analysed by chromatography|We tested 120 specimens>.",
        "<Recovery was 98%|The calibration curve was linear>.",
        "<The method is simple and precise|The assay suits routine use>.",
    ),
)


def contrasts() -> Iterator[dict[str, str]]:
    """Rows as in `invented.tsv`."""
    dice = Random(0)
    for row in read_table(Path(__file__).with_name("contrasts.tsv")):
        for _ in range(EACH):
            condition = f"[{_chosen(_CONDITIONS, dice)}]"
            parts = _record(row, dice).items()
            filled = {part: _chosen(text, dice).replace("X", condition) for part, text in parts}
            yield filled | {"labels": row["labels"]}


def _record(row: Mapping[str, str], dice: Random) -> dict[str, str]:
    wording = row["wording"]
    if row["place"] == "title":
        return {"title": wording}
    if row["place"] == "background":
        parts = "title", "methods", "results", "conclusions"
        return dict(zip(parts, dice.choice(_OTHER_STUDIES), strict=True), background=wording)
    names = "<{A} and {B}|{B} and {A}>" if "{B}" in wording else "{A}"
    record = {dice.choice(["results", "conclusions"]): wording}
    if "X" in wording and dice.random() < 0.5:
        return record
    title = _TITLE.replace("NAMES", _chosen(names, dice))
    return record | {"title": title, "methods": _METHODS}


def _chosen(text: str, dice: Random) -> str:
    return re.sub(r"<([^<>]*)>", lambda choices: dice.choice(choices[1].split("|")), text)
