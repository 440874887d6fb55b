"""Applies the tables that scripts/vocabulary_counts.py measures on real abstracts."""

from summarizer.tables import read_table
from summarizer.vocabulary import spelling
from summarizer.vocabulary.draft import TABLES, Draft, Name, Rank
from summarizer.vocabulary.store import Use

# An abbreviation is linked on sight when this many abstracts define it, nearly all alike.
_ENOUGH_DEFINITIONS = 5
_NEARLY_ALL = 0.9
_LONG = 5


def add_counts(draft: Draft) -> None:
    for row in read_table(TABLES / "citations.tsv"):
        if entry := draft.entries.get(row["id"]):
            entry.citations = int(row["citations"])
    draft.cooccurrences = [
        (row["id"], other if ":" in other else f"MESH:{other}")
        for row in read_table(TABLES / "cooccurrences.tsv")
        for other in row["neighbours"].split()
    ]
    for row in read_table(TABLES / "abbreviations.tsv"):
        senses = [sense.split("=") for sense in row["senses"].split()]
        most = int(senses[0][1])
        short = row["abbreviation"]
        settled = most >= max(_ENOUGH_DEFINITIONS, _NEARLY_ALL * int(row["definitions"]))
        # FGFR2 and MTHFR are too long to have been coined twice.
        settled |= len(short) >= _LONG and len(senses) == 1 and most > int(row["definitions"]) / 2
        for id, count in senses:
            if id in draft.entries:
                use: Use = "text" if settled and len(short) > 2 else "context"
                share = round(int(count) / int(row["definitions"]), 3)
                name = Name(Rank.ABBREVIATION, id, short, use, short, share)
                draft.names.setdefault(spelling.key(short), []).append(name)
