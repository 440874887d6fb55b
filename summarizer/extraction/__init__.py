"""Reads what each sentence of a citation states, as predications in SemRep's terms."""
