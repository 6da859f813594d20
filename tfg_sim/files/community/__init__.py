"""The community's JSON lists of figures, and the English printed on them."""
