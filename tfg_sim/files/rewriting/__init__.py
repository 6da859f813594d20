"""Write a roster back over the sheet that it came from, changing only what differs."""
