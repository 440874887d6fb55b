"""From a clinician's words to a plan."""
