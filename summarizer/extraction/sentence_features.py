"""The scorer's features that a proposal's own sentence gives. Cached lists must not be changed."""

from functools import lru_cache
from itertools import pairwise

from summarizer.extraction.grammar.lexicon import NAMES
from summarizer.extraction.grammar.parsed import Parsed
from summarizer.extraction.rules import Proposal

# How many words are read on either side of a concept.
_WINDOW = 4


def of_arguments(proposal: Proposal) -> list[str]:
    path, order = proposal.path, _order(proposal)
    found = [
        f"rule {proposal.rule.name}",
        f"length {min(len(path.between), 9)}",
        *_cues("climb", path.climb),
        *_cues(f"{order} before", path.first.before[-2:]),
        f"{order} after {NAMES.get(path.second.after[:1], 'nothing')}",
    ]
    for side, place in (("subject", proposal.subject), ("object", proposal.object)):
        found.append(f"{side} type {place.argument.mention.concept.type}")
        if place.argument.tail:
            found.append(f"{side} modifies {NAMES[place.argument.tail[-1]]}")
        if len(place.node.members) > 1:
            found.append(f"{side} listed {'later' if place.member else 'first'}")
    if proposal.polarity.negated:
        found.append("negated")
    if proposal.rival:
        found.append(f"rival {proposal.rival}")
    return found


@lru_cache(maxsize=1 << 13)
def _cues(where: str, codes: str) -> list[str]:
    return [f"{where} {NAMES[code]}" for code in dict.fromkeys(codes)]


def of_path(proposal: Proposal) -> list[str]:
    return _path_features(proposal.path.between, _order(proposal))


@lru_cache(maxsize=1 << 13)
def _path_features(codes: str, order: str) -> list[str]:
    between = [NAMES[code] for code in codes]
    found = [f"between {name}" for name in dict.fromkeys(between)]
    if between:
        found += f"{order} opens {between[0]}", f"{order} closes {' '.join(between[-2:])}"
    return found


def of_words(proposal: Proposal) -> list[str]:
    wording = proposal.parsed.wording
    words = wording.words
    subject, object = (
        wording.positions[place.argument.mention.start]
        for place in (proposal.subject, proposal.object)
    )
    order = "forward" if subject < object else "backward"
    between = words[min(subject, object) + 1 : max(subject, object)]
    found = [f"{order} words {abs(subject - object).bit_length()}"]
    found.append(
        f"alike {min(words.count(words[subject]), 4)} {min(words.count(words[object]), 4)}"
    )
    found += _whole_sentence(proposal.parsed)
    found += [f"{order} word {word}" for word in dict.fromkeys(between)]
    found += [f"words {a} {b}" for a, b in dict.fromkeys(pairwise(between))]
    for side, at, place in (
        ("subject", subject, proposal.subject),
        ("object", object, proposal.object),
    ):
        before, after = words[max(0, at - _WINDOW) : at], words[at + 1 : at + 1 + _WINDOW]
        found += (
            f"{side} follows {''.join(before[-1:])}",
            f"{side} follows {' '.join(before[-2:])}",
            f"{side} follows {' '.join(before[-3:])}",
            f"{side} precedes {''.join(after[:1])}",
            f"{side} precedes {' '.join(after[:2])}",
        )
        found += [f"{side} near {word}" for word in before]
        found += [f"{side} nears {word}" for word in after]
        found += _cues(f"{side} under", place.before[-4:])
        found += _cues(f"{side} over", place.after[:3])
        if place.argument.is_modifier:
            found.append(f"{side} is modifier")
    # Two members of one list are seldom related, whatever the sentence says of the list.
    return [f"listed {name}" for name in found] if subject == object else found


@lru_cache(maxsize=1)
def _whole_sentence(parsed: Parsed) -> list[str]:
    """The same for each of a sentence's proposals, which are weighed one after another."""
    cues = dict.fromkeys("".join([phrase.codes for phrase in parsed.phrases]))
    words = dict.fromkeys(parsed.wording.words)
    return [f"cue {NAMES[code]}" for code in cues] + [f"word {word}" for word in words]


def _order(proposal: Proposal) -> str:
    return "forward" if proposal.subject is proposal.path.first else "backward"
