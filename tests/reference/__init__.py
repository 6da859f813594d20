"""A plain, slow second implementation of the game, written from the rules alone.

It shares only the values in `tfg_sim.game` with the engine, so that the two can be compared.
A turn is a generator: it yields each choice or chance point, and is sent the answer.
"""
