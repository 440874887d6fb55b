"""Readers of SemRep's output and SemMedDB's tables."""
