"""Reading and writing sheets, teams and rules."""
