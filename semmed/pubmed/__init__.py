"""PubMed and PubMed Central, through NCBI's E-utilities."""

from semmed.pubmed.client import Hits, fetch, fetch_full_text, search
from semmed.pubmed.entrez import PubMedUnavailableError

__all__ = ["Hits", "PubMedUnavailableError", "fetch", "fetch_full_text", "search"]
