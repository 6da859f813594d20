"""Tables, charts, boards and reports, which compute nothing."""
