"""Readers of full articles, for digests."""
