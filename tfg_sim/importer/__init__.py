"""Community lists and measured wheels to rosters."""
