"""Rows in, estimates with intervals out."""
