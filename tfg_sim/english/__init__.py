"""English to effects and powers and back, and edits as people type and read them."""
