"""The primary outcome: how an abstract defines it, and whether a result is on it."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from summarizer.appraisal.results.words import WORDS, lowered, stems

_BRACKETS = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_SENTENCE_END = re.compile(r"\.(?: [A-Z]|$)")
_COMPOSITE = re.compile(
    r",(?: or| and)? | and (?!non-?fatal|fatal)| or (?!more|less|greater|higher|lower|severe|\d)"
)
_OF_PARTS = re.compile(r"composite|combin| or |\bdeaths?\b|mortality|infarction")
# Words that any outcome may have or lack.
_INCIDENTAL = stems(
    "score scale visual analog mean level incidence number proportion patients change"
)
_SEVERAL = re.compile(r"(?:s|measures)$|^co")
_ANOTHER = re.compile(
    r",? and (?!(?:the )?(?:key )?second)|(?:(?<=survival)|(?<=S)) or |, (?=(?:(?! or ).)* and )"
)
_TIME = re.compile(r"(\d+)[ -](?:day|week|month|year)")
_LONGEST = 330


class Definition(NamedTuple):
    text: str
    words: frozenset[str]
    safety: bool
    composite: bool


class Primary:
    """The same wording defines a trial's key secondary outcome, if `standing` is `secondary`."""

    def __init__(self, text: str, long_forms: Mapping[str, str], standing: str = "primary") -> None:
        self._long_forms, self._standing = long_forms, standing
        self.definitions = list(self._defined(text))[:8]

    def meant_by(self, reference: str) -> str:
        """What `the primary safety outcome` or `the primary end point` stands for."""
        safety = "safety" in reference
        return next((d.text for d in self.definitions if d.safety == safety), "")

    def covers(self, outcome: str, safety_too: bool = True) -> bool:
        """The whole of a primary outcome, not one part of a composite."""
        words = self._stems(outcome)
        for definition in self.definitions:
            shared = len(words & definition.words)
            if (
                not shared
                or (definition.safety and not safety_too)
                or _other_time(outcome, definition.text)
            ):
                continue
            if ("free" in words) != ("free" in definition.words):
                continue
            parts = [self._stems(part) for part in _COMPOSITE.split(definition.text)]
            touched = sum(len(words & part) * 2 > len(part) for part in parts)
            if (
                definition.composite
                and len(parts) > 1
                and touched < 2
                and shared < 0.8 * len(definition.words)
            ):
                continue
            if shared >= max(0.66 * min(len(words), len(definition.words)), 0.4 * len(words)):
                return True
        return False

    def _stems(self, phrase: str) -> frozenset[str]:
        spelled = re.sub(r"[\w-]+", lambda word: self._long_forms.get(word[0], word[0]), phrase)
        spelled = re.sub(
            r"(?i)(?:disease )?(progression|recurrence|relapse),? (?:\w+, )?or death",
            r"\1-free survival",
            spelled,
        )
        words = stems(
            re.sub(r"(?i)\b(?:mortality|died|(?:overall |^)survival)\b", "death", spelled)
        )
        return words - _INCIDENTAL or words

    def _defined(self, text: str) -> Iterator[Definition]:
        lower = lowered(text)
        for named in WORDS[self._standing].finditer(lower):
            if before := WORDS["named_primary"].search(
                text, max(0, named.start() - 180), named.start()
            ):
                words = before[1]
            elif verb := WORDS["defined_as"].match(lower, named.end()):
                words = _SENTENCE_END.split(text[verb.end() : verb.end() + _LONGEST])[0]
            else:
                continue
            if WORDS["no_definition"].match(words.lower()):
                continue
            words = _BRACKETS.sub("", _BRACKETS.sub("", words))
            several = _SEVERAL.search(named.group()) and "composite of" not in words
            for part in _ANOTHER.split(words) if several else [words]:
                if name := _trimmed(part):
                    composite = bool(_OF_PARTS.search(part if several else named[0] + part))
                    yield Definition(name, self._stems(name), "safety" in named[0], composite)


def _other_time(outcome: str, definition: str) -> bool:
    """Mortality at 90 days is not the primary outcome if that is mortality at 28."""
    ours, theirs = (set(_TIME.findall(words)) for words in (outcome, definition))
    return bool(ours and theirs and not ours & theirs)


def _trimmed(words: str) -> str:
    lower = lowered(words)
    lead = WORDS["definition_lead"].match(lower)
    start = lead.end() if lead else 0
    end = WORDS["definition_end"].search(lower, start)
    return words[start : end.start() if end else None].strip(" ,.")
