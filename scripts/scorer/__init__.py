"""What the extractor's scorer learns from: the labels, and the examples that they give."""
