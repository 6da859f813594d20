"""Print and play: a set as a PDF to cut out."""
