"""The Django project: storage, PubMed, background jobs, pages and commands."""

from summarizer import moved

moved.install()
