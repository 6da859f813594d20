"""Reading and writing rosters, teams and rules; every input error is born here."""
