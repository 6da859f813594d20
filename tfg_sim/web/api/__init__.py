"""What the page may ask. Each request has a function of the `Bench` and of what was `Asked`."""
