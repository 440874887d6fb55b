"""Summarizes the predications of many papers around a seed, from a point of view."""

from summarizer.appraisal.designs import DESIGNS
from summarizer.appraisal.kinds import KINDS
from summarizer.appraisal.paper import APPRAISAL_VERSION, to_paper
from summarizer.summary.background import count_background
from summarizer.summary.corpus import Corpus
from summarizer.summary.explanations import FLAGS, FORMULA, METHODS, SCORE_PARTS, STAGES
from summarizer.summary.graph import to_graph
from summarizer.summary.seeds import SeedError, suggest_seeds
from summarizer.summary.summarizing import summarize
from summarizer.summary.views import VIEWS, View
from summarizer.summary.voting import strongest_first, votes, weigh

__all__ = [
    "APPRAISAL_VERSION",
    "DESIGNS",
    "FLAGS",
    "FORMULA",
    "KINDS",
    "METHODS",
    "SCORE_PARTS",
    "STAGES",
    "VIEWS",
    "Corpus",
    "SeedError",
    "View",
    "count_background",
    "strongest_first",
    "suggest_seeds",
    "summarize",
    "to_graph",
    "to_paper",
    "votes",
    "weigh",
]
