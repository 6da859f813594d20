"""Which team, or which player, is better?"""
