"""Readers of citation files, a module a format."""
