"""The planner: how often it is right, how it deals with spelling, and how long it takes."""

import random
import re
import time
from collections import Counter
from pathlib import Path
from statistics import median
from string import ascii_lowercase

from benchmarks.common import DATA, report, score
from benchmarks.linking import installed_vocabulary
from summarizer.formats import read_citations
from summarizer.questions import plan_question, write_query
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary

QUESTIONS = read_table(Path(__file__).parents[1] / "tests/questions/questions.tsv")
WORDS = 3000


def speed(vocabulary: Vocabulary) -> None:
    times = []
    for case in QUESTIONS:
        started = time.process_time()
        write_query(plan_question(case["question"], vocabulary), vocabulary)
        times.append(1000 * (time.process_time() - started))
    figures = f"{median(times):.1f}, {max(times):.0f}"
    report(f"Planning {len(times)} questions, ms of CPU: median, longest", figures, "under 50")


def slips(vocabulary: Vocabulary) -> None:
    """In each topic's longest word, a letter after the first is dropped, swapped or mistyped."""
    dice, right, wrong = random.Random(0), 0, 0
    names = sorted({case["seed"].lower() for case in QUESTIONS if "," not in case["seed"]})
    for name in names:
        word = max(re.findall("[a-z]+", name), key=len)
        if len(word) < 5:
            continue
        at = dice.randrange(1, len(word) - 1)
        pair = word[at : at + 2]
        slip = dice.choice([pair[1], pair[::-1], dice.choice(ascii_lowercase) + pair[1]])
        plan = plan_question(name.replace(word, word[:at] + slip + word[at + 2 :]), vocabulary)
        is_right = plan.seed == plan_question(name, vocabulary).seed
        right, wrong = right + is_right, wrong + (not is_right)
    report("Topics with one slip that are read as meant", f"{right} of {right + wrong}")


def false_corrections(vocabulary: Vocabulary) -> None:
    topics = sorted((DATA / "topics").glob("*/*.nbib.gz"))
    texts = (citation.text for path in topics for citation in read_citations(path))
    counts = Counter(word for text in texts for word in re.findall(r"\b[a-z]{4,}\b", text))
    plans = (plan_question(f"{w} of aspirin", vocabulary) for w, _ in counts.most_common(WORDS))
    changed = sum(bool(plan.corrections) for plan in plans)
    report("Commonest words of the topics that are wrongly corrected", f"{changed} of {WORDS:,}")


if __name__ == "__main__":
    installed = installed_vocabulary()
    speed(installed)
    slips(installed)
    false_corrections(installed)
    scored = score("questions")
    report("The scorer's questions", f"{scored['passed']} of {scored['cases']}", "28")
