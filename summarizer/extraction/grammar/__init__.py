"""A shallow parse of a sentence, down to the path between two concepts."""
