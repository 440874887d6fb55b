"""Whole searches through a real server and workers, against the PubMed stand-in on loopback."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import quote

import psutil
from django.conf import settings

from benchmarks.common import SHARED, report
from tests.processes import Installation, Redis, new_database, postgres, wait_for

LARGE = 12_335
# Over 12,335 of the stand-in's citations have this word.
WIDE_QUERY = "patients"
SEED = "hypertension"
READERS = 20
THINKING_SECONDS = 1.0


@contextmanager
def stand_in() -> Iterator[str]:
    command = [sys.executable, str(SHARED / "tools/pubmed_standin.py"), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


@contextmanager
def serving(pubmed: str, **variables: object) -> Iterator[Installation]:
    with (
        tempfile.TemporaryDirectory() as home,
        Installation(Path(home), settings.VOCABULARY_DIR, pubmed, **variables) as app,
    ):
        app.serve()
        # One citation, so that the clock does not include the workers' start.
        app.finished(app.search("quokka OR 1977[dp]", limit=1, seed="none"))
        yield app


def wait(app: Installation, search: str, pause: float = 0.1) -> int:
    while (progress := app.get(search)["progress"])["running"]:
        time.sleep(pause)
    assert progress["phase"] == "done", progress["message"]
    return progress["read"]


def to_graph(app: Installation, query: str, limit: int) -> tuple[float, str]:
    """Seconds from submitting a search to holding the page's list and graph."""
    started = time.perf_counter()
    search = app.search(query, limit=limit, seed=SEED)
    assert wait(app, search, 0.1 if limit < 2000 else 1) == limit
    app.get(f"{search.removeprefix('api/')}/summary")
    return time.perf_counter() - started, search


@contextmanager
def peak_worker_memory(app: Installation) -> Iterator[list[float]]:
    peak, done = [0.0], threading.Event()

    def watch() -> None:
        while not done.wait(0.5):
            with suppress(psutil.NoSuchProcess):
                workers = psutil.Process(app.processes[0].pid).children(recursive=True)
                peak[0] = max(peak[0], *(w.memory_info().rss / 2**20 for w in workers))

    threading.Thread(target=watch).start()
    try:
        yield peak
    finally:
        done.set()


def to_first_answers(app: Installation, query: str, limit: int) -> float:
    started = time.perf_counter()
    search = app.search(query, limit=limit, seed=SEED)
    while not app.get(search)["progress"]["read"] or not app.get(f"{search}/summary")["answers"]:
        time.sleep(0.1)
    return time.perf_counter() - started


def small_searches(pubmed: str) -> None:
    new, stored = [], []
    # Years before the background's, so that all 500 are new.
    query = f"({SEED} OR antihypertensive OR heart failure) AND 1900:2014[dp]"
    for _ in range(3):
        with serving(pubmed) as app:
            app.finished(app.search(SEED, limit=1, seed=SEED))
            new.append(to_graph(app, query, 500)[0])
            stored.append(to_graph(app, query, 500)[0])
    with serving(pubmed) as app:
        app.finished(app.search(SEED, limit=1, seed=SEED))
        first = to_first_answers(app, query, 500)
    report("500 new citations, first answers", f"{first:.1f} s", "≤ 3 s")
    report("500 new citations, submit to graph (median of 3)", f"{median(new):.1f} s", "≤ 15 s")
    report("the same, already stored", f"{median(stored):.1f} s", "≤ 1.5 s")


OUTDATE = "StoredPaper.objects.update(version='')"


def large_searches(pubmed: str) -> None:
    seconds, memory = {}, {}
    for limit in (LARGE // 10, LARGE):
        with serving(pubmed) as app:
            app.finished(app.search(SEED, limit=1, seed=SEED))
            with peak_worker_memory(app) as peak:
                seconds[limit], _ = to_graph(app, WIDE_QUERY, limit)
            memory[limit] = peak[0]
            if limit == LARGE:
                web_memory(app)
                one, two = (extraction_time(app, workers) for workers in (1, 2))
    small = LARGE // 10
    report(f"{LARGE:,} new citations, two workers", f"{seconds[LARGE]:.0f} s", "≤ 60 s")
    speed_up = f"{one / two:.2f}× ({one:.0f} s, {two:.0f} s)"
    report("extracting them once fetched, two workers against one", speed_up, "≥ 1.6×")
    report("time for ten times the citations", f"{seconds[LARGE] / seconds[small]:.1f}×", "≤ 12×")
    report(
        "a worker's peak memory",
        f"{memory[small]:.0f} MB, then {memory[LARGE]:.0f} MB",
        "flat, < 600",
    )


def web_memory(app: Installation) -> None:
    """Each search has papers of its own in memory, though all are of the same citations."""
    found = [app.search(WIDE_QUERY, limit=LARGE, seed=SEED) for _ in range(8)]
    for search in found:
        wait(app, search, 1)
    server, pages = psutil.Process(app.processes[-1].pid), [s.removeprefix("api/") for s in found]

    def summarize(page: str) -> int:
        app.get(f"{page}/summary")
        return server.memory_info().rss

    with ThreadPoolExecutor(4) as pool:
        peak = max(pool.map(summarize, pages)) / 2**20
    report(f"the web server, after 8 summaries of {LARGE:,}, 4 at once", f"{peak:.0f} MB", "≤ 600")


def extraction_time(app: Installation, workers: int) -> float:
    app.stop(app.processes[-1])
    app.output("shell", "--command", OUTDATE)
    app.serve("--workers", workers)
    search = app.search(WIDE_QUERY, limit=LARGE, seed=SEED)
    wait_for(lambda: app.get(search)["progress"]["wanted"], "the PMIDs are listed")
    started = time.perf_counter()
    wait(app, search, 0.5)
    return time.perf_counter() - started


def readers(pubmed: str, name: str, **variables: object) -> None:
    with serving(pubmed, **variables) as app:
        _, search = to_graph(app, SEED, 2000)
        answers = app.get(f"{search}/summary")["answers"][:READERS]
        large, done = app.search(WIDE_QUERY, limit=LARGE, seed=SEED), threading.Event()

        def read(number: int) -> list[float | None]:
            times: list[float | None] = []
            done.wait(THINKING_SECONDS * number / READERS)
            while not done.wait(THINKING_SECONDS):
                node = quote(answers[(number + len(times)) % len(answers)]["id"])
                started = time.perf_counter()
                try:
                    assert app.get(f"{search}/evidence?show=node:{node}")["items"]
                    times.append(time.perf_counter() - started)
                except OSError:
                    times.append(None)
            return times

        with ThreadPoolExecutor(READERS) as pool:
            results = pool.map(read, range(READERS))
            try:
                wait(app, large, 1)
            finally:
                done.set()
            times = [seconds for result in results for seconds in result]
        errors = times.count(None) + app.log.read_text().count("database is locked")
    slow = quantiles(filter(None, times), n=20)[-1]
    figure = f"{errors} errors in {len(times):,}; 95% within {slow * 1000:.0f} ms"
    report(f"{READERS} readers during a large search, {name}", figure, "0; ≤ 300 ms")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "semmed.settings"
    with stand_in() as pubmed:
        small_searches(pubmed)
        large_searches(pubmed)
        readers(pubmed, "SQLite")
        with postgres() as server, Redis() as redis:
            readers(pubmed, "PostgreSQL", DATABASE_URL=new_database(server), REDIS_URL=redis.url)


if __name__ == "__main__":
    main()
