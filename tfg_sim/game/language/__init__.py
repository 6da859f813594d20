"""The effect language: the text of `effect` and `power` cells."""
