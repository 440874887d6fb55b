"""From citations to predications, summaries and digests. Knows nothing of the web."""

from summarizer import moved

moved.install()
