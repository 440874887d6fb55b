"""The single-article summarizer: the concept graph of Plaza, Stevenson and Díaz (2010)."""
