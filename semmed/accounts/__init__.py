"""Signing in, and the tokens that stand in for a password."""
