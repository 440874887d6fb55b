"""Reads concepts and predications from the text of a citation."""
