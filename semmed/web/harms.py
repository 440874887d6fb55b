"""An answer's flags as badges, with what stands behind each safety warning."""

from semmed.web.wording import GRAVE, Badge, badge
from summarizer.predicates import BENEFITS
from summarizer.records import Answer, Summary
from summarizer.summary import FLAGS
from summarizer.summary.answers.warnings import LABEL_FLAGS, Harm, harms_of
from summarizer.summary.withdrawals import withdrawal_of

__all__ = ["Harm", "badges_of", "graph_marks", "harms_of"]

# Only a treatment can fail. A harm or an interaction that is not found is good news, within limits.
_NOT_FOUND = "None found", "These papers looked for it and found none; a rare one may be missed."
_MOSTLY_NOT_FOUND = "Mostly not found", "Most papers found none, but some did; read those too."


def badges_of(answer: Answer) -> list[Badge]:
    # A warning is stored as the denial of a benefit.
    warned = GRAVE.intersection(answer.flags) or any(e.predicate in BENEFITS for e in answer.harms)
    harms = harms_of(answer) if warned else []
    badges = [_badge(flag, answer, [h for h in harms if flag in h.flags]) for flag in answer.flags]
    avoided = [harm for harm in harms if "contraindicated" in harm.flags]
    if avoided and "contraindicated" not in answer.flags:
        badges.append(_in_other_conditions(avoided, answer))
    return badges


def _in_other_conditions(avoided: list[Harm], answer: Answer) -> Badge:
    """The reader's patient may have one of them as well."""
    first, *rest = sorted(avoided, key=lambda harm: -harm.papers)
    label = first.name + f" and {len(rest)} more" * bool(rest)
    if first.edges[0].object == answer.concept:
        label = FLAGS["contraindicated"].label
    description = f"“{first.sentence}”" if first.sentence else "A paper says so."
    return Badge("contraindicated-elsewhere", label, description, "warning", first.key)


def _badge(flag: str, answer: Answer, harms: list[Harm]) -> Badge:
    if (listed := withdrawal_of(answer.concept)) and listed.flag == flag:
        shows = harms[0].key if harms else f"node:{answer.concept.id}"
        if listed.forms:
            return Badge(flag, listed.label, listed.description, "warning")
        return Badge(flag, listed.label, listed.description, "error", shows)
    if flag in LABEL_FLAGS:
        return badge(flag)._replace(level="warning")
    if flag == "mostly-failed" and not any(edge.predicate in BENEFITS for edge in answer.edges):
        return Badge(flag, *(_MOSTLY_NOT_FOUND if answer.tally.supporting else _NOT_FOUND), "")
    return _warning(badge(flag), harms[0], answer) if harms else badge(flag)


def _warning(plain: Badge, harm: Harm, answer: Answer) -> Badge:
    """Says how many papers and of whom, so that one sentence is not taken for a verdict."""
    label = f"{harm.papers} paper{'s' * (harm.papers != 1)}: {plain.label.lower()}"
    condition = harm.edges[0].object
    if plain.flag == "contraindicated" and all(e.object != condition for e in answer.edges):
        label += f" in {condition.name}"
    description = f"“{harm.sentence}”" if harm.sentence else plain.description
    return plain._replace(label=label, description=description, shows=harm.key)


def graph_marks(summary: Summary) -> dict[str, str]:
    """Words to follow a node's name, by concept id. One form's withdrawal is too fine to draw."""
    ends = {end for edge in summary.edges for end in (edge.subject, edge.object)}
    listed = {c.id for c in (*summary.seeds, *ends) if (w := withdrawal_of(c)) and not w.forms}
    said = {
        a.concept.id for a in (*summary.answers, *summary.unsupported) if "withdrawn" in a.flags
    }
    return dict.fromkeys(listed | said, " (withdrawn)")
