"""The Django project: storage, PubMed, background jobs, pages and commands."""
