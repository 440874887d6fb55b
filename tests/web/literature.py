"""Invented papers on hypertension, with one of each thing that a page must tell apart."""

from summarizer.records import Citation, Section
from tests.eutils import trials

ENALAPRIL, ATENOLOL, DIGOXIN = "MESH:D004656", "MESH:D001262", "MESH:D004077"
HYPERTENSION, EXERCISE, CAPTOPRIL = "MESH:D006973", "MESH:D015444", "MESH:D002216"
NIFEDIPINE = "MESH:D009543"
MARKUP = "<img src=x onerror=alert(1)>"


def paper(number, *sentences, title="A note on hypertension.", **fields):
    fields = {"year": 2010, "publication_types": ("Randomized Controlled Trial",), **fields}
    abstract = (Section("CONCLUSIONS", " ".join(sentences)),)
    return Citation(str(71000000 + number), title, abstract, journal="Wrenford Papers", **fields)


def works(drug):
    return f"{drug} is effective in the treatment of hypertension."


def fails(drug):
    return f"{drug} is not effective in the treatment of hypertension."


PAPERS = [
    *trials(60),
    *(paper(n, works("Nifedipine")) for n in range(1, 4)),
    *(paper(n, fails("Nifedipine")) for n in range(4, 6)),
    *(paper(n, fails("Digoxin")) for n in range(6, 8)),
    paper(8, "We evaluated whether metformin is effective in the treatment of hypertension."),
    paper(9, works("Enalapril"), retracted=True),
    paper(10, works("Exercise"), f"Doses were {MARKUP} low.", title=f"{MARKUP} in hypertension."),
    paper(11, works("Exercise"), doi="10.5555/wren<1>#a", publication_types=("Case Reports",)),
    *(paper(n, "Exercise prevents hypertension.") for n in range(12, 15)),
    paper(15, "Enalapril was more effective than atenolol in the treatment of hypertension."),
]
