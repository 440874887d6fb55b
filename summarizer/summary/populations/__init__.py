"""In whom a paper's findings hold: the people that it studied, and those that it left out."""

from summarizer.summary.populations.kinds import GROUPS, Population, population
from summarizer.summary.populations.standing import STANDINGS, sort_papers, standing

__all__ = ["GROUPS", "STANDINGS", "Population", "population", "sort_papers", "standing"]
