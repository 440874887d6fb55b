"""The version of each stage whose output is stored.

Raise a number whenever its stage could read the same citation differently: stored papers are then
read again from that stage on. `tests/versions/` fails if output changes and the number does not.
"""

# The code that builds the vocabulary. Its tables are compared by content.
VOCABULARY = 2
LINKING = 2
EXTRACTION = 2
APPRAISAL = 2
