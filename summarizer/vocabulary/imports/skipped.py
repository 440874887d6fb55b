"""Counts the records that an import leaves out, by reason."""

from collections import Counter, defaultdict

_LINES_SHOWN = 5


class Skipped:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._lines: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, reason: str, line: int = 0) -> None:
        self.counts[reason] += 1
        if line and len(self._lines[reason]) < _LINES_SHOWN:
            self._lines[reason].append(line)

    def describe(self) -> list[str]:
        described = []
        for reason, count in self.counts.items():
            lines = self._lines[reason]
            more = ", …" if count > len(lines) else ""
            where = f" (line{'s' * (count > 1)} {', '.join(map(str, lines))}{more})"
            described.append(f"{count:,} skipped: {reason}{where if lines else ''}")
        return described
