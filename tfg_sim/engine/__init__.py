"""The compiled rules: state, legal actions and apply."""
