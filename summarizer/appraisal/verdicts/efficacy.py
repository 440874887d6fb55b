"""The results that bear on a verdict, for the judge and for its cross-check alike."""

from collections.abc import Collection, Iterable

from summarizer.records import Result


def main_results(results: Iterable[Result]) -> list[Result]:
    """Those on benefit, in all who took part."""
    return [r for r in results if not (r.harm or r.subgroup)]


def results_testing(names: Collection[str], results: Iterable[Result]) -> list[Result]:
    """Those whose intervention has one of these lower-case names."""
    return [r for r in results if any(name in r.intervention.lower() for name in names)]
