"""Exact battle odds, with no sampling and no compiler."""
