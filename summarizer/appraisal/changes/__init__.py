"""Reads what a sentence says was changed, and which way: by another drug, or by a genotype."""
