"""From what a text says to the effect language: its scopes, its pronouns, and its cell."""
