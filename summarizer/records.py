"""The values that pass between stages. Those made by the million are named tuples, for speed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

Certainty = Literal["asserted", "hedged", "question"]
Role = Literal["title", "background", "objective", "methods", "results", "conclusions", ""]
Source = Literal["builtin", "semrep", "semmeddb"]
Stance = Literal["for", "against", "studied"]
Measure = Literal["HR", "RR", "OR", "RD", "MD", "SMD", "RRR", "OTHER"]
Favours = Literal["intervention", "comparator", "neither"]
Design = Literal[
    "guideline",
    "meta-analysis",
    "rct",
    "observational-meta-analysis",
    "trial",
    "observational",
    "case-report",
    "review",
    "preclinical",
    "unknown",
]

Part = Literal["introduction", "methods", "results", "discussion", "limitations", "conclusions", ""]

# Qualifiers of a benefit. The judge was unsure of it; or the paper takes it for granted.
UNCLEAR, PRESUMED = "unclear", "presumed"


class Section(NamedTuple):
    """Part of an abstract. `category` is NLM's name for the label, where the record gives it."""

    label: str
    text: str
    category: str = ""

    @property
    def labelled(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


class Heading(NamedTuple):
    """A MeSH heading that indexes a citation. Some formats give no `id`."""

    name: str
    id: str = ""
    qualifiers: tuple[str, ...] = ()
    major: bool = False


@dataclass(frozen=True, slots=True)
class Citation:
    """`pmid` is all digits for a PubMed record; any other record has an id of its own there."""

    pmid: str
    title: str = ""
    abstract: tuple[Section, ...] = ()
    year: int | None = None
    journal: str = ""
    authors: tuple[str, ...] = ()
    doi: str = ""
    pmcid: str = ""
    language: str = ""
    publication_types: tuple[str, ...] = ()
    headings: tuple[Heading, ...] = ()
    retracted: bool = False
    version: int = 1
    # Trial registry numbers that the record lists apart from its text.
    registrations: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """The title, then the abstract with its section labels. All offsets index this."""
        return " ".join(filter(None, [self.title, *(part.labelled for part in self.abstract)]))


class Concept(NamedTuple):
    """`type` is a UMLS semantic type's abbreviation, such as `phsu`."""

    id: str
    name: str
    type: str


class Mention(NamedTuple):
    concept: Concept
    start: int
    end: int


class Sentence(NamedTuple):
    """`start` is the sentence's offset in the text; `role` is the part it plays in the abstract."""

    text: str
    start: int
    role: Role = ""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Predication(NamedTuple):
    """One statement in one sentence. `predicate` is upper case and never has a NEG_ prefix.

    `qualifier` refines a negation (`no-better-than-placebo`, `contraindicated`, `withdrawn`), or
    marks an appraised benefit as `UNCLEAR` or `PRESUMED`. An argument that the sentence does not
    name has an empty span.
    `novel` is set only by a source that brings its own novelty flags.
    """

    subject: Mention
    predicate: str
    object: Mention
    sentence: Sentence
    negated: bool = False
    certainty: Certainty = "asserted"
    confidence: float = 1.0
    qualifier: str = ""
    novel: bool | None = None


@dataclass(frozen=True, slots=True)
class Extraction:
    """What one source read in one citation. `error` says why, if it could not be read."""

    citation: Citation
    mentions: Sequence[Mention] = ()
    predications: Sequence[Predication] = ()
    source: Source = "builtin"
    error: str = ""


class Extractor(Protocol):
    @property
    def version(self) -> str:
        """Changes whenever the same citation could be read differently."""

    def extract(self, citations: Iterable[Citation]) -> Iterator[Extraction]:
        """One extraction a citation, in order. A citation that fails has `error` set."""


class Study(NamedTuple):
    """How a paper was done. Unknown parts are empty."""

    design: Design = "unknown"
    size: int | None = None
    population: str = ""
    comparator: str = ""


class Trial(NamedTuple):
    """What names the trial that a paper reports. A `secondary` report is a subgroup or post hoc."""

    registrations: tuple[str, ...] = ()
    acronym: str = ""
    secondary: bool = False


class Result(NamedTuple):
    """One comparison of two arms, in the abstract's words and with its numbers as printed.

    Numbers are for the intervention against the comparator. `rates` are their two percentages,
    and `level` is the interval's, such as 95. `favours` is None when it is not certain, and so is
    `lower_is_better`, which says whether an estimate below no effect is good for the intervention.
    `subgroup` names the people, where the result is not for all who took part.
    """

    sentence: Sentence
    intervention: str = ""
    comparator: str = ""
    outcome: str = ""
    measure: Measure | None = None
    estimate: float | None = None
    low: float | None = None
    high: float | None = None
    rates: tuple[float, float] | None = None
    favours: Favours | None = None
    primary: bool = False
    harm: bool = False
    level: float | None = None
    lower_is_better: bool | None = None
    subgroup: str = ""


@dataclass(frozen=True, slots=True)
class Paper:
    """A citation as appraised, ready to be summarized.

    `kind` is empty for an ordinary paper, and otherwise a key of `summarizer.summary.KINDS`.
    """

    citation: Citation
    study: Study
    mentions: Sequence[Mention]
    predications: Sequence[Predication]
    source: Source = "builtin"
    results: Sequence[Result] = ()
    trial: Trial = field(default_factory=Trial)
    kind: str = ""


@dataclass(frozen=True, slots=True)
class Background:
    """Combo's Q: occurrences of each predicate, and where they were counted, in words."""

    counts: Mapping[str, int]
    description: str


@dataclass(frozen=True, slots=True)
class Options:
    """What to summarize. Seeds are ids or names; with none, the best suggestion is used.

    `hidden` holds the keys of evidence that the reader has marked as misread. Only papers that
    studied every one of `populations` count: "pregnancy", "older adults", or a condition's name.
    `focus` holds the treatments, tests or harms that a question names beside its seed.
    """

    seeds: tuple[str, ...] = ()
    view: str = "treatment"
    method: str = "evidence"
    narrower: bool = True
    more_relations: bool = False
    year_from: int | None = None
    year_to: int | None = None
    designs: frozenset[Design] = frozenset()
    humans_only: bool = False
    min_papers: int = 1
    hidden: frozenset[str] = frozenset()
    populations: tuple[str, ...] = ()
    focus: tuple[str, ...] = ()


class Evidence(NamedTuple):
    """One sentence behind an edge, with the stance that it takes."""

    paper: Paper
    predication: Predication
    stance: Stance

    @property
    def key(self) -> str:
        """Names this reading of this sentence, for a reader who wants it hidden."""
        p = self.predication
        parts = p.sentence.start, p.subject.concept.id, p.predicate, p.object.concept.id
        return "|".join(map(str, (self.paper.citation.pmid, *parts)))


@dataclass(frozen=True, slots=True)
class Tally:
    """PMIDs by each paper's overall stance. A paper stands in one list only."""

    supporting: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    studied: tuple[str, ...] = ()
    retracted: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Edge:
    """Every paper's word on one subject, predicate and object; `evidence` is strongest first.

    A narrower concept counts under its seed. `named` then holds the same evidence, split by the
    concept that each sentence named.
    """

    subject: Concept
    predicate: str
    object: Concept
    tally: Tally
    evidence: tuple[Evidence, ...]
    contested: bool = False
    named: tuple["Edge", ...] = ()

    @property
    def key(self) -> str:
        return f"{self.subject.id}|{self.predicate}|{self.object.id}"


@dataclass(frozen=True, slots=True)
class Answer:
    """A row of the ranked list.

    `group` is its heading: a drug class, or a kind of non-drug intervention. `parts` are the named
    terms of `score`. `flags` are keys of `summarizer.summary.FLAGS`; `harms` holds the reported
    adverse effects and the edges behind `contraindicated`, `withdrawn` and `raised-mortality`.
    """

    concept: Concept
    tally: Tally
    edges: tuple[Edge, ...]
    score: float
    parts: Mapping[str, float]
    group: str
    best_design: Design
    papers_by_year: Mapping[int, int]
    flags: tuple[str, ...] = ()
    harms: tuple[Edge, ...] = ()


@dataclass(frozen=True, slots=True)
class Comparison:
    """Head-to-head papers on two answers, as PMIDs by who won.

    A paper's deciding sentence comes first in `evidence`, and `outcomes` gives, by PMID, what it
    was decided on. `first_ids` are the concepts that count as `first`, which may be a class.
    """

    first: Concept
    second: Concept
    first_better: tuple[str, ...]
    second_better: tuple[str, ...]
    no_difference: tuple[str, ...]
    compared: tuple[str, ...]
    evidence: tuple[Evidence, ...]
    outcomes: Mapping[str, str] = field(default_factory=dict)
    first_ids: frozenset[str] = frozenset()


class Pattern(NamedTuple):
    tier: Literal["relevance", "connectivity"]
    subject_type: str
    predicate: str
    object_type: str
    kld: float
    rlogf: float
    predscal: float
    combo: float
    kept: bool


@dataclass(frozen=True, slots=True)
class Summary:
    """`edges` is most important first, so that any prefix of it is a connected graph.

    `view` is the one asked for; `found_view` is the one in force, which differs for `auto`.
    `included` counts the citations that passed the filters, and `narrower` holds the concepts that
    were counted under a seed. `standings` holds the PMIDs of the papers that `studied` the
    `populations`, `excluded` one, or leave it `unsaid`.
    """

    seeds: tuple[Concept, ...]
    view: str
    found_view: str
    method: str
    citations: int
    years: tuple[int, int] | None
    background: str
    stages: Mapping[str, int]
    patterns: tuple[Pattern, ...]
    answers: tuple[Answer, ...]
    unsupported: tuple[Answer, ...]
    edges: tuple[Edge, ...]
    comparisons: tuple[Comparison, ...] = ()
    warnings: tuple[str, ...] = ()
    included: int = 0
    narrower: tuple[Concept, ...] = ()
    populations: tuple[str, ...] = ()
    standings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    focus: tuple[Concept, ...] = ()


class Paragraph(NamedTuple):
    """`headings` runs from the section's down to the subsection's."""

    text: str
    headings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Article:
    """`paragraphs` is the body's prose alone: no abstract, caption, table or reference."""

    title: str
    paragraphs: tuple[Paragraph, ...]
    pmid: str = ""
    pmcid: str = ""
    doi: str = ""
    journal: str = ""
    year: int | None = None
    retracted: bool = False

    @property
    def words(self) -> int:
        return sum(len(paragraph.text.split()) for paragraph in self.paragraphs)
