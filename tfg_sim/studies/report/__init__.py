"""Everything that a designer asks of a roster, in one run."""
