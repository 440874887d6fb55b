"""The sets of predicates that more than one stage treats alike."""

BENEFITS = frozenset({"TREATS", "PREVENTS"})
HARMS = frozenset({"CAUSES", "PREDISPOSES", "COMPLICATES"})
# These say what, where, how and in whom, which even an aim takes for granted.
DESCRIPTIONS = frozenset({"ADMINISTERED_TO", "ISA", "LOCATION_OF", "PART_OF", "PROCESS_OF", "USES"})
COMPARATIVES = frozenset({"COMPARED_WITH", "HIGHER_THAN", "LOWER_THAN", "SAME_AS"})
# These mean the same whichever argument comes first.
SYMMETRIC = frozenset({"COEXISTS_WITH", "COMPARED_WITH", "INTERACTS_WITH", "SAME_AS"})
